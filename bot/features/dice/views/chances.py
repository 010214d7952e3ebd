"""A roll's odds in words, for a card or a terminal."""

from fractions import Fraction
from functools import lru_cache

from bot.cards.markup import bold, small
from bot.cards.words import percent
from bot.features.dice.views.reading import aim, reading, span, which
from rules import ladder
from rules.dice.expression import Roll
from rules.dice.odds import Odds, quick_chance
from rules.text import count, upper_first

USUAL_TAIL = Fraction(1, 10)


@lru_cache(maxsize=2048)
def chance_of_success(roll: Roll) -> str:
    """A footnote for a roll with a target. It is blank if the odds would keep people waiting."""
    if roll.also_counts:
        return ""
    chance, depth, _ = quick_chance(roll)
    return "" if chance is None else f"Chance of success: {_percent(chance, depth)}"


def odds_lines(roll: Roll, odds: Odds) -> list[str]:
    totals, lines = odds.distribution, []
    if roll.target and odds.success is not None:
        what = f"total {aim(roll, roll.target)}" if roll.also_counts else aim(roll, roll.target)
        lines.append(f"{upper_first(what)}: {bold(_percent(odds.success, odds.depth))}")
    elif roll.counts_successes:
        lines.append(f"One success or more: {bold(_percent(totals.at_least(1), odds.depth))}")
    if odds.any_die is not None:
        faces = which(roll.also_counts, roll.formula.terms[0].values)
        lines.append(f"Any die at {faces}: {bold(percent(odds.any_die))}")
    if odds.botch is not None:
        lines.append(f"Botch: {percent(odds.botch)}")
    summary = f"Mean {_mean(roll, totals.mean)}"
    if not odds.depth:
        summary += f" · range {span(roll, min(totals.ways), max(totals.ways))}"
    low, high = totals.middle(USUAL_TAIL)
    usual = totals.chance(lambda total: low <= total <= high)
    lines += [summary, f"Usually {span(roll, low, high)} ({_percent(usual, odds.depth)})"]
    if roll.times > 1:
        lines.append(small(f"For each of the {roll.times} rolls"))
    if odds.depth:
        lines.append(small(f"Each die is followed through {count(odds.depth, 'explosion')}"))
    return [*lines, *reading((roll,))]


def _mean(roll: Roll, mean: Fraction) -> str:
    text = f"{float(round(mean, 2)):{'+' if roll.is_fudge and mean else ''}.2f}"
    text = text.rstrip("0").rstrip(".").replace("-", "−")
    return f"{ladder.word(round(mean))} ({text})" if roll.is_fudge else text


def _percent(chance: Fraction, depth: int) -> str:
    """With explosions left unfollowed, nothing is known to be impossible or certain."""
    if depth and chance.denominator == 1:
        return "over 99.9%" if chance else "under 0.1%"
    return percent(chance)
