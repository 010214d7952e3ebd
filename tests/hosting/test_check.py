"""`derring check`, as a process."""

import pytest
from discord import Permissions

from bot.discord_io.reach import PERMISSIONS
from tests.wire import Bot, Fault
from tests.wire.application import SERVER_INSTALL, USER_INSTALL
from tests.wire.process import DERRING
from tests.wire.server import TOKEN
from tests.wire.things import THREAD


@pytest.fixture
def check(discord, tmp_path):
    async def run(*options, **settings):
        """Its exit status, and its lines by what each checks."""
        bot = Bot(discord, tmp_path, [*DERRING, "check", *map(str, options)], **settings)
        await bot.launch()
        status = await bot.ended()
        assert "Traceback" not in bot.log
        assert TOKEN not in bot.log
        lines = [line for line in bot.log.splitlines() if line.startswith(("pass", "FAIL"))]
        return status, {line[6:].partition(":")[0]: line for line in lines}

    return run


def failed(lines):
    return [what for what, line in lines.items() if line.startswith("FAIL")]


async def test_a_good_install_passes_and_leaves_nothing_behind(discord, check):
    parent = discord.add_channel()
    thread = discord.add_channel(parent.guild, kind=THREAD, parent=parent.id)
    del discord.api.application.installs[USER_INSTALL]
    status, lines = await check("--channel", thread.id)
    assert (status, failed(lines)) == (0, [])
    assert "pinned" in lines["A card with controls"]
    assert discord.calls["POST channels"] == discord.calls["DELETE channels"] >= 5
    assert not discord.history(thread)
    assert "roll" in discord.api.application.commands
    assert discord.gateway.identifies == 0


async def test_each_fault_has_its_cure(discord, check):
    application = discord.api.application
    link = {"scopes": ["applications.commands"], "permissions": "0"}  # as a new application has it
    application.installs[SERVER_INSTALL]["oauth2_install_params"] = link
    application.about["interactions_endpoint_url"] = "https://example.org/"
    no_pins = PERMISSIONS & ~Permissions(pin_messages=True)
    channel = discord.add_channel(bot_may=no_pins.value)
    discord.faults.append(Fault("PATCH channels/*", status=400, code=200000))
    status, lines = await check("--channel", channel.id)
    assert status == 1
    assert failed(lines) == ["Install settings", "Permissions", "A card with controls"]
    for cure in ("add the scope bot", "Pin Messages", "clear Interactions Endpoint URL"):
        assert cure in lines["Install settings"]
    assert "Give the bot Pin Messages in" in lines["Permissions"]
    assert "200000" in lines["A card with controls"]
    assert not discord.history(channel)


async def test_a_server_with_no_bot_user_gets_the_invite_link(discord, check):
    channel = discord.add_channel()
    discord.gateway.without_bot.add(channel.guild)
    status, lines = await check("--channel", channel.id)
    assert (status, failed(lines)) == (1, ["Channel"])
    assert "scope=bot" in lines["Channel"]


async def test_a_wrong_token_and_database_are_named_and_not_shown(check, tmp_path):
    (tmp_path / "notes.db").write_text("not a database " * 100)
    url = f"sqlite:///{tmp_path / 'notes.db'}"
    status, lines = await check(DISCORD_TOKEN="not.the.token", DERRING_DATABASE_URL=url)
    assert (status, failed(lines)) == (1, ["Database", "Token"])
    assert "Reset Token" in lines["Token"]
    assert "not.the.token" not in str(lines)
