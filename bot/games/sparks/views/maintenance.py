"""What becomes of a machine: redescribed, deployed, damaged, given or scrapped."""

from dataclasses import replace

from bot.cards.card import Accent, Card
from bot.cards.markup import italic, secret
from bot.engine.core.context import Context
from bot.games.sparks.scene.finding import Held
from bot.games.sparks.state import Hero
from bot.games.sparks.views import attacks, machines, specs
from bot.games.sparks.views.rolls import roll_card
from bot.games.sparks.views.wording import ACCENT
from rules.sparks import d10
from rules.sparks.machine import Blueprint, Machine
from rules.sparks.rolls import Attempt


def redesigned(hero: Hero, machine: Machine) -> Card:
    lines = []
    for effect in machine.design.effects:
        lines.append(f"{specs.effect_of(effect)}: {specs.purpose_of(effect)}")
        if effect.description:
            lines.append(italic(effect.description))
    return Card(f"{hero.name} adjusts {machine.name}", lines, accent=ACCENT, about=hero)


def deployed(hero: Hero, machine: Machine) -> Card:
    """A Clank is there for all to see, whoever its Spark is."""
    if not machine.deployed:
        return Card(f"{hero.name} recalls {machine.name}", accent=ACCENT)
    return Card(
        f"{hero.name} deploys {machine.name} as a Clank",
        [f"In an encounter it acts by itself after each of {hero.name}'s turns, and spends a use."],
        accent=ACCENT,
    )


def concealed(hero: Hero, machine: Machine, attempt: Attempt, rolled: d10.Roll) -> Card:
    card = roll_card(f"{hero.name} conceals {machine.name}", hero, attempt, rolled)
    lines = ["It cannot be aimed at until it is used."] if rolled.successes else []
    return replace(card.plus(lines=lines), about=hero)


def damaged(
    context: Context, hero: Hero, machine: Machine, amount: int, *, was_deployed: bool
) -> Card:
    title = f"{hero.name}'s {machine.name} takes {amount} damage"
    card = Card(title, accent=Accent.FAILURE, about=hero)
    if machine.stability:
        return card
    return card.plus(
        lines=machines.wear_lines(hero.sheet, machine),
        controls=machines.next_steps(context, hero, machine),
        also=[attacks.wrecked(context, hero, machine)] if hero.secret and was_deployed else [],
    )


def given(context: Context, before: Held, after: Held, forgotten: Blueprint | None) -> Card:
    (giver, machine), (taker, gift) = before, after
    lines = _parting_lines(giver, machine, forgotten)
    if gift.name != machine.name:
        lines.insert(0, secret(taker, f"It is called {gift.name} now."))
    return Card(
        f"{giver.name} gives {machine.name} to {taker.name}",
        lines,
        accent=ACCENT,
        controls=machines.next_steps(context, taker, gift),
        about=taker if giver.secret else None,
    )


def scrapped(hero: Hero, machine: Machine, forgotten: Blueprint | None) -> Card:
    lines = _parting_lines(hero, machine, forgotten)
    return Card(f"{hero.name} scraps {machine.name}", lines, accent=ACCENT, about=hero)


def _parting_lines(hero: Hero, machine: Machine, forgotten: Blueprint | None) -> list[str]:
    lines = []
    if machine.own_design:
        lines.append(f"{hero.name} keeps the design, and can still duplicate it.")
    if forgotten:
        lines.append(f"The oldest kept design, {forgotten.name}, is dropped to make room.")
    return [secret(hero, line) for line in lines]
