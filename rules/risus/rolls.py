"""Rolling a cliché: how many dice a move gathers, and what it costs."""

from typing import NamedTuple

from pydantic import Field

from rules.dice.source import Dice
from rules.hazards import Verdict
from rules.model import Model
from rules.modifiers import NO_MODIFIERS, Modifiers
from rules.refusal import Refusal
from rules.risus import blood
from rules.risus.sheet import Cliche, Sheet
from rules.text import count_dice

TARGETS = {5: "routine", 10: "professional", 15: "heroic", 20: "master", 30: "superhuman"}
FREE_DICE = 2
KINDS = FIGHTING, CONTESTS = "fights", "contests"  # that a condition can apply to
MOST_PUMP, MOST_BONUS = 20, 10


class Move(Model):
    """What is declared before any die is rolled."""

    cliche: str | None  # its exact name; with none, only the free dice are rolled
    blood: bool = False
    pump: int = Field(default=0, ge=0, le=MOST_PUMP)  # the dice added, not the dice lost
    lucky: bool = False
    bonus: int = Field(default=0, ge=-MOST_BONUS, le=MOST_BONUS)
    tools: bool = True
    inappropriate: bool = False


class Pool(NamedTuple):
    """How many dice a move rolls, and where they came from."""

    move: Move
    cliche: Cliche | None
    dice: int
    boosted: bool
    free: int
    vengeance: bool
    in_frenzy: bool
    modifiers: Modifiers


class Roll(NamedTuple):
    pool: Pool
    faces: list[int]

    @property
    def total(self) -> int:
        return sum(self.faces)

    def verdict(self, target: int) -> Verdict:
        return "success" if self.total >= target else "failure"


class ContestResult(NamedTuple):
    """The deciding rolls, and the number of ties before them."""

    first: Roll
    second: Roll
    ties: int


def best_target_met(total: int) -> int | None:
    return max((target for target in TARGETS if total >= target), default=None)


def contest_free_dice(cliche: str | None, *, asked: bool) -> int:
    """Return the extra dice that both sides get, if `asked` for or if one has no `cliche`."""
    return FREE_DICE if asked or cliche is None else 0


def pump_cost(cliche: Cliche, pump: int) -> int:
    return -(-pump // 2) if cliche.double_pump else pump


def most_pump(cliche: Cliche | None) -> int:
    return min(cliche.dice * (2 if cliche.double_pump else 1), MOST_PUMP) if cliche else 0


def extra_dice(modifiers: Modifiers) -> int:
    """What conditions and gear add: their numbers, and one die for advantage."""
    return modifiers.total + modifiers.edge


def modified(dice: int, extra: int) -> int:
    """Add the dice from conditions and gear to a pool. A penalty always leaves one die."""
    return max(dice + extra, 1)


def gather(
    sheet: Sheet,
    move: Move,
    free: int = 0,
    *,
    vengeance: bool = False,
    modifiers: Modifiers = NO_MODIFIERS,
) -> Pool:
    """Count a move's dice, refusing what the sheet cannot pay for."""
    cliche = sheet.named(move.cliche)
    base = (cliche.dice if cliche else 0) + free
    if base == 0:
        raise Refusal(
            f"{cliche.name} has no dice left. Use another cliché, or heal it first."
            if cliche
            else "With no cliché there are only the free dice to roll, and there are none."
        )
    if move.pump and move.pump > most_pump(cliche):
        raise Refusal(
            f"{cliche.name} can be pumped by {count_dice(most_pump(cliche))} at most:"
            " it cannot lose more dice than it has left."
            if cliche
            else "Only a cliché can be pumped."
        )
    if move.lucky and not sheet.lucky_shots:
        raise Refusal("There are no Lucky Shots left. Roll without one.")
    if move.blood and not sheet.boost:
        blood.require_blood(sheet)
    boosted = move.blood or sheet.boost
    dice = _count(base, move, boosted=boosted, vengeance=vengeance)
    if dice < 1:
        raise Refusal(f"A penalty of {-move.bonus} leaves no dice to roll.")
    dice = modified(dice, extra_dice(modifiers))
    return Pool(move, cliche, dice, boosted, free, vengeance, sheet.in_frenzy, modifiers)


def _count(base: int, move: Move, *, boosted: bool, vengeance: bool = False) -> int:
    dice = base if move.tools else -(-base // 2)
    return dice * (2 if vengeance else 1) + move.pump + move.lucky + move.bonus + boosted


def roll(sheet: Sheet, pool: Pool, dice: Dice) -> tuple[Sheet, Roll]:
    """Roll a pool, and pay for it in blood, luck and pumped dice."""
    move, cliche = pool.move, pool.cliche
    if cliche and (move.pump or cliche.just_advanced or not cliche.tested):
        left = cliche.dice - pump_cost(cliche, move.pump)
        sheet = sheet.with_cliche(cliche.but(dice=left, tested=True, just_advanced=False))
    if pool.boosted or move.lucky:
        paid_now = pool.boosted and not sheet.boost
        sheet = sheet.but(
            blood=sheet.blood - 1 if paid_now else sheet.blood,
            boost=False,
            lucky_shots=sheet.lucky_shots - 1 if move.lucky else sheet.lucky_shots,
        )
    return sheet, Roll(pool, dice.roll(pool.dice, 6))


def lose_dice(sheet: Sheet, cliche: Cliche, dice: int) -> Sheet:
    return sheet.with_cliche(cliche.but(dice=max(cliche.dice - dice, 0)))


def affordable(sheet: Sheet, move: Move, free: int = 0) -> Move:
    """Cut a move down to what the sheet can pay for now. An empty cliché becomes the best one."""
    cliche = sheet.named(move.cliche)
    if not (cliche.dice + free if cliche else free and move.cliche is None):
        cliche = sheet.best
    move = move.but(
        cliche=cliche and cliche.name,
        blood=move.blood and (sheet.boost or sheet.blood > 0),
        pump=min(move.pump, most_pump(cliche)),
        lucky=move.lucky and sheet.lucky_shots > 0,
    )
    dice = _count((cliche.dice if cliche else 0) + free, move, boosted=move.blood or sheet.boost)
    return move.but(bonus=move.bonus + 1 - dice) if dice < 1 else move


def contest(first: Roll, second: Roll, dice: Dice) -> ContestResult:
    """Settle a single-action conflict: equal totals roll the same pools again, at no cost."""
    ties = 0
    while first.total == second.total:
        first, second = (Roll(old.pool, dice.roll(old.pool.dice, 6)) for old in (first, second))
        ties += 1
    return ContestResult(first, second, ties)
