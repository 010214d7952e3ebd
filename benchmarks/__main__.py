"""`make bench`, or one part of it: `python -m benchmarks commands risus`."""

import argparse
import pkgutil
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from benchmarks import (
    big_database,
    dice,
    every_command,
    forecast,
    load,
    long_campaign,
    neighbours,
    one_table,
    waits,
)
from benchmarks.capped import Runner
from tests import scenarios

SCENARIOS = [module.name for module in pkgutil.iter_modules(scenarios.__path__)]
WHOLE = {  # the parts that run as one process
    "size": big_database.main,
    "memory": load.memory,
    "bytes": one_table.bytes_for_a_command,
    "laden": one_table.laden_sheet,
    "dice": dice.main,
    "forecast": forecast.main,
}
HEADLINES = ("load", "commands")
PARTS = (*HEADLINES, "waits", "history", "neighbours", *WHOLE)

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument(
    "part", nargs="?", choices=[*PARTS, "postgresql"], help="default: all but the last"
)
parser.add_argument(
    "more",
    nargs="*",
    help="scenarios for `commands`, `waits`, `history` and `neighbours`;"
    " a scratch URL for `postgresql`",
)
parser.add_argument(
    "--quick", action="store_true", help="shorten `load` and `commands`, and run only those"
)
parser.add_argument("--minutes", type=float, default=20, help="the most for each process")
parser.add_argument("--megabytes", type=int, default=3000, help="the most for each process")
arguments = parser.parse_args()
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the running piece is ended too
runner = Runner(seconds=arguments.minutes * 60, megabytes=arguments.megabytes)


def by_scenario(
    part: str, measure: Callable[[str], Any], every: Sequence[str] = SCENARIOS
) -> list[Any]:
    """Measure each scenario in a process of its own, and join the rows of those that finish."""
    names = arguments.more or every
    return [
        row for name in names for row in runner.run(f"{part} {name}", partial(measure, name)) or []
    ]


def run(part: str) -> None:
    match part:
        case "load":
            runner.run(part, partial(load.against_yardsticks, quick=arguments.quick))
        case "commands":
            effort = every_command.QUICK if arguments.quick else every_command.FULL
            floor = runner.run("commands, the floor", partial(every_command.floor, effort))
            if floor and (rows := by_scenario(part, partial(every_command.measure, effort))):
                every_command.report(rows, floor)
        case "waits":
            if rows := by_scenario(part, waits.measure):
                waits.report(rows)
        case "history":
            if rows := by_scenario(part, long_campaign.measure):
                long_campaign.report(rows)
        case "neighbours":
            if rows := by_scenario(part, neighbours.measure, ["inputs", *SCENARIOS]):
                runner.failures += neighbours.report(rows)
        case "postgresql":
            runner.run(part, partial(load.postgresql, *arguments.more))
        case _:
            runner.run(part, WHOLE[part])


for each in [arguments.part] if arguments.part else HEADLINES if arguments.quick else PARTS:
    print(f"\n# {each}", flush=True)
    run(each)
    sys.stdout.flush()
if runner.failures:
    sys.exit("\n".join(["\nThese failed, or did not reach their end:", *runner.failures]))
