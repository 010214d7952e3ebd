"""`make bench`, or one part of it: `python -m benchmarks commands risus`."""

import argparse
import runpy

import uvloop

from benchmarks import big_database, every_command, load, long_campaign, neighbours

PARTS = ("commands", "load", "size", "history", "memory", "neighbours", "dice", "forecast")

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument(
    "part", nargs="?", choices=[*PARTS, "postgresql"], help="default: all but the last"
)
parser.add_argument(
    "more",
    nargs="*",
    help="scenarios for `commands`, `history` and `neighbours`; a scratch URL for `postgresql`",
)
arguments = parser.parse_args()

for part in [arguments.part] if arguments.part else PARTS:
    match part:
        case "commands":
            uvloop.run(every_command.main(arguments.more))
        case "load":
            uvloop.run(load.against_yardsticks())
        case "size":
            uvloop.run(big_database.main())
        case "history":
            uvloop.run(long_campaign.main(arguments.more))
        case "memory":
            uvloop.run(load.memory())
        case "neighbours":
            uvloop.run(neighbours.main(arguments.more))
        case "postgresql":
            uvloop.run(load.postgresql(*arguments.more))
        case "dice" | "forecast":
            runpy.run_module(f"benchmarks.{part}", run_name="__main__")
