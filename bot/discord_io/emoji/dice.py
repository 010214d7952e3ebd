"""The pictures of dice. They must read at 22 pixels, on a dark theme and on a light one."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.cards.faces import DRAWN_SIDES, FUDGE_NAMES
from bot.discord_io.emoji.shapes import (
    MIDDLE,
    Numeral,
    Outline,
    Picture,
    Point,
    around,
    dot,
    line,
    rounded_square,
)
from rules.dice.fudge import BLANK, MINUS, PLUS


class Paint(NamedTuple):
    body: str | None
    edge: str
    marks: str


_IVORY = Paint("#f7f3e8", "#555a64", "#1d1f24")
_BLOOD = Paint("#c8203c", "#7c1024", "#ffffff")
_HIT = Paint("#1f9150", "#14663a", "#ffffff")
_MISS = Paint(None, "#878d99", "#878d99")  # hollow, so that colour is not the only signal
_DROPPED = Paint("#858a94", "#6b707a", "#2b2d31")
_FUDGE = {PLUS: _HIT, BLANK: _IVORY, MINUS: _BLOOD}
_CROSS = "#e5484d"

_BODIES: dict[int, list[Point]] = {
    4: [(64, 6), (124, 120), (4, 120)],
    6: rounded_square(7, 22),
    8: around(61, range(0, 360, 90)),
    10: [(64, 4), (123, 52), (118, 92), (64, 124), (10, 92), (5, 52)],
    12: around(62, range(0, 360, 72), (64, 69)),
    20: around(61, range(30, 390, 60)),
}
_NUMERAL_HEIGHTS = {4: 82, 10: 67, 12: 70}
_LEFT, _RIGHT = 35, 93
_PIPS = {
    1: [(MIDDLE, MIDDLE)],
    2: [(_LEFT, _RIGHT), (_RIGHT, _LEFT)],
    4: [(x, y) for x in (_LEFT, _RIGHT) for y in (_LEFT, _RIGHT)],
    6: [(x, y) for x in (_LEFT + 3, _RIGHT - 3) for y in (_LEFT - 3, MIDDLE, _RIGHT + 3)],
}


def pictures() -> Iterator[tuple[str, Picture]]:
    """Each under the name that `bot.cards.faces` gives it."""
    for sides in DRAWN_SIDES:
        for face in range(1, sides + 1):
            yield f"d{sides}-{face}", _die(face, sides, _IVORY)
            yield f"d{sides}-{face}-out", _crossed(_die(face, sides, _DROPPED))
    for face in range(1, 7):
        yield f"blood-{face}", _die(face, 6, _BLOOD)
    for face in range(1, 11):
        yield f"d10-{face}-hit", _die(face, 10, _HIT)
        yield f"d10-{face}-miss", _die(face, 10, _MISS)
        yield f"d10-{face}-fail", _failed_d10(face)
    for face, name in FUDGE_NAMES.items():
        yield f"df-{name}", _fudge_die(face, _FUDGE[face])
        yield f"df-{name}-out", _crossed(_fudge_die(face, _DROPPED))


def _body(sides: int, paint: Paint) -> Outline:
    return Outline(tuple(_BODIES[sides]), paint.body, paint.edge, 6)


def _die(face: int, sides: int, paint: Paint) -> Picture:
    if sides == 6:
        pips = _PIPS.get(face) or [*_PIPS[face - 1], *_PIPS[1]]
        width = 36 if face == 1 else 25
        return (_body(6, paint), *(dot(at, width, paint.marks) for at in pips))
    size = 70 if face >= 10 or sides == 4 else 84
    at = (MIDDLE, _NUMERAL_HEIGHTS.get(sides, MIDDLE))
    return _body(sides, paint), Numeral(str(face), at, size, paint.marks)


def _failed_d10(face: int) -> Picture:
    """It points down, so that it is told from a success without its colour."""
    corners = ((4, 6), (124, 6), (124, 62), (64, 124), (4, 62))
    body = Outline(corners, _BLOOD.body, _BLOOD.edge, 6)
    return body, Numeral(str(face), (MIDDLE, 52), 70 if face == 10 else 84, _BLOOD.marks)


def _fudge_die(face: int, paint: Paint) -> Picture:
    across = line((34, MIDDLE), (94, MIDDLE), 20, paint.marks)
    down = line((MIDDLE, 34), (MIDDLE, 94), 20, paint.marks)
    return (_body(6, paint), *{MINUS: [across], BLANK: [], PLUS: [across, down]}[face])


def _crossed(die: Picture) -> Picture:
    """The cross lies under the face and leaves its middle clear, so that it can still be read."""
    body, *marks = die
    diagonals = range(45, 360, 90)
    arms = zip(around(34, diagonals), around(80, diagonals), strict=True)
    return body, *(line(inner, outer, 12, _CROSS) for inner, outer in arms), *marks
