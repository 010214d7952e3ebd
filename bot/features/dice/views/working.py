"""A roll's arithmetic, with the faces in it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.cards import faces
from bot.cards.markup import bold, strike
from bot.features.dice.views.outcomes import number, outcome
from bot.features.dice.views.thrown import thrown_dice
from rules.dice.expression import Roll
from rules.dice.rolling import Part, Result, RolledComputed, RolledGroup
from rules.dice.scoring import successes
from rules.dice.throwing import Thrown

_MINUS_OR_TAG = re.compile(r"-|\[[^]]*\]")


@lru_cache(maxsize=2048)
def heading(roll: Roll) -> str:
    """What was rolled, in the spelling that we teach."""
    text = _with_minus_signs(f"{roll.times}x {roll}" if roll.times > 1 else str(roll))
    return f"{roll.label}: {text}" if roll.label else text


def roll_lines(results: Sequence[Result], most: int | None = None) -> list[str]:
    """Each roll, and a line for each result with every face, or `most` faces of each pool."""
    lines, roll = [], None
    for result in results:
        if result.roll is not roll:
            roll = result.roll
            lines.append(heading(roll))
        lines.append(f"{'…' if most == 0 else working(result, most)} = {bold(outcome(result))}")
    if roll and 1 < roll.times == len(results) and not (roll.target or roll.is_fudge):
        lines.append(f"Sum: {number(sum(result.total for result in results))}")
    return lines


def working(result: Part, most: int | None = None, dropped: bool = False) -> str:
    """All of its dice are dimmed if a group has `dropped` it."""
    drawn: tuple[str, ...] = ()
    for term in result.terms:
        if isinstance(term, Thrown):
            drawn += (thrown_dice(term, most, dropped),)
        else:
            drawn += (_with_parts(term, most, dropped),)
    shape = result.formula.shape
    return (_with_minus_signs(shape) if "-" in shape else shape) % drawn


def _with_minus_signs(text: str) -> str:
    if "[" not in text:
        return text.replace("-", "−")
    return _MINUS_OR_TAG.sub(lambda found: "−" if found[0] == "-" else found[0], text)


def _with_parts(term: RolledGroup | RolledComputed, most: int | None, dropped: bool) -> str:
    if isinstance(term, RolledGroup):
        return _group(term, most, dropped)
    rolled_first = ", ".join([working(part, most, dropped) for part in term.parts])
    dice = thrown_dice(term.thrown, most, dropped) if term.thrown.faces else "no dice"
    return f"{rolled_first} → {dice}"


def _group(rolled: RolledGroup, most: int | None, all_dropped: bool) -> str:
    group, shown = rolled.group, []
    for place, part in enumerate(rolled.parts):
        total, dropped = number(part.total), all_dropped or place in rolled.dropped
        if dropped:
            total = strike(total)
        elif group.hits:
            total = faces.scored(total, successes(part.total, group.hits, group.misses))
        shown.append(f"{working(part, most, dropped)} = {total}" if part.terms else total)
    return f"{{{', '.join(shown)}}}"
