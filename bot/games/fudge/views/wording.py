"""How Fudge dice, modifiers and odds read."""

from bot.cards import faces
from bot.cards.card import Accent
from bot.cards.markup import bold
from bot.cards.words import percent, signed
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


def dice_lines(thrown: Throw) -> list[str]:
    """The faces, their total, and what bore on them."""
    dice, edge = thrown.dice, rolls.edge_of(thrown.modifiers)
    lines = [f"{faces.fudge_dice(dice.faces, dice.ignored)} = {bold(signed(dice.total))}"]
    if thrown.pips:
        dropped = [] if dice.ignored is None else [dice.ignored]
        lines.insert(0, f"d6s: {faces.dice(thrown.pips, 6, dropped)}")
    lines += modifier_lines(thrown.modifiers)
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


def working(roll: Roll) -> list[str]:
    """How a roll came to its result."""
    lines = dice_lines(roll.throw)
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
