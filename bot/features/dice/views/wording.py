"""Rolls and their odds in words, for a card or a terminal."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from bot.cards.markup import bold, small
from bot.cards.words import percent, signed
from bot.features.dice.views.faces import working
from rules import ladder
from rules.dice.expression import Roll, Target
from rules.dice.fudge import Edge
from rules.dice.odds import Odds, depth_for, quick_chance
from rules.dice.pool import Pool
from rules.dice.rolling import Result
from rules.text import clip, count, count_dice

USUAL_TAIL = Fraction(1, 10)

_AIMS = {">=": "{} or more", ">": "over {}", "<=": "{} or less", "<": "under {}", "=": "exactly {}"}
_EDGES = {
    Edge.ADVANTAGE: "advantage ignores one minus",
    Edge.DISADVANTAGE: "disadvantage ignores one plus",
}
_READING_LIMIT = 400


def number(value: int) -> str:
    return str(value) if value >= 0 else signed(value)


def total_of(roll: Roll, total: int) -> str:
    """A total in the roll's own terms: 14, "+2, Great" or "3 successes"."""
    if roll.is_fudge:
        return f"{signed(total)}, {ladder.word(total)}"
    if roll.counts_successes:
        return f"{number(total)} {'success' if total == 1 else 'successes'}"
    return number(total)


def outcome(result: Result) -> str:
    """The total and how it went: "15 against 12: success"."""
    roll = result.roll
    text = total_of(roll, result.total)
    if target := roll.target:
        if roll.also_counts:
            return _both_readings(result, target)
        if target.comparison == ">=":
            text += f"{',' * roll.is_fudge} against {number(target.number)}"
        else:
            text += f", needing {_aim(target)}"
        text += ": success" if result.success else ": failure"
    return f"{text} (botch)" if result.botched else text


def _both_readings(result: Result, target: Target) -> str:
    faces = result.roll.also_counts
    passing = count_dice(result.thrown[0].showing(faces))
    if target.comparison == ">=":
        verdict = f"{'meets' if result.success else 'misses'} {number(target.number)}"
    else:
        verdict = f"{'' if result.success else 'not '}{_aim(target)}"
    at = f"{faces[0]}+" if ">" in target.comparison else _faces(faces)
    return f"{passing} at {at}; total {result.total}, {verdict}"


def roll_lines(results: Sequence[Result], most: int | None = None) -> list[str]:
    """What was rolled and every face, or `most` faces of each pool."""
    if len(results) == 1:
        only = results[0]
        return [_heading(only.roll), f"{working(only, most)} = {bold(number(only.total))}"]
    lines, roll = [], None
    for result in results:
        if result.roll is not roll:
            roll = result.roll
            lines.append(_heading(roll))
        lines.append(f"{'…' if most == 0 else working(result, most)} = {bold(outcome(result))}")
    if roll and roll.times == len(results) and not roll.target:
        lines.append(f"Sum: {number(sum(result.total for result in results))}")
    return lines


@lru_cache(maxsize=2048)
def _heading(roll: Roll) -> str:
    text = f"{roll.times}x {roll}" if roll.times > 1 else str(roll)
    return f"{roll.label}: {text}" if roll.label else text


@lru_cache(maxsize=2048)
def reading(rolls: tuple[Roll, ...]) -> tuple[str, ...]:
    """Small print on how the rolls were read, wherever there is room for doubt."""
    pools = dict.fromkeys(pool for roll in rolls for pool in roll.pools)
    told = [
        f"{pool}: {steps}" if len(pools) > 1 else steps[0].upper() + steps[1:]
        for pool in pools
        if (steps := "; ".join(_steps(pool)))
    ]
    hints = dict.fromkeys(hint for roll in rolls for hint in _hints(roll))
    return tuple(small(clip(" · ".join(each), _READING_LIMIT)) for each in (told, hints) if each)


