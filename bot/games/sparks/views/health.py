"""Damage dealt by hand, soaking, healing and falling."""

from bot.cards.card import Accent, Button, Card
from bot.cards.words import percent
from bot.games.sparks.actions.combat import Soak
from bot.games.sparks.scene import table
from bot.games.sparks.state import Hero
from bot.games.sparks.views import rolls
from bot.games.sparks.views.attacks import past_the_track
from bot.games.sparks.views.wording import condition
from rules.sparks import d10
from rules.sparks.health import Wound, Wounds
from rules.sparks.rolls import Attempt
from rules.text import count


def risen(hero: Hero) -> Card:
    return Card(f"{hero.name} is still standing", accent=Accent.SUCCESS)


def fallen(hero: Hero) -> Card:
    """It is public even for a secret NPC."""
    return Card(f"{hero.name} is Incapacitated", accent=Accent.FAILURE)


def damage_card(hero: Hero, before: Wounds, amount: int, kind: Wound, excess: int) -> Card:
    wounds = hero.sheet.wounds
    lines = [condition(wounds)]
    if amount - excess > wounds.total - before.total:
        lines.append("The track is full, so lighter wounds got worse.")
    if excess:
        lines.append(past_the_track(excess))
    card = Card(
        f"{hero.name} takes {amount} {kind} damage", lines, accent=Accent.FAILURE, about=hero
    )
    if pool := table.soak_pool(hero, kind):
        soak = Soak(
            character=hero.ref,
            amount=amount,
            bashing=before.bashing,
            lethal=before.lethal,
            aggravated=before.aggravated,
            kind=kind,
        )
        label = f"Soak with {' + '.join(source for source, _ in pool)}"
        card.controls = [Button(label, soak, "primary", once="s")]
    return card


def soak_card(hero: Hero, amount: int, attempt: Attempt, rolled: d10.Roll) -> Card:
    return Card(
        f"{hero.name} soaks {min(amount, rolled.successes)} of {amount}",
        [*rolls.roll_lines(attempt, rolled), condition(hero.sheet.wounds)],
        footnote=f"Chance of soaking any: {percent(attempt.odds.success)}",
        accent=Accent.SUCCESS if rolled.successes else Accent.FAILURE,
        about=hero,
    )


def heal_card(hero: Hero, levels: int) -> Card:
    title = f"{hero.name} heals {count(levels, 'level')}"
    return Card(title, [condition(hero.sheet.wounds)], accent=Accent.SUCCESS, about=hero)
