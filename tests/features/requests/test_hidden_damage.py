"""A sheet is public, so damage cannot be hidden."""

from bot.engine.play.roll_requests import ROLL_REQUEST
from tests.support.table import vampire


async def test_hidden_damage_is_refused(world):
    await vampire(world.ann)
    await world.gm.fails("gm ask", target=9, damage="1", hidden=True, because="result away")
    assert not await world.look(ROLL_REQUEST.at_table)
