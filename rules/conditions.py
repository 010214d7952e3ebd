"""Conditions: what one does to rolls, and how it runs out."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules import spans
from rules.model import Model, Name, Phrase
from rules.modifiers import MOST_MODIFIER, Edge
from rules.refusal import Refusal
from rules.text import clip, fold, quoted

MOST_CONDITIONS, MOST_ROUNDS = 20, 99

Unit = Literal["rounds", "scene", "minutes"]

_EDGES: dict[str, Edge] = {
    **dict.fromkeys(("advantage", "adv", "a"), "advantage"),
    **dict.fromkeys(("disadvantage", "disadv", "disad", "dis", "d"), "disadvantage"),
}
_NUMBER = re.compile(r"([-+]?) ?(\d{1,9}) ?(?:d|die|dice)?")
_FILLER = re.compile(r"\b(?:until|till|for|the|this|end|ends|of|is|it)\b")
_ROUNDS = re.compile(r"(\d{1,9}|next)? ?(?:r|rounds?|turns?)")
_SCENE = ("scene", "fight", "encounter", "combat")
_LASTING = ("removed", "lifted", "cured", "healed", "forever", "permanent", "always")


class Duration(Model):
    unit: Unit
    left: int = Field(default=1, ge=1, le=spans.LONGEST)  # rounds count the one under way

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
        return self.lasts is not None and self.lasts.unit != "minutes"


Conditions = tuple[Condition, ...]


def named(conditions: Conditions, name: str) -> Condition | None:
    return next((each for each in conditions if fold(each.name) == fold(name)), None)


def with_one(conditions: Conditions, new: Condition) -> Conditions:
    """Return the conditions with `new` added, in place of any that has its name."""
    others = [each for each in conditions if fold(each.name) != fold(new.name)]
    if len(others) >= MOST_CONDITIONS:
        raise Refusal(f"A character can have {MOST_CONDITIONS} conditions at most. Lift one first.")
    return (*others, new)


def after_round(conditions: Iterable[Condition]) -> Conditions:
    return _counted_down(conditions, "rounds", 1)


def after_minutes(conditions: Iterable[Condition], minutes: int) -> Conditions:
    return _counted_down(conditions, "minutes", minutes)


def after_scene(conditions: Iterable[Condition]) -> Conditions:
    return tuple(each for each in conditions if not each.ends_with_the_scene)


def _counted_down(conditions: Iterable[Condition], unit: Unit, passed: int) -> Conditions:
    kept = []
    for each in conditions:
        if each.lasts is None or each.lasts.unit != unit:
            kept.append(each)
        elif each.lasts.left > passed:
            kept.append(each.but(lasts=each.lasts.but(left=each.lasts.left - passed)))
    return tuple(kept)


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


def in_story_time(typed: str) -> bool:
    """Whether a duration is story time, such as "2 days", which `read_duration` cannot read."""
    text = _bare(typed)
    return not (text in _SCENE or text in _LASTING or text.isdecimal() or _ROUNDS.fullmatch(text))


def read_duration(typed: str) -> Duration | None:
    """Read how long a condition lasts: some rounds, the scene, or until it is removed."""
    text = _bare(typed)
    if text in _LASTING:
        return None
    if text in _SCENE:
        return Duration(unit="scene")
    rounds = _ROUNDS.fullmatch(text)
    if rounds is None:
        raise Refusal(f"{clip(typed, 20)} what? Write it like 3 rounds, 2 days or the scene.")
    left = 2 if rounds[1] == "next" else int(rounds[1] or 1)  # this round counts as one
    if not 1 <= left <= MOST_ROUNDS:
        raise Refusal(f"A condition lasts from 1 to {MOST_ROUNDS} rounds.")
    return Duration(unit="rounds", left=left)


def _bare(typed: str) -> str:
    return " ".join(_FILLER.sub(" ", spans.with_digits(typed)).split())
