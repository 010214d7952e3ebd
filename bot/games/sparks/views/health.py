"""Damage dealt by hand, soaking, healing and falling."""

from bot.cards.card import Accent, Button, Card
from bot.cards.words import percent
from bot.games.sparks.actions.combat import Soak
from bot.games.sparks.state import Hero
from bot.games.sparks.views import rolls
from bot.games.sparks.views.attacks import past_the_track, roll_lines
from bot.games.sparks.views.wording import condition
from rules.sparks import combat, d10, health
from rules.sparks.combat import Blow
from rules.sparks.health import Wound, Wounds
from rules.sparks.rolls import Attempt
from rules.text import count


def damage_card(hero: Hero, before: Wounds, amount: int, kind: Wound) -> Card:
    card = harm_card(hero, before, Blow(amount, kind), None)
    if not (pool := combat.soak_pool(hero.sheet, kind, hero.armour)):
        return card
    earlier = before.model_dump(include={"bashing", "lethal", "aggravated"})
    soak = Soak(character=hero.ref, amount=amount, kind=kind, **earlier)
    label = f"Soak with {' + '.join(source for source, _ in pool)}"
    return card.plus(controls=[Button(label, soak, "primary", once="s")])


def harm_card(hero: Hero, before: Wounds, blow: Blow, soaked: d10.Roll | None) -> Card:
    wounds, taken = hero.sheet.wounds, combat.after_soak(blow.amount, soaked)
    lines = [roll_lines("Soak", hero, _soaking(hero, blow), soaked)] if soaked else []
    lines.append(condition(wounds))
    excess = health.hurt(before, taken, blow.kind)[1]
    if taken - excess > wounds.total - before.total:
        lines.append("The track is full, so lighter wounds got worse.")
    did = f"takes {taken}" if taken else f"soaks all {blow.amount}"
    title = f"{hero.name} {did} {blow.kind} damage"
    return Card(title, lines + past_the_track(excess), accent=Accent.FAILURE, about=hero)


def soak_card(hero: Hero, blow: Blow, rolled: d10.Roll, *, was_down: bool) -> Card:
    attempt, has_risen = _soaking(hero, blow), was_down and not hero.sheet.wounds.incapacitated
    return Card(
        f"{hero.name} soaks {min(blow.amount, rolled.successes)} of {blow.amount}",
        [*rolls.roll_lines(attempt, rolled), condition(hero.sheet.wounds)],
        footnote=f"Chance of soaking any: {percent(attempt.odds.success)}",
        accent=Accent.SUCCESS if rolled.successes else Accent.FAILURE,
        about=hero,
        also=[Card(f"{hero.name} is still standing", accent=Accent.SUCCESS)] if has_risen else [],
    )


def _soaking(hero: Hero, blow: Blow) -> Attempt:
    return Attempt(combat.soak_pool(hero.sheet, blow.kind, blow.armour))


def heal_card(hero: Hero, levels: int) -> Card:
    title = f"{hero.name} heals {count(levels, 'level')}"
    return Card(title, [condition(hero.sheet.wounds)], accent=Accent.SUCCESS, about=hero)
