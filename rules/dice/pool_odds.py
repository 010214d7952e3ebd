"""The exact odds of one pool, including one that keeps some of its dice by their rank.

An exploding die is followed through `depth` explosions. The die after those counts as it falls.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate, repeat
from math import comb, log2, prod
from operator import mul, sub

from rules.dice import fudge, polynomial
from rules.dice.distribution import Distribution
from rules.dice.faces import Faces, overlap
from rules.dice.pool import Pool
from rules.dice.scoring import kept_ranks, successes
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


_USUAL_SIDES = 100  # merely listing the faces of a larger die is a large count

Hand = tuple[int, ...]  # the values of some dice, lowest first


def usual_worth(hits: Faces, misses: Faces) -> Worth:
    return partial(successes, hits=hits, misses=misses) if hits else int


def pool_odds(pool: Pool, depth: int, worth: Worth | None = None) -> Distribution:
    """The odds of the pool's total, or of the sum of some other `worth` of its kept dice."""
    if pool.fudge and not pool.keeps:
        return fudge.distribution_of(pool.number, pool.edge)
    if not (pool.reroll or pool.explode or pool.keeps or pool.hits or pool.is_bounded or worth):
        return Distribution.dice(pool.number, pool.sides)
    scored = worth or usual_worth(pool.hits, pool.misses)
    if pool.is_bounded:  # a bound changes no die's rank, so it can wait until the dice are scored
        scored = partial(_bounded_worth, pool, scored)
    if pool.compounds or not pool.explodes:
        die = _one_die(pool, depth, int).ways if pool.explodes else _weights(pool, pool.faces)
        return kept_odds(die, pool.number, kept_ranks(pool.keeps, pool.number), scored)
    if not pool.keeps:
        return _one_die(pool, depth, scored).repeated(pool.number)
    if isinstance(pool.explode, range) and not pool.penetrates:
        return _by_bands(pool, pool.explode, depth, scored)
    return _by_hands(pool, depth, scored)


def counts_ahead(pool: Pool) -> bool:
    """Whether most of the work on this pool's odds is charged to the budget before it starts."""
    ranks = kept_ranks(pool.keeps, pool.number)
    keeps_the_middle = ranks.start > 0 and ranks.stop < pool.number
    if pool.explodes:
        return pool.sides <= _USUAL_SIDES and not pool.keeps
    return not keeps_the_middle and (pool.sides <= _USUAL_SIDES or not (pool.keeps or pool.reroll))


def _bounded_worth(pool: Pool, worth: Worth, value: int) -> int:
    return worth(pool.bounded(value))


def _weights(pool: Pool, faces: range) -> Die:
    spend(3 * len(faces))
    if not pool.reroll:
        return dict.fromkeys(faces, 1)
    rerolls = len(pool.reroll)
    rerolled, clear = (0, 1) if pool.until_clear else (rerolls, rerolls + pool.sides)
    return Distribution.from_pairs((f, rerolled if f in pool.reroll else clear) for f in faces).ways


def _throws(pool: Pool, depth: int) -> Iterator[list[tuple[int, int, bool]]]:
    """For each throw of a die, last first: each value, its weight, and whether it explodes."""
    faces = _weights(pool, pool.faces).items()
    for throw in reversed(range(depth + 1)):
        spend(3 * len(faces))
        less = 1 if pool.penetrates and throw > 0 else 0
        yield [(f - less, weight, throw < depth and f in pool.explode) for f, weight in faces]


def _one_die(pool: Pool, depth: int, worth: Worth) -> Distribution:
    """One die, with all that its explosions add."""
    chain = Distribution.certain(0)
    for throw in _throws(pool, depth):
        scale = chain.all_ways  # a die that stops stands for every way of going on
        pairs = [(worth(value), weight * scale) for value, weight, again in throw if not again]
        if exploding := [(worth(value), weight) for value, weight, again in throw if again]:
            pairs += (chain + Distribution.from_pairs(exploding)).ways.items()
        chain = Distribution.from_pairs(pairs)
    return chain


