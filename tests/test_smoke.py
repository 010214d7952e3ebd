"""The quickest sign of life: the bot starts, and each game makes its sample characters."""

from bot.engine.core.actions import ACTIONS
from bot.engine.core.handlers import handler_of
from tests.support.table import seat_samples


def test_every_action_has_a_handler():
    assert all(handler_of(action.cls) for action in ACTIONS.values())


async def test_the_samples_of_every_game_are_on_the_roster(world):
    await seat_samples(world)
    roster = await world.ann.does("roster show")
    party = [each for each in await world.characters() if each.owner]
    assert party
    assert all(each.plain_name in roster for each in party)
