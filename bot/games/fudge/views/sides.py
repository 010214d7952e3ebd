"""The sides of a Scale roll, and their places on the ladder of 49 steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.card import Card
from bot.cards.markup import bold, small
from bot.cards.words import percent
from bot.games.fudge.actions import NOBODY
from bot.games.fudge.state import Hero
from bot.games.fudge.views import wording
from rules import ladder
from rules.dice.fudge import Edge
from rules.fudge.scale import Odds, Place, place
from rules.fudge.traits import Approach, Rolled
from rules.ladder import Level
from rules.modifiers import Modifiers
from rules.text import count

CHALLENGER, OPPONENT, DIFFICULTY = "Challenger", "Opponent", "Difficulty"
SETTLED = bold("No roll can close this gap.")


@dataclass(frozen=True)
class Side:
    name: str
    hero: Hero | None
    rolled: Rolled
    place: Place
    modifiers: Modifiers
    given_scale: str | None = None  # the word that was typed in place of the character's own

    @property
    def secret(self) -> bool:
        return self.hero is not None and self.hero.secret

    @property
    def ref(self) -> str:
        return self.hero.ref if self.hero else NOBODY

    @property
    def word(self) -> str:
        return self.rolled.word if isinstance(self.rolled, Level) else self.rolled

    @property
    def is_typed(self) -> bool:
        """Whether its level or scale was typed, and is not from a sheet."""
        return bool(self.given_scale) or isinstance(self.rolled, Level)


def heading(side: Side) -> str:
    name = bold(side.name)
    return f"{name} · {side.rolled}" if isinstance(side.rolled, Approach) else name


def terms(side: Side, edge: Edge | None) -> str:
    """What was asked for, which gives away nothing on a sheet."""
    scale = side.given_scale and f"{side.given_scale} scale"
    return f"{side.name}: {', '.join(filter(None, [side.word, scale, edge and edge.title()]))}"


def spot(position: int, shared: Level | None) -> str:
    """A position in words. Level and scale use the same ones, so both are always labelled."""
    level, scale = place(position, shared)
    word = ladder.word(level)
    return word if shared is not None else f"{word} level, {scale.word} scale"


def gap(mine: Side, theirs: Side) -> str:
    lead = mine.place.position - theirs.place.position
    if lead == 0:
        return "Both start on the same step"
    return f"{mine.name if lead > 0 else theirs.name} starts {count(abs(lead), 'step')} higher"


def chances(odds: Odds, *, opposed: bool) -> str:
    win, tie, loss = map(percent, odds)
    return f"Win {win} · tie {tie} · loss {loss}" if opposed else f"Chance of success: {win}"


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
