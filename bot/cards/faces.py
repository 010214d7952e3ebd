"""Dice and pips. Each is a picture where Discord has our emoji, and text everywhere else."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from functools import cache, lru_cache

from bot.cards.markup import bold, picture, strike
from rules.dice.fudge import BLANK, MINUS, PLUS, SYMBOLS

DRAWN_SIDES = (4, 6, 8, 10, 12, 20)
MOST_DRAWN = 30  # a larger pool reads better as numbers
_MOST_PIPS, _BAR = 10, 8  # a longer bar would wrap on a phone
FUDGE_NAMES = {MINUS: "minus", BLANK: "blank", PLUS: "plus"}


class Pip(StrEnum):
    DOT = "dot"
    DIE = "die"
    DROP = "drop"
    HEART = "heart"
    BOLT = "bolt"
    STAR = "star"
    GEAR = "gear"
    SHIELD = "shield"


def dice(faces: Sequence[int], sides: int, dropped: Collection[int] = ()) -> str:
    """Some dice of one kind. `dropped` holds the places of those that do not count."""
    draw = die if len(faces) <= MOST_DRAWN else _numeral
    return " ".join([draw(face, sides, place in dropped) for place, face in enumerate(faces)])


@lru_cache(maxsize=256)
def die(face: int, sides: int, dropped: bool = False) -> str:
    text = _numeral(face, sides, dropped)
    if sides not in DRAWN_SIDES:
        return text
    return picture(f"d{sides}-{face}-out" if dropped else f"d{sides}-{face}", text)


def _numeral(face: int, _sides: int, dropped: bool) -> str:
    return strike(face) if dropped else str(face)


def blood_die(face: int) -> str:
    return picture(f"blood-{face}", f"🩸{face}")


def fudge_dice(faces: Sequence[int], ignored: int | None = None) -> str:
    """Faces of -1, 0 and +1. `ignored` is the place of one that does not count."""
    return " ".join([fudge_die(face, place == ignored) for place, face in enumerate(faces)])


@cache
def fudge_die(face: int, dropped: bool = False) -> str:
    name, tile = f"df-{FUDGE_NAMES[face]}", f"[{SYMBOLS[face]}]"
    return picture(f"{name}-out", f"{strike(tile)}✗") if dropped else picture(name, tile)


def d10s(faces: Sequence[int], difficulty: int) -> str:
    """Ten-sided dice, each marked as a success, a miss, or a 1 that cancels a success."""
    return " ".join([scored_d10(face, -1 if face == 1 else face >= difficulty) for face in faces])


@cache
def scored_d10(face: int, worth: int) -> str:
    """`worth` is 1 for a success, 0 for a miss, and -1 for a face that takes a success away."""
    name = {1: "hit", 0: "miss", -1: "fail"}[worth]
    return picture(f"d10-{face}-{name}", scored(str(face), worth))


def scored(text: str, worth: int) -> str:
    if worth > 0:
        return bold(f"{text}✓")
    return f"{text}✗" if worth else text


def pool(current: int, full: int, pip: Pip = Pip.DOT) -> str:
    """A pool as pips, or as a bar when it is large, with the numbers beside it."""
    return f"{pips(current, full, pip)} {current}/{full}".lstrip()


def pips(current: int, full: int, pip: Pip = Pip.DOT) -> str:
    """Return a rating as pips, or as a bar when it is large, without numbers."""
    filled, empty = _filled_and_empty(current, full)
    if full > _MOST_PIPS:
        return picture(f"bar-{pip}", "▰") * filled + picture("bar-empty", "▱") * empty
    return picture(pip, "●") * filled + picture(f"{pip}-empty", "○") * empty


def _filled_and_empty(current: int, full: int) -> tuple[int, int]:
    """Return how many pips are filled and empty. A partial pool always has some of each."""
    length = full if full <= _MOST_PIPS else _BAR
    if current >= full:
        return length, 0
    filled = 0 if current <= 0 else min(max(round(current * length / full), 1), length - 1)
    return filled, length - filled