def _by_bands(pool: Pool, explode: range, depth: int, worth: Worth) -> Distribution:
    """Exploding dice that are kept or dropped.

    The bands are the faces below those that explode, those that do, and those above. Once it is
    known how many dice fall in each band, each band is a pool of its own.
    """
    runs = [range(1, explode.start), explode, range(explode.stop, pool.sides + 1)]
    bands = [_weights(pool, run) for run in runs]
    weights = [sum(band.values()) for band in bands]
    bits = log2(sum(weights)) * pool.number * (depth + 1)
    splits = pool.number + 1 if weights[0] and weights[-1] else 1
    spend((pool.number + 1) ** 2 * (depth + 1) / 2 * splits * (30 + multiplying(bits, bits)))

    # Cases are merged where they differ only in dice that are not kept.
    cases: Counter[tuple[tuple[int, int, range], ...]] = Counter()
    for counts, ways in _band_counts(pool.number, depth, weights):
        ranks, below, parts = kept_ranks(pool.keeps, sum(counts)), 0, []
        for band, dice in enumerate(counts):
            kept = overlap(range(ranks.start - below, ranks.stop - below), range(dice))
            if kept and len(bands[band]) == 1:
                ways *= weights[band] ** (dice - len(kept))
                parts.append((band, len(kept), range(len(kept))))
            elif kept:
                parts.append((band, dice, kept))
            else:
                ways *= weights[band] ** dice
            below += dice
        cases[tuple(parts)] += ways

    @cache
    def part(band: int, dice: int, kept: range) -> Distribution:
        spend(50)
        return kept_odds(bands[band], dice, kept, worth)

    def case(parts: Iterable[tuple[int, int, range]], ways: int) -> Distribution:
        spend(50)
        first, *rest = [*(part(*each) for each in parts), Distribution({0: ways})]
        return sum(rest, first)

    return Distribution.from_pairs(
        pair for parts, ways in cases.items() for pair in case(parts, ways).ways.items()
    )


def _band_counts(dice: int, depth: int, weights: list[int]) -> Iterator[tuple[list[int], int]]:
    """How many dice can end up in each band, and the weight of each arrangement of such faces."""
    first, _, last = weights
    # A die that stops after some explosions stands for every way of rolling the rest.
    chain = [sum(weights) ** (depth - explosions) for explosions in range(depth + 1)]
    chains = [1]
    for stopped in range(dice + 1):
        unfinished = (dice - stopped) * (depth + 1)
        for explosions, ways in enumerate(chains):
            for low in range(stopped + 1) if first and last else [stopped if first else 0]:
                counts = [low, explosions + unfinished, stopped - low]
                yield counts, ways * comb(dice, stopped) * comb(stopped, low)
        if stopped < dice:
            chains = polynomial.product(chains, chain)


def _by_hands(pool: Pool, depth: int, worth: Worth) -> Distribution:
    """Find the odds by listing every possible throw. It is for pools that `_by_bands` cannot do."""
    early = () if pool.keeps[0].drops else pool.keeps[:1]  # what can be applied to part of a hand

    def joined(some: dict[Hand, int], others: dict[Hand, int]) -> Counter[Hand]:
        longest = sum(max(map(len, hands), default=0) for hands in (some, others))
        spend(len(some) * len(others) * (10 + longest / 4))
        hands: Counter[Hand] = Counter()
        for hand, ways in some.items():
            for other, other_ways in others.items():
                both = sorted(hand + other)
                ranks = kept_ranks(early, len(both))
                hands[tuple(both[ranks.start : ranks.stop])] += ways * other_ways
        return hands

    die: dict[Hand, int] = {(): 1}
    for throw in _throws(pool, depth):
        scale = sum(die.values())
        hands = joined(die, {(value,): weight for value, weight, again in throw if again})
        hands.update({(value,): weight * scale for value, weight, again in throw if not again})
        die = hands
    every: dict[Hand, int] = {(): 1}
    for _ in range(pool.number):
        every = joined(every, die)
    spend(sum(10 + len(hand) for hand in every))
    return Distribution.from_pairs(
        (sum(worth(hand[rank]) for rank in kept_ranks(pool.keeps, len(hand))), ways)
        for hand, ways in every.items()
    )
