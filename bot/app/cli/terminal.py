"""What `derring roll` and `derring odds` print. Nothing slow to import belongs here."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import typer

from bot.cards.markup import STRIKE, plain
from bot.features.dice.views import chances
from bot.features.dice.views.bars import bars
from bot.features.dice.views.reading import reading, span
from bot.features.dice.views.working import roll_lines
from rules.dice import odds as exact
from rules.dice.expression import Expression, Roll
from rules.dice.notation import parse
from rules.dice.rolling import Result, roll_all
from rules.dice.source import FairDice
from rules.refusal import Refusal

_MOST_ROWS, _BAR_WIDTH = 40, 40
_MOST_JSON_DIGITS = 10_000_000

Report = Callable[[Expression, bool], Iterator[str]]


def answer(report: Report, words: list[str], *, as_json: bool) -> None:
    try:
        if option := next((w for w in words if w.startswith("--") and w[2:4].isalpha()), None):
            raise Refusal(f"There is no option {option}. There are --json and --help.")
        lines = list(report(parse(" ".join(words)), as_json))
    except Refusal as refusal:
        _print(str(refusal), error=True)
        raise typer.Exit(2) from None
    _print("\n".join(lines))


def _print(text: str, *, error: bool = False) -> None:
    encoding = (sys.stderr if error else sys.stdout).encoding or "utf-8"
    text = plain(text.replace(STRIKE, "~")).replace("−", "-")
    typer.echo(text.encode(encoding, "replace").decode(encoding), err=error)


def roll(expression: Expression, as_json: bool) -> Iterator[str]:
    results = roll_all(expression, FairDice(os.urandom))
    if as_json:
        yield json.dumps({"rolls": list(map(_result, results)), "label": expression.label or None})
        return
    if expression.label:
        yield expression.label
    yield from roll_lines(results)
    yield from reading(expression.rolls)
    if len(expression.rolls) == 1 and (chance := chances.chance_of_success(results[0].roll)):
        yield chance


def _result(result: Result) -> dict[str, Any]:
    roll = result.roll
    return {
        "total": result.total,
        "expression": str(roll),
        "label": roll.label or None,
        "success": result.success,
        "botch": result.botched,
        "dice_passing": result.showing(roll.also_counts) if roll.also_counts else None,
        "pools": [
            {"dice": str(each.pool), "faces": each.faces, "kept": each.kept, "total": each.total}
            for each in result.thrown
        ],
    }


def odds(expression: Expression, as_json: bool) -> Iterator[str]:
    for each, found in zip(expression.rolls, exact.odds_of(expression.rolls), strict=True):
        if as_json:
            yield json.dumps(_odds(each, found))
            continue
        yield f"Odds of {each}"
        yield from _histogram(each, found)
        yield from chances.odds_lines(each, found)


def _histogram(roll: Roll, found: exact.Odds) -> Iterator[str]:
    rows = bars(found.distribution, roll.target, _MOST_ROWS)
    names = [span(roll, row.lowest, row.highest) for row in rows]
    width, tallest = max(map(len, names)), max(row.chance for row in rows)
    for name, row in zip(names, rows, strict=True):
        bar = "#" * round(row.chance / tallest * _BAR_WIDTH)
        yield f"{name:>{width}} {row.chance:7.2%} {bar}".rstrip()


def _odds(roll: Roll, found: exact.Odds) -> dict[str, Any]:
    totals = found.distribution
    whole = totals.all_ways
    digits = whole.bit_length() * 0.301
    # Reducing and printing a fraction take time in the square of its length.
    if len(totals.ways) * (digits + 40) * (1 + digits / 500) > _MOST_JSON_DIGITS:
        raise Refusal("Writing out those fractions would take over a second. Leave out --json.")
    sys.set_int_max_str_digits(0)
    return {
        "distribution": {t: _fraction(Fraction(w, whole)) for t, w in sorted(totals.ways.items())},
        "expression": str(roll),
        "mean": _fraction(totals.mean),
        "usual": totals.middle(chances.USUAL_TAIL),
        "success": _fraction(found.success),
        "botch": _fraction(found.botch),
        "explosion_depth": found.depth or None,
    }


def _fraction(exactly: Fraction | None) -> str | None:
    return None if exactly is None else f"{exactly.numerator}/{exactly.denominator}"
