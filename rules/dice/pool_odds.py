"""The exact odds of one pool.

An exploding die is followed through `depth` explosions. The die after those counts as it falls.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from math import comb, log2

from rules.dice import fudge, polynomial
from rules.dice.distribution import Distribution
from rules.dice.faces import Faces, overlap
from rules.dice.kept_odds import Die, Worth, kept_odds
from rules.dice.pool import Pool
from rules.dice.scoring import kept_ranks, successes
from rules.dice.work import multiplying, spend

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
