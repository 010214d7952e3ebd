"""The best designs that a budget can buy."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from rules.refusal import Refusal
from rules.sparks import d10
from rules.sparks.design import BASE_SIZE, DIFFICULTIES, USES, Design, price
from rules.sparks.machine import chance_of_breaking, expected_successes

USES_JUDGED = 10  # about what a machine sees between two repairs
DEPENDABLE = Fraction(1, 2)  # nothing that works less often is offered, if the budget reaches it

Merit = Callable[[Design], Fraction | int]  # more is better


def _works(design: Design) -> Fraction:
    return d10.odds(design.activation, design.difficulty).success


def _survives(design: Design) -> Fraction:
    return -chance_of_breaking(design.activation, design.difficulty, design.uses)


def successes(design: Design) -> Fraction:
    """Return the mean total of successes that a design rolls in ten tries."""
    return expected_successes(design.activation, design.difficulty, design.uses, USES_JUDGED)


def _small(design: Design) -> int:
    return -design.size


def _cheap(design: Design) -> int:
    return -price(design)


# Each goal's merits, in order: a later one only breaks ties.
GOALS: dict[str, Sequence[Merit]] = {
    "most reliable": (_works, _survives, _cheap),
    "most successes": (successes, _cheap),
    "smallest": (_small, _works, _survives, _cheap),
}


@lru_cache(maxsize=256)
def best_designs(
    like: Design, budget: int, spark: int, size: int | None = None
) -> tuple[tuple[tuple[str, ...], Design], ...]:
    """Find the best affordable design for each goal, keeping the Effects and haste of `like`.

    Growing a machine costs points and serves no goal, so sizes over a person's are not tried.
    """
    sizes = [size] if size else range(1, BASE_SIZE + 1)
    every = [
        like.but(activation=a, difficulty=d, uses=u, size=s)
        for a, d, u, s in product(range(1, spark + 1), DIFFICULTIES, USES, sizes)
    ]
    affordable = [design for design in every if price(design) <= budget]
    if not affordable:
        raise Refusal(
            f"{budget} MP buys no machine with {like.effect}. The cheapest, at difficulty 10,"
            f" costs {min(map(price, every))}."
        )
    good_enough = min(DEPENDABLE, max(map(_works, affordable)))
    dependable = [design for design in affordable if _works(design) >= good_enough]
    can_shrink = len({design.size for design in dependable}) > 1
    winners: dict[Design, tuple[str, ...]] = {}
    for goal, merits in GOALS.items():
        if can_shrink or _small not in merits:
            best = _best(dependable, merits)
            winners[best] = (*winners.get(best, ()), goal)
    return tuple((goals, design) for design, goals in winners.items())


def _best(designs: list[Design], merits: Sequence[Merit]) -> Design:
    for merit in merits:
        scores = list(map(merit, designs))
        top = max(scores)
        designs = [design for design, score in zip(designs, scores, strict=True) if score == top]
    return designs[0]
