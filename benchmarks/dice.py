"""Rolling against Avrae's d20, and exact odds against icepool: `python -m benchmarks.dice`.

Times are CPU times, the best of several rounds in which the two sides take turns. d20 pins an old
lark, so it runs in an environment of its own, which is made on first use.
"""

import json
import os
import subprocess
import sys
import venv
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from statistics import geometric_mean
from time import process_time

import icepool

from bot.cards.markdown import markdown
from bot.features.dice.views.reading import outcome
from bot.features.dice.views.working import heading, working
from rules.dice.distribution import Distribution
from rules.dice.notation import parse
from rules.dice.odds import MOST_STEPS, distribution
from rules.dice.rolling import roll_all
from rules.dice.source import FairDice
from rules.dice.work import Budget

ROUNDS, DEPTH = 9, 7
D20_HOME = Path(__file__).parents[1] / ".d20_cache"

ROLLS = [  # ours, d20's spelling if it differs, and how many to time
    ("1d20", "", 1000),
    ("1d20+5", "", 1000),
    ("4d6kh3", "", 1000),
    ("2d20kh1+7", "", 1000),
    ("8d6", "", 1000),
    ("3d6!", "3d6e6", 1000),
    ("2d6ro1+3", "", 1000),
    ("(1d8+4)*2+3d6-1d4", "", 500),
    ("20d10kh10", "", 300),
    ("100d6", "", 100),
    ("500d100", "", 30),
]
RARER_ROLLS = [
    ("6d10t8", "6d10k>7", 500),  # d20 cannot count successes, but it can pick them out
    ("8d6mi2", "", 500),
    ("(1d4, 2d6)kl1", "", 500),
]

ODDS: dict[str, Callable[[], icepool.Die]] = {
    "1d20+5": lambda: d(20) + 5,
    "3d6": lambda: 3 @ d(6),
    "4dF": lambda: 4 @ (d(3) - 2),
    "2d20kh1": lambda: d(20).highest(2),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "8d6ro1": lambda: 8 @ d(6).reroll([1], depth=1),
    "5d6!": lambda: 5 @ d(6).explode(depth=DEPTH),
    "10d10t8f1": lambda: 10 @ d(10).map(lambda face: (face >= 8) - (face == 1)),
    "8d6mi2": lambda: 8 @ d(6).clip(2),
    "3d6/2": lambda: (3 @ d(6)) // 2,
    "max(1d8, 1d6)": lambda: icepool.highest(d(8), d(6)),
    "{1d8!, 1d6!}kh1": lambda: icepool.highest(*(d(n).explode(depth=DEPTH) for n in (8, 6))),
    "(1d4)d6": lambda: d(4) @ d(6),
    "5d10!!kh3": lambda: d(10).explode(depth=DEPTH).highest(5, 3),
    "6d10!kh3": lambda: d(10).explode_to_pool(6, depth=DEPTH).highest(3).sum(),
    "10d20+8d12": lambda: 10 @ d(20) + 8 @ d(12),
    "100d6": lambda: 100 @ d(6),
    "50d10kh25": lambda: d(10).highest(50, 25),
    "20d100": lambda: 20 @ d(100),
}

_D20_TIMER = """
import json, sys, time, d20
for line in sys.stdin:
    texts, start = json.loads(line), time.process_time()
    for text in texts:
        str(d20.roll(text))
    print(time.process_time() - start, flush=True)
"""


def d(sides: int) -> icepool.Die:
    """A new die. icepool's own `d` is cached, along with the sums that were made from it."""
    return icepool.Die(range(1, sides + 1))


def d20_python() -> Path:
    python = D20_HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (D20_HOME / "ready").exists():
        venv.create(D20_HOME, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "d20==1.1.2"], check=True)
        (D20_HOME / "ready").touch()
    return python


def time_our_rolls(texts: list[str], *, escaped: bool) -> float:
    """From what was typed to its total, faces and echo; then escaped, which d20 does not do."""
    dice, start = FairDice(os.urandom), process_time()
    for text in texts:
        [result] = roll_all(parse(text), dice)
        lines = f"{outcome(result)}\n{working(result)}\n{heading(result.roll)}"
        if escaped:
            markdown(lines)
    return process_time() - start


def compare_rolls(
    time_d20: Callable[[list[str]], float],
    *,
    seen: bool,
    escaped: bool = False,
    rolls: list[tuple[str, str, int]] = ROLLS,
) -> None:
    rows = []
    for ours, theirs, times in rolls:
        rounds = []
        for turn in range(ROUNDS):
            ends = ["" if seen else f"+{turn * times + n}" for n in range(times)]
            our_time = time_our_rolls([ours + end for end in ends], escaped=escaped)
            rounds.append((our_time, time_d20([(theirs or ours) + end for end in ends])))
        rows.append((ours, *(min(side) / times for side in zip(*rounds, strict=True))))
    title = "repeated" if seen else "never seen (a new number is added each time)"
    report(f"Parse, roll and text: {title}{', escaped too' if escaped else ''}", "d20", rows)


def our_odds(text: str) -> Distribution:
    """From the text, with the work counted."""
    [roll] = parse.__wrapped__(text).rolls
    with Budget(MOST_STEPS):
        return distribution(roll.formula, DEPTH)


def cold(work: Callable[..., object], *args: str) -> float:
    """The time of some work, once both sides' caches have been emptied."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("icepool", "rules.dice")):
            for thing in vars(module).values():
                if hasattr(type(thing), "cache_clear"):
                    thing.cache_clear()
                elif isinstance(thing, icepool.MultisetEvaluator):
                    vars(thing).get("_cache", {}).clear()
    start = process_time()
    work(*args)
    return process_time() - start


def compare_odds() -> None:
    rows = []
    for text, theirs in ODDS.items():
        ours, die = our_odds(text), theirs()
        whole = ours.all_ways
        assert all(Fraction(ours.ways[total], whole) == die.probability(total) for total in die)
        rounds = [(cold(our_odds, text), cold(theirs)) for _ in range(ROUNDS)]
        rows.append((text, *map(min, zip(*rounds, strict=True))))
    report("Exact odds, with no warm cache", "icepool", rows)
    for text in ("100d100", "50d10kh25"):
        print(f"{text}: {min(cold(our_odds, text) for _ in range(ROUNDS)) * 1000:.1f} ms")


def report(title: str, peer: str, rows: list[tuple[str, float, float]]) -> None:
    print(f"\n{title}\n\n| Expression | Derring, µs | {peer}, µs | Ratio |\n|---|--:|--:|--:|")
    for text, ours, theirs in rows:
        print(f"| `{text}` | {ours * 1e6:,.1f} | {theirs * 1e6:,.1f} | {theirs / ours:.1f}x |")
    print(f"| Geometric mean | | | {geometric_mean(t / o for _, o, t in rows):.1f}x |\n")


def main() -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([d20_python(), "-I", "-c", _D20_TIMER], text=True, **pipes) as d20:

        def time_d20(texts: list[str]) -> float:
            print(json.dumps(texts), file=d20.stdin, flush=True)
            return float(d20.stdout.readline())

        compare_rolls(time_d20, seen=True)
        compare_rolls(time_d20, seen=True, escaped=True)
        compare_rolls(time_d20, seen=False)
        compare_rolls(time_d20, seen=True, rolls=RARER_ROLLS)
        compare_rolls(time_d20, seen=False, rolls=RARER_ROLLS)
    compare_odds()


if __name__ == "__main__":
    main()
