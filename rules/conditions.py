"""Conditions: what one does to rolls, and how it runs out."""

import math
import re
from collections.abc import Callable, Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules import spans
from rules.model import Model, Name, Phrase
from rules.modifiers import MOST_MODIFIER, Edge
from rules.refusal import Refusal
from rules.text import clip, fold, quoted

MOST_CONDITIONS, MOST_ROUNDS = 20, 99

# "rounds" are its bearer's own turns, and "turn" is until the next of those begins.
Unit = Literal["rounds", "scene", "minutes", "seconds", "turn", "session"]

_EDGES: dict[str, Edge] = {
    **dict.fromkeys(("advantage", "adv", "a"), "advantage"),
    **dict.fromkeys(("disadvantage", "disadv", "disad", "dis", "d"), "disadvantage"),
}
_NUMBER = re.compile(r"([-+]?) ?(\d{1,9}) ?(?:d|die|dice)?")
_FILLER = re.compile(r"\b(?:until|till|for|the|this|start|beginning|end|ends|of|is|it)\b")
_ROUNDS = re.compile(r"(\d{1,9}|next)? ?(?:r|rounds?|turns?)")
_NEXT_TURN = re.compile(r"(?:(?:my|his|her|its|their|your) (?:next )?|next )turn")
_UNITS: dict[str, Unit] = {
    **dict.fromkeys(("scene", "fight", "encounter", "combat"), "scene"),
    **dict.fromkeys(("session", "game", "game session"), "session"),
}
_LASTING = ("removed", "lifted", "cured", "healed", "forever", "permanent", "always")
_SHORT = spans.HOUR


class Duration(Model):
    unit: Unit
    left: int = Field(default=1, ge=1, le=spans.LONGEST)
    skips_turn: bool = False  # its bearer's turn that is under way does not count

    @property
    def is_short(self) -> bool:
        """Whether it is story time that rounds count towards."""
        return self.unit == "seconds" or (self.unit == "minutes" and self.left <= _SHORT)

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if self.unit == "rounds" and self.left > MOST_ROUNDS:
            raise ValueError(f"a condition lasts {MOST_ROUNDS} rounds at most")
        return self


class Condition(Model):
    name: Name
    modifier: Annotated[int, Field(ge=-MOST_MODIFIER, le=MOST_MODIFIER)] | Edge | None = None
    applies_to: Phrase | None = None  # a trait or a kind of roll; nothing means every roll
    lasts: Duration | None = None  # nothing means until it is removed
    by_gm: bool = False  # so only a GM can lift it

    @property
    def helps(self) -> bool:
        modifier = self.modifier
        return modifier > 0 if isinstance(modifier, int) else modifier == "advantage"

    @property
    def ends_with_the_scene(self) -> bool:
        return self.lasts is not None and self.lasts.unit in ("rounds", "turn", "scene")

    @property
    def is_brief(self) -> bool:
        return self.ends_with_the_scene or (self.lasts is not None and self.lasts.is_short)


Conditions = tuple[Condition, ...]


def named(conditions: Conditions, name: str) -> Condition | None:
    return next((each for each in conditions if fold(each.name) == fold(name)), None)


def with_one(conditions: Conditions, new: Condition) -> Conditions:
    """Return the conditions with `new` added, in place of any that has its name."""
    others = [each for each in conditions if fold(each.name) != fold(new.name)]
    if len(others) >= MOST_CONDITIONS:
        raise Refusal(f"A character can have {MOST_CONDITIONS} conditions at most. Lift one first.")
    return (*others, new)


def as_turn_begins(conditions: Iterable[Condition]) -> Conditions:
    return _without(conditions, "turn")


def as_turn_ends(conditions: Iterable[Condition]) -> Conditions:
    """Count one of their bearer's turns off those that last for rounds, or for a short time."""
    return _counted_down(conditions, _less_a_turn)


def after_round(conditions: Iterable[Condition]) -> Conditions:
    """Count a whole round, where nobody takes turns."""
    return as_turn_ends(as_turn_begins(conditions))


def after_time(conditions: Iterable[Condition], minutes: int, seconds: int) -> Conditions:
    """Count story time off. `minutes` is how far the clock's face moved in those `seconds`."""

    def less_time(lasts: Duration) -> Duration | None:
        if lasts.is_short:
            return _less_seconds(lasts, seconds)
        return _less(lasts, minutes) if lasts.unit == "minutes" else lasts

    return _counted_down(conditions, less_time)


