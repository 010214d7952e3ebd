"""The six WhiteBox attributes."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules import names
from rules.dice.source import Dice
from rules.model import Model
from rules.refusal import Refusal
from rules.text import fold

Attribute = Literal["Strength", "Intelligence", "Wisdom", "Constitution", "Dexterity", "Charisma"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)

LOWEST, HIGHEST = 3, 18
Score = Annotated[int, Field(ge=LOWEST, le=HIGHEST)]

_HEADING = re.compile(r"^\W*(?:attributes?|abilities|ability scores|scores|stats)\b")
# What a sheet prints after a score: (+1), (0), [-1], or a small signed number that stands alone.
_MODIFIER = re.compile(r"(?<=\d) ?(?:[(\[] ?[+-]?\d ?[)\]]|(?<= )[+-][0-2]\b|(?<= )\+\d\b)")
_SHORT: dict[str, Attribute] = {"chr": "Charisma", "dx": "Dexterity", "iq": "Intelligence"}

_HOW = (
    "Give six scores in the order Str, Int, Wis, Con, Dex, Cha, such as 12 9 15 10 13 8,"
    " or name each one: Str 12, Dex 13 and so on."
)


class Attributes(Model):
    strength: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    constitution: Score = 10
    dexterity: Score = 10
    charisma: Score = 10

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute.lower())
        return score

    def modifier(self, attribute: Attribute) -> int:
        score = self.score(attribute)
        if score <= 6:
            return -1
        return 1 if score >= 15 else 0


def roll_attributes(dice: Dice) -> tuple[Attributes, dict[Attribute, list[int]]]:
    """3d6 for each, in order: the scores, and the faces behind them."""
    faces = {name: dice.roll(3, 6) for name in ATTRIBUTES}
    return Attributes(**{name.lower(): sum(three) for name, three in faces.items()}), faces


def read_attribute(typed: str) -> Attribute:
    return names.find(typed, ATTRIBUTES, "attribute")


def read_attributes(typed: str) -> Attributes:
    """Six scores in order, or each beside its name, as typed or as pasted from a sheet."""
    text = _MODIFIER.sub(" ", _HEADING.sub("", fold(typed).replace("*", "").replace("_", " ")))
    numbers = re.findall(r"(?:(?<!\w)-)?\d+", text)  # in 12-9-15, the dashes only separate
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word != "and"]
    if len(numbers) != len(ATTRIBUTES) or len(words) not in (0, len(ATTRIBUTES)):
        raise Refusal(_HOW)
    order = _named(words) if words else ATTRIBUTES
    if any(len(number) > 2 or not LOWEST <= int(number) <= HIGHEST for number in numbers):
        raise Refusal(f"Each attribute must be from {LOWEST} to {HIGHEST}.")
    return Attributes(**{name.lower(): int(n) for name, n in zip(order, numbers, strict=True)})


def _named(words: Sequence[str]) -> list[Attribute]:
    order = [_SHORT.get(word) or read_attribute(word) for word in words]
    if missing := [name for name in ATTRIBUTES if name not in order]:
        twice = next(name for name in order if order.count(name) > 1)
        raise Refusal(f"That gives {twice} twice, and no {missing[0]}.")
    return order
