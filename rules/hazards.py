"""Damage that a roll can avoid, such as a grenade's."""

import re
from typing import Literal

from rules.dice.notation import parse
from rules.dice.rolling import roll_all
from rules.dice.source import Dice
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, tidy

Verdict = Literal["success", "partial", "failure"]

MOST_DAMAGE = 999

_WORDS_AT_END = re.compile(r"(?:[ ,]+[^\W\d_]{2,})+$")
_HOW = "Give the damage as a number or as dice, and then any type: 3, 2d6 or 2d6+1 fire."


class Hazard(Model):
    amount: int
    kind: str = ""  # such as fire or lethal, for the games that have types
    half: bool = False  # a success halves it, and does not avoid it
    formula: str = ""  # the dice that gave the amount
    faces: tuple[int, ...] = ()

    def taken(self, verdict: Verdict) -> int:
        if verdict == "failure":
            return self.amount
        return self.amount // 2 if self.half or verdict == "partial" else 0


def roll(typed: str, dice: Dice, *, half: bool) -> Hazard:
    """Read damage such as "2d6 fire", and roll it once for everyone whom it reaches."""
    text = tidy(typed, "The damage", NAME_LIMIT)
    words = _WORDS_AT_END.search(text)
    formula = text[: words.start()] if words else text
    if not any(map(str.isdecimal, formula)):
        raise Refusal(_HOW)
    expression = parse(formula)
    if len(expression.with_repeats) > 1 or expression.rolls[0].target:
        raise Refusal(_HOW)
    [result] = roll_all(expression, dice)
    if result.total > MOST_DAMAGE:
        raise Refusal(f"The damage can be {MOST_DAMAGE} at most.")
    if result.total < 1 and not result.thrown:
        raise Refusal("The damage must be at least 1.")
    named = words[0].replace(",", " ").lower().split() if words else []
    return Hazard(
        amount=max(1, result.total),
        kind=" ".join(word for word in named if word != "damage"),
        half=half,
        formula=str(result.roll) if result.thrown else "",
        faces=tuple(face for thrown in result.thrown for face in thrown.kept),
    )


def ticks_for(margin: int) -> int:
    """Return how far a roll that beat its target by so much fills a clock: 1, and 1 for each 5."""
    return 0 if margin < 0 else 1 + margin // 5