def less_rounds(conditions: Iterable[Condition], rounds: int) -> Conditions:
    """Count several rounds off those that last for rounds, and off no others."""
    kept = as_turn_begins(conditions) if rounds else conditions
    return _counted_down(kept, lambda d: _less(d, rounds) if d.unit == "rounds" else d)


def after_scene(conditions: Iterable[Condition]) -> Conditions:
    return tuple(each for each in conditions if not each.ends_with_the_scene)


def after_session(conditions: Iterable[Condition]) -> Conditions:
    return _without(conditions, "session")


def _without(conditions: Iterable[Condition], unit: Unit) -> Conditions:
    return tuple(each for each in conditions if not (each.lasts and each.lasts.unit == unit))


def _counted_down(
    conditions: Iterable[Condition], count: Callable[[Duration], Duration | None]
) -> Conditions:
    kept = []
    for each in conditions:
        if each.lasts is None:
            kept.append(each)
        elif left := count(each.lasts):
            kept.append(each.but(lasts=left))
    return tuple(kept)


def _less_a_turn(lasts: Duration) -> Duration | None:
    if lasts.skips_turn:
        return lasts.but(skips_turn=False)
    if lasts.is_short:
        return _less_seconds(lasts, spans.ROUND_SECONDS)
    return _less(lasts, 1) if lasts.unit == "rounds" else lasts


def _less(lasts: Duration, passed: int) -> Duration | None:
    return lasts.but(left=lasts.left - passed) if lasts.left > passed else None


def _less_seconds(lasts: Duration, passed: int) -> Duration | None:
    left = lasts.left * (60 if lasts.unit == "minutes" else 1) - passed
    return _of_seconds(left) if left > 0 else None


def _of_seconds(seconds: int) -> Duration:
    if seconds % 60 and seconds < 60 * _SHORT:
        return Duration(unit="seconds", left=seconds)
    return Duration(unit="minutes", left=math.ceil(seconds / 60))


def read_modifier(typed: str) -> int | Edge | None:
    text = fold(typed)
    if text in ("", "none", "nothing", "no"):
        return None
    if text in _EDGES:
        return _EDGES[text]
    number = _NUMBER.fullmatch(text)
    if number is None:
        raise Refusal(
            f"{quoted(typed)} is not a modifier. Give a number such as −2 or +1, or else"
            " advantage or disadvantage."
        )
    if int(number[2]) > MOST_MODIFIER:
        raise Refusal(f"A modifier is from −{MOST_MODIFIER} to +{MOST_MODIFIER}.")
    return int(number[1] + number[2]) or None


def read_duration(
    typed: str, now: int, *, is_up: bool = False, has_acted: bool = False
) -> Duration | None:
    """Read how long a condition lasts. None means until it is removed.

    `now` is the story's time in seconds. If its bearer `is_up`, that turn is the first of its
    rounds, unless they have acted in it already.
    """
    words = spans.with_digits(typed)
    text = " ".join(_FILLER.sub(" ", words).split())
    if text in _LASTING:
        return None
    if text in _UNITS:
        return Duration(unit=_UNITS[text])
    if _NEXT_TURN.fullmatch(text):
        if {"end", "ends"}.isdisjoint(words.split()):
            return Duration(unit="turn")
        return Duration(unit="rounds", skips_turn=is_up and "next" in text)
    if text.isdecimal():
        raise Refusal(f"{clip(typed, 20)} what? Write it like 3 rounds, 2 days or the scene.")
    if rounds := _ROUNDS.fullmatch(text):
        if rounds[1] == "next":
            return Duration(unit="rounds", skips_turn=is_up)
        left = int(rounds[1] or 1)
        if not 1 <= left <= MOST_ROUNDS:
            raise Refusal(f"A condition lasts from 1 to {MOST_ROUNDS} rounds.")
        return Duration(unit="rounds", left=left, skips_turn=has_acted and bool(rounds[1]))
    try:
        return _of_seconds(spans.seconds_in(typed, now))
    except spans.Ambiguous:
        raise
    except Refusal as refusal:
        raise Refusal(f"{refusal} A condition can also last 3 rounds, or the scene.") from None
