from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests.support.postgres import free_port
from tests.wire import Bot, Discord

DEADLINE = 10  # seconds, and not Discord's 3, so that a busy test machine cannot be late


@pytest.fixture
async def discord():
    async with Discord() as stand_in:
        stand_in.api.deadline = DEADLINE
        yield stand_in


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def host(tmp_path_factory):
    """One process for a whole module, with its metrics on."""
    port, folder = free_port(), tmp_path_factory.mktemp("bot")
    async with Discord() as discord:
        discord.api.deadline = DEADLINE
        async with Bot(discord, folder, DERRING_HEALTH_PORT=str(port)) as bot:
            url = bot.settings["DERRING_DATABASE_URL"]
            yield SimpleNamespace(discord=discord, bot=bot, url=url, port=port)
    assert "Traceback" not in bot.log