def _steps(pool: Pool) -> Iterator[str]:
    if pool.reroll:
        yield f"reroll {_faces(pool.reroll)} {'until clear' if pool.until_clear else 'once'}"
    if pool.explode:
        yield f"explode on {_faces(pool.explode)}"
    if keep := pool.keep:
        end = "highest" if keep.highest else "lowest"
        yield f"{'drop' if keep.drops else 'keep'} {end} {keep.number}"
    if pool.edge:
        yield _EDGES[pool.edge]
    if pool.hits:
        misses = "1s subtract" if pool.misses == range(1, 2) else f"{_faces(pool.misses)} subtracts"
        yield f"{_faces(pool.hits)} counts" + f", {misses}" * bool(pool.misses)


def _hints(roll: Roll) -> Iterator[str]:
    if not roll.pools:
        yield "No dice were rolled. For a die, write d20"
    if " / " in roll.shape:
        yield "Division rounds down"
    stricts = [pool.strict for pool in roll.pools if pool.strict]
    if target := roll.target:
        if target.comparison in ("<", ">"):
            stricts.append(f"{target.comparison}{target.number}")
        if faces := roll.also_counts:
            pool = roll.pools[0]
            least = target.number + (target.comparison == ">")
            total = f"{pool} vs {least}" if ">" in target.comparison else ""
            total = total or f"{pool}+0{target.comparison}{target.number}"
            yield f"Write {pool._replace(hits=faces)} to count dice, or {total} for the total"
    for strict in stricts:
        yield f"{strict} leaves out {strict[1:]}; {strict[0]}={strict[1:]} includes it"


def _faces(faces: range) -> str:
    if len(faces) <= 1:
        return str(faces.start)
    return f"{faces[-1]} or less" if faces[0] == 1 else f"{faces[0]} or more"


def _aim(target: Target) -> str:
    return _AIMS[target.comparison].format(number(target.number))


@lru_cache(maxsize=2048)
def chance_of_success(roll: Roll) -> str:
    """A footnote for a roll with a target. It is blank if the odds would keep people waiting."""
    chance = None if roll.also_counts else quick_chance(roll)
    return "" if chance is None else f"Chance of success: {_percent(chance, depth_for(roll))}"


def odds_lines(roll: Roll, odds: Odds) -> list[str]:
    totals, lines = odds.distribution, []
    if roll.target and odds.success is not None:
        what = f"Total {_aim(roll.target)}" if roll.also_counts else _aim(roll.target).capitalize()
        lines.append(f"{what}: {bold(_percent(odds.success, odds.depth))}")
    elif roll.counts_successes:
        lines.append(f"One success or more: {bold(_percent(totals.at_least(1), odds.depth))}")
    if odds.any_die is not None:
        lines.append(f"Any die at {_faces(roll.also_counts)}: {bold(percent(odds.any_die))}")
    if odds.botch is not None:
        lines.append(f"Botch: {percent(odds.botch)}")
    low, high = totals.middle(USUAL_TAIL)
    usual = totals.chance(lambda total: low <= total <= high)
    mean = f"{float(round(totals.mean, 2)):.2f}".rstrip("0").rstrip(".").replace("-", "−")
    lines += [
        f"Mean {mean}" + f" · range {span(min(totals.ways), max(totals.ways))}" * (not odds.depth),
        f"Usually {span(low, high)} ({_percent(usual, odds.depth)})",
    ]
    if roll.times > 1:
        lines.append(small(f"For each of the {roll.times} rolls"))
    if odds.depth:
        lines.append(small(f"Each die is followed through {count(odds.depth, 'explosion')}"))
    return [*lines, *reading((roll,))]


def span(low: int, high: int) -> str:
    return number(low) if low == high else f"{number(low)} to {number(high)}"


def _percent(chance: Fraction, depth: int) -> str:
    """With explosions left unfollowed, nothing is known to be impossible or certain."""
    if depth and chance.denominator == 1:
        return "over 99.9%" if chance else "under 0.1%"
    return percent(chance)
