"""The exact odds of anything that the notation can roll."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import product
from math import ceil, log, prod
from operator import add
from typing import NamedTuple

from rules.dice.distribution import Distribution
from rules.dice.expression import Roll
from rules.dice.faces import Faces
from rules.dice.formula import (
    ADD,
    DIVIDE_EXACTLY,
    SUBTRACT,
    Computed,
    Formula,
    Group,
    Operator,
    Term,
)
from rules.dice.limits import MOST_TOTAL, TOO_LARGE
from rules.dice.pool import Pool
from rules.dice.pool_odds import Worth, counts_ahead, mixed_kept_odds, pool_odds, usual_worth
from rules.dice.scoring import kept_ranks
from rules.dice.work import Budget, OverBudget, multiplying, spend
from rules.refusal import Refusal

MOST_STEPS = 6_000_000  # about a second at most
AT_ONCE_STEPS = 12_000  # little enough to spend on a roll, the first time that it is seen
UNFOLLOWED = 1e-6  # the chance that some die would explode past the depth that is followed

_MOST_OVERRUN = 10  # all of the work, against the part that is counted ahead
_FRACTION_STEPS = 25  # for arithmetic on two fractions, and to find the result's place


class Odds(NamedTuple):
    distribution: Distribution
    depth: int  # how many explosions of each die were followed; 0 if no die explodes
    success: Fraction | None = None  # of meeting the target
    any_die: Fraction | None = None  # of some die passing, where a comparison may be about each
    botch: Fraction | None = None


class QuickChance(NamedTuple):
    chance: Fraction | None = None  # of meeting the target, if that can be known at once
    depth: int = 0
    worth_asking: bool = False  # whether the odds can be had with more time


def odds_of(rolls: Sequence[Roll], steps: int = MOST_STEPS) -> list[Odds]:
    """Return each roll's odds, ignoring repeats. Raise `OverBudget` after `steps` of work."""
    with Budget(steps):
        return [_odds(roll) for roll in rolls]


@lru_cache(maxsize=2048)
def quick_chance(roll: Roll) -> QuickChance:
    if roll.target is None:
        return QuickChance()
    try:
        with Budget(AT_ONCE_STEPS):
            depth = depth_for(roll.formula)
            totals = distribution(roll.formula, depth)
            spend(2 * len(totals.ways))
    except OverBudget as over:
        return QuickChance(worth_asking=_fits_the_budget(roll.formula, over.needed))
    except Refusal:  # about some other outcome than the one that was rolled
        return QuickChance()
    return QuickChance(totals.chance(roll.target.met_by), depth)


def _fits_the_budget(formula: Formula, needed: float) -> bool:
    """Whether odds that were abandoned at `needed` steps are sure to fit the full budget.

    Most pools count the bulk of their work before they begin. Other work is counted as it goes, so
    the count says nothing of what was still to come.
    """
    pool = formula.terms[0]
    if len(formula.terms) > 1 or formula.bonus is None or not isinstance(pool, Pool):
        return False
    return counts_ahead(pool) and needed * _MOST_OVERRUN <= MOST_STEPS


def _odds(roll: Roll) -> Odds:
    depth = depth_for(roll.formula)
    totals = distribution(roll.formula, depth)
    bits = totals.bits
    spend(8 * len(totals.ways) * multiplying(bits) + 20 * multiplying(bits, bits))  # to sum it up
    success = totals.chance(roll.target.met_by) if roll.target else None
    any_die = botch = None
    if roll.also_counts:
        any_die = 1 - _none_show(roll.formula.terms[0], depth, roll.also_counts)
    if roll.can_botch:
        term = roll.formula.terms[0]
        botch = _none_show(term, depth, term.hits) - _none_show(term, depth, term.hits, term.misses)
    return Odds(totals, depth, success, any_die, botch)


def _none_show(term: Term, depth: int, *faces: Faces) -> Fraction:
    def shows(value: int) -> int:
        return int(any(value in some for some in faces))

    return _term_odds(term, depth, shows).chance(lambda dice: dice == 0)


def depth_for(formula: Formula) -> int:
    pools = list(_exploding_pools(formula))
    if not pools:
        return 0
    chance = max(pool.weight(pool.explode) / pool.weight(pool.faces) for pool in pools)
    dice = max(1, sum(pool.number for pool in pools))
    return max(1, ceil(log(UNFOLLOWED / dice, min(chance, 1 - 1e-9))) - 1)


def _exploding_pools(formula: Formula) -> Iterator[Pool]:
    """Yield every pool that can explode. One whose size is rolled is given at its largest."""
    for term in formula.terms:
        if isinstance(term, Pool):
            if term.explodes:
                yield term
            continue
        within = [pool for part in term.parts for pool in _exploding_pools(part)]
        yield from within
        if isinstance(term, Computed) and term.number and term.pool.explodes:
            spend(100)
            numbers = distribution(term.number, depth_for(term.number) if within else 0)
            yield term.settled([max(numbers.ways)])


def distribution(formula: Formula, depth: int) -> Distribution:
    terms = [_term_odds(term, depth) for term in formula.terms]
    try:
        if terms and formula.bonus is not None:
            totals = reduce(add, terms)
            if formula.bonus:
                totals += Distribution.certain(formula.bonus)
        else:
            apply = _apply_to_fractions if DIVIDE_EXACTLY in formula.steps else _apply
            totals = formula.evaluate(
                terms, Distribution.certain, lambda step: partial(apply, step)
            )
    except ZeroDivisionError:
        raise Refusal("That can divide by zero. Divide by something that cannot be 0.") from None
    if max(totals.ways) > MOST_TOTAL or min(totals.ways) < -MOST_TOTAL:
        raise Refusal(TOO_LARGE)
    return totals


def _apply(operator: Operator, *operands: Distribution) -> Distribution:
    if operator is ADD:
        return operands[0] + operands[1]
    if operator is SUBTRACT:
        return operands[0] - operands[1]
    return _apply_to_each(operator, *operands)


def _apply_to_fractions(operator: Operator, *operands: Distribution) -> Distribution:
    spend(_FRACTION_STEPS * prod(len(operand.ways) for operand in operands))
    return _apply_to_each(operator, *operands)


def _apply_to_each(operator: Operator, *operands: Distribution) -> Distribution:
    if operator.operands == 1:
        return operands[0].map(operator.apply)
    return operands[0].combined(operands[1], operator.apply)


def _term_odds(term: Term, depth: int, worth: Worth | None = None) -> Distribution:
    spend(20)
    if isinstance(term, Pool):
        return pool_odds(term, depth, worth)
    parts = [distribution(part, depth) for part in term.parts]
    if isinstance(term, Group):
        worth = worth or usual_worth(term.hits, term.misses)
        if not term.keeps:
            return reduce(add, [part.map(worth) for part in parts])
        kinds = [part.ways for place, part in enumerate(parts) if part not in parts[:place]]
        numbered = [(kind, parts.count(Distribution(kind))) for kind in kinds]
        return mixed_kept_odds(numbered, kept_ranks(term.keeps, len(parts)), worth)
    spend(50 * prod(len(part.ways) for part in parts))
    return Distribution.mixed(
        (
            pool_odds(term.settled(total for total, _ in case), depth, worth),
            prod(ways for _, ways in case),
        )
        for case in product(*(part.ways.items() for part in parts))
    )
