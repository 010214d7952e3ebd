"""Saved rolls."""

import re
from typing import Annotated

from pydantic import Field

from rules import names
from rules.dice.expression import Roll
from rules.dice.limits import MOST_CHARACTERS
from rules.dice.notation import could_be_name, parse
from rules.dice.spellings import COMPARISON, DIFFICULTY, EDGE, VERSUS
from rules.model import Model, Name
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, tidy

MOST_MACROS = 100

_EXTRAS = re.compile(
    rf" ?(?:[-+−#*/]|{COMPARISON})| (?=!|[\[(]?{EDGE}|(?:{VERSUS}|{DIFFICULTY})(?![a-z]))",
    re.IGNORECASE,
)


class Macro(Model):
    name: Name
    dice: Annotated[str, Field(max_length=MOST_CHARACTERS)]

    def plus(self, extras: str) -> str:
        """Its dice, with something more for this roll only, such as "+2" or "adv"."""
        if not extras:
            return self.dice
        saved = parse(self.dice)
        roll, *others = saved.rolls
        extended = parse(f"{_as_one_term(roll, extras)} {extras}")
        longer, *more = extended.rolls
        if others or more:
            raise Refusal(f"Nothing can be added to {self.name} when that makes several rolls.")
        dice = f"{longer.formula} {longer.aim or roll.aim}".strip()
        if roll.times > 1:
            dice = f"{roll.times}x {dice}"
        label = extended.label or saved.label
        return f"{dice} # {label}" if label else dice


def _as_one_term(roll: Roll, extras: str) -> str:
    """Return a macro's dice, in brackets if need be, so that "sword *2" doubles them all."""
    multiplied = extras.startswith(("*", "/")) and roll.formula.only_term is None
    return f"({roll.formula})" if multiplied else str(roll.formula)


class Macros(Model):
    """One member's macros, in the order of their names."""

    saved: Annotated[tuple[Macro, ...], Field(max_length=MOST_MACROS)] = ()

    def get(self, name: str) -> Macro | None:
        return next(iter(names.whole_matches(name, self.saved, lambda macro: macro.name)), None)

    def named(self, name: str) -> Macro:
        """The macro with that whole name: a guess would roll, or delete, the wrong one."""
        if macro := self.get(name):
            return macro
        raise names.unknown(name, [each.name for each in self.saved], "macro")

    def invoked(self, typed: str) -> tuple[Macro, str] | None:
        """The macro with which the text begins, and the dice that the whole text stands for."""
        for end in reversed([*(found.start() for found in _EXTRAS.finditer(typed)), len(typed)]):
            if end <= NAME_LIMIT and (macro := self.get(typed[:end])):
                return macro, macro.plus(typed[end:].strip())
        return None

    def without(self, macro: Macro | None) -> "Macros":
        return Macros(saved=tuple(each for each in self.saved if each != macro))

    def including(self, macro: Macro) -> "Macros":
        """Return these macros with one more, which replaces any of the same name."""
        others = self.without(self.get(macro.name)).saved
        if len(others) >= MOST_MACROS:
            raise Refusal(f"You can save {MOST_MACROS} macros at most. Delete one first.")
        return Macros(saved=tuple(sorted([*others, macro], key=lambda each: fold(each.name))))


def macro(name: str, dice: str) -> Macro:
    name = tidy(name, "A macro's name", NAME_LIMIT)
    if not could_be_name(name):
        raise Refusal(
            f"“{name}” could be mistaken for dice. Begin the name with a word, such as Sword."
        )
    parse(dice)
    return Macro(name=name, dice=tidy(dice, "A roll", MOST_CHARACTERS))
