"""The list of refills to tick, and what a refresh did."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.cards.card import Button, Card, Option, Select
from bot.cards.markup import bold, small
from bot.engine.core.character import Character
from bot.engine.play import groups
from bot.features.refills.actions import Refill, RefillTicked
from bot.features.refills.kinds import EVERYTHING
from rules.text import count, listing

_MOST_NAMED, _MOST_IN_A_TITLE = 8, 2


class Rolled(NamedTuple):
    """Dice that a refill rolled, such as a vampire's new d4."""

    hero: Character[Any]
    sides: int
    faces: Sequence[int]


def menu(games_by_label: Mapping[str, str], only: Sequence[Character[Any]]) -> Card:
    refs = ",".join(each.ref for each in only) or None
    options = [Option(label, label, title) for label, title in games_by_label.items()]
    ticked = RefillTicked(labels=[], target=refs)
    ticks = Select("Tick what to refill", ticked, "labels", options, most=len(options) + 1)
    everything = Button(EVERYTHING, Refill(what=EVERYTHING, target=refs))
    title = f"Refresh {groups.listed(only) or 'the party'}"
    return Card(title, controls=[ticks, everything], private=True)


def refreshed(
    labels: Sequence[str],
    whom: Sequence[Character[Any]],
    changed: Sequence[Character[Any]],
    rolls: Sequence[Rolled],
) -> Card:
    lines = [f"{hero.name}'s sheet is damaged, and was left out." for hero in whom if hero.damaged]
    lines += _faces(rolls)
    if len(changed) > _MOST_NAMED:
        lines.append(small(f"For {count(len(changed), 'character')}"))
    elif changed:
        lines.append(small(f"For {listing(hero.name for hero in changed)}"))
    elif not rolls:
        lines.append(small("Nothing needed refilling"))
    what = listing(labels)
    if len(labels) > _MOST_IN_A_TITLE:
        lines.insert(0, what)
        what = whom[0].name if len(whom) == 1 else count(len(whom), "character")
    about = next((hero for hero in whom if hero.secret), None)
    return Card(f"The GM refreshes {what}", lines, about=about)


def _faces(rolls: Sequence[Rolled]) -> list[str]:
    by_dice: dict[str, list[str]] = {}
    for hero, sides, faces in rolls:
        dice = f"d{sides}" if len(faces) == 1 else f"{len(faces)}d{sides}"
        by_dice.setdefault(dice, []).append(f"{hero.name} {bold(' '.join(map(str, faces)))}")
    return [f"{dice}: {' · '.join(rolled)}" for dice, rolled in by_dice.items()]
