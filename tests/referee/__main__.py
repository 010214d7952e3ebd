"""A long run: `python -m tests.referee STEPS`. It lists each kind of breach."""

import argparse
import asyncio
import itertools
import sys
import time
from collections import Counter

from bot.engine.core.actions import ACTIONS
from tests.referee.campaign import Campaign

OFTEN = 10


async def main(steps, first_seed, shorten):
    carried_out, first, times = Counter(), {}, Counter()
    taken, began = 0, time.process_time()
    for seed in itertools.count(first_seed):
        campaign = await Campaign(seed).play()
        taken += len(campaign.script)
        carried_out += campaign.carried_out
        for breach in campaign.breaches:
            times[breach.kind] += 1
            if first.setdefault(breach.kind, breach) is breach:
                print(
                    f"seed {seed}: {breach.law}, at {breach.action}: {breach.sentence}", flush=True
                )
                if shorten is not None and shorten in str(breach):
                    print(await campaign.report(breach), flush=True)
        if taken >= steps:
            break
    rare = {action: carried_out[action] for action in ACTIONS if carried_out[action] < OFTEN}
    print(f"{taken:,} steps, seeds {first_seed} to {seed}, {time.process_time() - began:.0f} s")
    print(f"{len(ACTIONS) - len(rare)} of {len(ACTIONS)} actions {OFTEN} times or more; not {rare}")
    print(f"{times.total()} breaches, of {len(times)} kinds")
    return bool(times)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("steps", type=int)
parser.add_argument("--seed", type=int, default=0, help="the first campaign's")
parser.add_argument(
    "--shorten", nargs="?", const="", help="print the shortest script of breaches with these words"
)
options = parser.parse_args()
sys.exit(asyncio.run(main(options.steps, options.seed, options.shorten)))
