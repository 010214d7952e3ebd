"""The exact odds of keeping some of several dice, by their rank."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, repeat
from math import comb, log2, prod
from operator import mul, sub

from rules.dice import polynomial
from rules.dice.distribution import Distribution
from rules.dice.faces import overlap
from rules.dice.work import multiplying, spend

Worth = Callable[[int], int]  # what a kept die adds to the total, given its value
Die = Mapping[int, int]  # the weight of each value


def kept_odds(die: Die, dice: int, ranks: range, worth: Worth) -> Distribution:
    """Return the odds of the kept dice's total `worth`. Rank 0 is the lowest die thrown."""
    if len(ranks) == dice or len(die) == 1 or not ranks:
        others = Distribution({0: sum(die.values()) ** (dice - len(ranks))})
        return Distribution(die).map(worth).repeated(len(ranks)) + others
    if ranks.start > 0 and ranks.stop < dice:
        return mixed_kept_odds([(die, dice)], ranks, worth)
    best_first = sorted(die, reverse=ranks.start > 0)
    if len(ranks) == 1:
        best = _first_die([(die, dice)], best_first)
        return best if worth is int else best.map(worth)
    return _first_of([(worth(value), die[value]) for value in best_first], dice, len(ranks))


def _first_die(kinds: Sequence[tuple[Die, int]], best_first: Sequence[int]) -> Distribution:
    """Return the odds of the best die, by counting the throws in which none beats each value."""
    worst_first = best_first[::-1]
    no_better, bits = [1] * len(worst_first), 0.0
    for die, dice in kinds:
        bits += log2(sum(die.values())) * dice
        spend(len(worst_first) * 3 * multiplying(bits / 2, bits / 2))
        one_die = accumulate(map(die.get, worst_first, repeat(0)))
        no_better = list(map(mul, no_better, map(pow, one_die, repeat(dice))))
    ways = zip(worst_first, map(sub, no_better, [0, *no_better]), strict=True)
    return Distribution({value: weight for value, weight in ways if weight})


def _first_of(in_order: Sequence[tuple[int, int]], dice: int, kept: int) -> Distribution:
    """The worth of the first `kept` dice, given each face's worth and weight, best first.

    It adds up a case for each face that the last kept die can show, and each number of dice that
    beat that face. Those dice are a power of one polynomial, so Horner's rule gathers them.
    """
    behind = sum(weight for _, weight in in_order)
    lowest, highest = min(in_order)[0], max(in_order)[0]
    bits = log2(behind) * dice + 8
    die_bits = (highest - lowest + 1) * bits / 2
    each_case = 6 * multiplying(bits, bits) + multiplying(die_bits * kept / 2, die_bits)
    spend(len(in_order) * kept * each_case + (highest - lowest) * kept)

    width = polynomial.width_for(behind**dice)
    total = ahead = 0  # packed polynomials
    for worth, weight in in_order:
        behind -= weight
        shift, cases = 8 * width * (worth - lowest), 0
        # The ways for the other dice to be no better than this face, with enough of them on it.
        all_worse = behind ** (dice - kept + 1)
        enough = (weight + behind) ** (dice - kept + 1) - all_worse
        for beating in reversed(range(kept)):
            on_face, ways = kept - beating, comb(dice, beating) * enough
            cases = polynomial.multiply(cases, ahead) + (ways << shift * on_face)
            one_short = comb(dice - beating, on_face) * weight**on_face * all_worse
            enough = enough * (weight + behind) - one_short
        total += cases
        ahead += weight << shift
    return Distribution.from_weights(lowest * kept, polynomial.unpack(total, width))


def mixed_kept_odds(kinds: Sequence[tuple[Die, int]], ranks: range, worth: Worth) -> Distribution:
    """A slower `kept_odds` that takes any ranks, and several kinds of die with their numbers.

    It deals out the values from one end. A state is the dice of each kind that are still to be
    given a value, and holds the odds of the total so far.
    """
    dice = sum(number for _, number in kinds)
    from_top = dice - ranks.start < ranks.stop
    if from_top:
        ranks = range(dice - ranks.stop, dice - ranks.start)
    if ranks == range(1):
        values = sorted({value for die, _ in kinds for value in die}, reverse=from_top)
        return _first_die(kinds, values).map(worth)
    behind = [sum(die.values()) for die, _ in kinds]
    bits = sum(log2(ways) * number for ways, (_, number) in zip(behind, kinds, strict=True))
    each = multiplying(bits, bits / 2)
    deals = [(value, kind) for kind, (die, _) in enumerate(kinds) for value in die]
    spend(len(deals) * ranks.stop * each)

    states: Mapping[tuple[int, ...], Die] = {tuple(number for _, number in kinds): {0: 1}}
    finished: defaultdict[int, int] = defaultdict(int)
    for value, kind in sorted(deals, reverse=from_top):
        weight, gain = kinds[kind][0][value], worth(value)
        behind[kind] -= weight
        following: dict[tuple[int, ...], defaultdict[int, int]] = {}
        for left, totals in states.items():
            spend((left[kind] + 1) * (12 + len(totals)) * each)
            dealt = dice - sum(left)
            for showing in range(0 if behind[kind] else left[kind], left[kind] + 1):
                rest = (*left[:kind], left[kind] - showing, *left[kind + 1 :])
                ways = comb(left[kind], showing) * weight**showing
                added = gain * len(overlap(ranks, range(dealt, dealt + showing)))
                if dealt + showing >= ranks.stop:
                    into, ways = finished, ways * prod(map(pow, behind, rest))
                else:
                    into = following.setdefault(rest, defaultdict(int))
                for total, so_far in totals.items():
                    into[total + added] += so_far * ways
        states = following
    return Distribution.from_pairs(finished.items())
