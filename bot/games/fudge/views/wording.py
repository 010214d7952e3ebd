"""How Fudge dice, modifiers and odds read."""

from collections.abc import Sequence

from bot.cards import faces
from bot.cards.card import Accent
from bot.cards.markup import bold
from bot.cards.words import dotted, percent, signed
from rules.dice.fudge import Edge
from rules.fudge import rolls
from rules.fudge.outcomes import Outcome
from rules.fudge.rolls import Attempt, Roll, Throw
from rules.fudge.traits import Approach
from rules.modifiers import Modifiers
from rules.text import abridged

_MOST_MODIFIERS = 10

ACCENT = 0x2A9D8F
ACCENTS = {
    Outcome.FULL: Accent.SUCCESS,
    Outcome.PARTIAL: Accent.PARTIAL,
    Outcome.FAILURE: Accent.FAILURE,
}


def worth(amount: str | int) -> str:
    return amount.title() if isinstance(amount, str) else signed(amount)


def modifier_lines(modifiers: Modifiers) -> list[str]:
    """Each thing that bears on a roll, with its source."""
    lines = [
        f"{worth(amount)} from {source}" if source else worth(amount)
        for source, amount in modifiers.parts
    ]
    lines = abridged(lines, _MOST_MODIFIERS)
    if modifiers.advantage and modifiers.disadvantage:
        lines.append("Advantage and Disadvantage cancel")
    return lines


def dice_lines(thrown: Throw, heading: Sequence[str] = ()) -> list[str]:
    """The faces and their total; then any lines on what was rolled; then what bore on it."""
    dice, edge = thrown.dice, rolls.edge_of(thrown.modifiers)
    total = signed(dice.total) if dice.total else "0"
    lines = [f"{faces.fudge_dice(dice.faces, dice.ignored)} = {bold(total)}"]
    if thrown.pips:
        dropped = [] if dice.ignored is None else [dice.ignored]
        lines.insert(0, f"d6s: {faces.dice(thrown.pips, 6, dropped)}")
    lines += [*heading, *modifier_lines(thrown.modifiers)]
    if edge and dice.ignored is None:
        lines.append(f"No {'minus' if edge is Edge.ADVANTAGE else 'plus'} to ignore")
    return lines


def start(attempt: Attempt) -> str:
    """Where a roll starts: "Quick (Great)"."""
    level = attempt.level.word
    if attempt.swap:
        return f"{attempt.swap.effect.approach} ({level}) for {attempt.rolled}"
    return (
        f"{attempt.rolled} ({level})" if isinstance(attempt.rolled, Approach) else f"From {level}"
    )


def working(roll: Roll, deed: str | None) -> list[str]:
    """How a roll came to its result. `deed` is a stunt's name, or "Aids Wren"."""
    lines = dice_lines(roll.throw, [dotted([start(roll.attempt), deed])])
    if roll.attempt.swap:
        lines.append(f"{roll.attempt.swap.name} gives the better approach")
    if roll.attempt.level + roll.throw.steps != roll.reached:
        lines.append(f"The ladder ends at {roll.reached.word}")
    if roll.rescued_by:
        lines.append(f"{roll.rescued_by.name} lifts it from {roll.reached.word}, once this scene")
    return lines


def chances(attempt: Attempt) -> str:
    full, partial, failure = map(percent, rolls.chances(attempt).values())
    return f"Full {full} · partial {partial} · failure {failure}"
