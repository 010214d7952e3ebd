"""A character's counters: where they are kept, resetting them, and their lines on other cards."""

from collections.abc import Sequence
from typing import Any

from bot.cards import faces
from bot.cards.markup import bold, secret
from bot.cards.words import dotted
from bot.engine.cast.parts import Part
from bot.engine.core.character import Character
from rules.counters import Counter, Counters, Period, named
from rules.model import Model
from rules.text import abridged, clip

_MOST_ON_ROSTER = 4


class Kept(Model):
    counters: Counters


COUNTERS = Part("counters", Kept)


def of(character: Character[Any]) -> Counters:
    kept = COUNTERS.get(character)
    return kept.counters if kept else ()


def save(character: Character[Any], counters: Counters) -> None:
    if counters != of(character):
        COUNTERS.put(character, Kept(counters=counters) if counters else None)


def reset(
    several: Sequence[Character[Any]], period: Period, *, gms_too: bool = True
) -> list[Character[Any]]:
    """Reset these characters' counters of that period, and return those whom it changed.

    The engine tells of each. Without `gms_too`, those that only the GM raises are left alone.
    """
    COUNTERS.preload(several)
    changed = []
    for character in several:
        held = of(character)
        due = [each for each in held if each.resets == period and (gms_too or not each.gm_raises)]
        fresh = tuple(each.but(value=each.fresh) if each in due else each for each in held)
        if fresh != held:
            save(character, fresh)
            changed.append(character)
    return changed


def face(counter: Counter) -> str:
    """Its value: as pips and "3/6" if it has a most."""
    return faces.pool(counter.value, counter.most) if counter.most else f"{counter.value:,}"


def sheet_lines(character: Character[Any]) -> list[str]:
    return [f"{bold(clip(each.name, 30))} {face(each)}" for each in of(character)]


def roster_line(character: Character[Any]) -> str:
    """Its counters that are on the roster, as one line; or else nothing."""
    shown = [f"{clip(each.name, 20)} {face(each)}" for each in of(character) if each.on_roster]
    line = dotted(abridged(shown, _MOST_ON_ROSTER))
    return secret(character, line + character.mark) if line else ""


def moves(character: Character[Any]) -> str:
    """How this command has moved its counters: "Ammo 6 → 5"."""
    if (before := COUNTERS.replaced(character)) is None:
        return ""
    pairs = [(old, named(of(character), old.name)) for old in before.counters]
    return dotted(
        f"{old.name} {old.value:,} → {new.value:,}"
        for old, new in pairs
        if new and new.value != old.value
    )
