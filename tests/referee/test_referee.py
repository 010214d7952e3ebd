"""Seeded campaigns break no law. `REFEREE_STEPS` makes the run as long as you like."""

import os

from bot.engine.core.actions import ACTIONS
from tests.referee.campaign import keeps_the_laws
from tests.referee.moves import MOVES

STEPS = int(os.environ.get("REFEREE_STEPS", "10000"))
_PLAYED = ("bot.engine.", "bot.features.", "bot.games.")  # and not the sandbox's own

# No move types these, and a short run may not come upon their controls.
RARE = {
    "approved.go": "it needs a hidden roll that waits for approval, and gets it",
    "data.erase.server.step": "it follows the erasure of the whole server, which ends a campaign",
    "encounter.boost": "it needs an agent with Speed, in an encounter's first round",
    "fight.assign": "a team of two must lose a round, and nobody volunteer",
    "fight.volunteer": "a team of two must lose a round",
    "fudge.second": "it needs the last stunt of one tree, and then a full success at aiding",
    "machine.discard": "it needs a design that was saved and then opened",
    "machine.retype": "it needs the workshop's last page, and then its form",
    "machine.saved": "it needs a design that was saved",
    "npc.fetch": "it needs a GM of two tables, with an NPC at the other",
    "spark.defence": "it needs an attack that waits, answered from /todo",
    "table.copies": "the simulated server has no forum",
    "table.unlink.deleted": "the simulated server deletes no channel",
}


async def test_campaigns_break_no_law_and_come_upon_every_action():
    reached, offered, taken, seed = {move.action for move in MOVES}, set(), 0, 0
    while taken < STEPS:
        campaign = await keeps_the_laws(seed)
        reached |= campaign.carried_out.keys()
        offered |= campaign.offered
        taken, seed = taken + len(campaign.script), seed + 1
    ours = [each for each in ACTIONS.values() if each.cls.__module__.startswith(_PLAYED)]
    missed = {each.id for each in ours if each.cls not in offered} - reached
    assert missed <= RARE.keys(), "give these a move in tests/referee/moves"
