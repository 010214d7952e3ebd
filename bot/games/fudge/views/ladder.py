"""The ladder of 49 steps, with the sides of a roll marked on it."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.markup import bold, small
from bot.games.fudge.views import wording
from bot.games.fudge.views.sides import SETTLED, Side, chances, gap, heading, spot
from rules.fudge.scale import Odds, Place
from rules.ladder import Level

_EMPTY, _BOTH, _MARKS = "▫️", "⭐", ("🔵", "🔶")  # emoji are equally wide, so rows line up


def ladder_card(sides: Sequence[Side], odds: Odds | None, *, opposed: bool, private: bool) -> Card:
    """There are odds when there are two sides."""
    places = [side.place for side in sides]
    lines = [small("Each row: Terrible → Superb")]
    lines += [_row(scale, places) for scale in reversed(Level)]
    marks = (_BOTH, _BOTH) if len(set(places)) < len(places) else _MARKS
    for mark, side in zip(marks, sides, strict=False):
        lines += [f"{mark} {heading(side)}", spot(side.place.position, None)]
    if odds:
        for side in sides:
            counted = wording.modifier_lines(side.modifiers)
            lines += [small(f"{side.name}: {line}") for line in counted]
        lines.append(gap(*sides))
        if odds.settled:
            lines.append(SETTLED)
    note = chances(odds, opposed=opposed) if odds else ""
    about, title = next((side for side in sides if side.secret), None), "The Scale ladder"
    return Card(title, lines, footnote=note, accent=wording.ACCENT, private=private, about=about)


def _row(scale: Level, places: list[Place]) -> str:
    cells = ""
    for level in Level:
        marks = [mark for mark, at in zip(_MARKS, places, strict=False) if at == (level, scale)]
        cells += _BOTH if len(marks) > 1 else "".join(marks) or _EMPTY
    label = f"{scale.word} scale"
    return f"{cells} {bold(label) if any(at.scale == scale for at in places) else label}"
