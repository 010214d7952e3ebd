"""Spending advances."""

from collections.abc import Sequence

from bot.cards import pages
from bot.cards.card import Button, Card, Select
from bot.cards.markup import command
from bot.games.fudge.actions import GrantAdvances, LearnStunt, RaiseApproach, ShowAdvances
from bot.games.fudge.state import Hero
from bot.games.fudge.views.stunts import stunt_options
from bot.games.fudge.views.wording import ACCENT
from rules.fudge import advancement
from rules.fudge.advancement import RAISE_COST, STUNT_COST, SUPERB_COST
from rules.fudge.traits import Approach
from rules.fudge.trees import RoleStunt
from rules.ladder import Level
from rules.text import count

COSTS = (
    f"A stunt with an effect takes {STUNT_COST}. Raising an approach takes {RAISE_COST}, or"
    f" {SUPERB_COST} to reach Superb, which only one may be."
)


def advances_card(hero: Hero, learnable: Sequence[RoleStunt]) -> Card:
    sheet, lines = hero.sheet, []
    if sheet.starting_advance:
        lines.append("Their starting advance is unspent. It buys a stunt.")
    if not sheet.advances:
        lines.append(f"The GM grants more with {command('fudge advance')}.")
    raises = [
        Button(
            f"{approach} to {Level(level + 1).word}",
            RaiseApproach(character=hero.ref, approach=approach),
            "primary",
        )
        for approach, level in sheet.ratings.items()
        if not advancement.raise_obstacle(sheet, approach)
    ]
    learn = LearnStunt(character=hero.ref, name="")
    return Card(
        f"{hero.name} has {count(sheet.advances, 'advance')}",
        lines,
        footnote=COSTS,
        accent=ACCENT,
        controls=[
            raises[:3],
            raises[3:],
            Select("Learn a stunt", learn, "name", stunt_options(learnable)),
        ],
        private=True,
        shows=ShowAdvances(character=hero.ref),
    )


def party_card(party: Sequence[Hero]) -> Card:
    grant = GrantAdvances(character=None, amount=1)
    return Card(
        "Unspent advances",
        pages.first([f"{hero.name}: {hero.sheet.advances}" for hero in party]),
        footnote=COSTS,
        accent=ACCENT,
        controls=[Button("Grant everyone 1", grant, "primary")],
        private=True,
        shows=ShowAdvances(character=None),
    )


def raised_card(hero: Hero, approach: Approach) -> Card:
    return Card(f"{hero.name} raises {approach}", accent=ACCENT, about=hero)


def spend_button(character: Hero | None) -> Button:
    """With no character, it is for whoever taps it."""
    show = ShowAdvances(character=character.ref if character else None)
    return Button("Spend advances", show, "primary")
