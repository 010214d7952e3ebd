"""`derring check`, as a process."""

import asyncio
import ssl

import pytest
from discord import Permissions

from bot.discord_io.emoji import upload
from bot.discord_io.reach import PERMISSIONS
from tests.wire import Bot, Fault
from tests.wire.application import SERVER_INSTALL, USER_INSTALL
from tests.wire.process import DERRING
from tests.wire.server import TOKEN
from tests.wire.things import BOT, THREAD, VOICE_CHANNEL, new_id

STAGE, FORUM = 13, 15


@pytest.fixture
def check(discord, tmp_path):
    emoji = [{"id": str(new_id()), "name": name, "user": BOT} for name in upload.wanted()]
    discord.api.application.emoji = emoji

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


async def test_only_a_public_bot_needs_default_install_settings(discord, check):
    application = discord.api.application
    _, lines = await check()
    assert "turn off Public Bot" in lines["Install settings"]
    link = {"scopes": ["applications.commands"], "permissions": "0"}
    application.installs[SERVER_INSTALL]["oauth2_install_params"] = link
    application.about["bot_public"] = False
    status, lines = await check()
    assert status == 0
    assert "private" in lines["Install settings"]


async def test_a_thread_under_a_read_only_channel_passes(discord, check):
    read_only = (PERMISSIONS & ~Permissions(send_messages=True)).value
    parent = discord.add_channel(bot_may=read_only)
    thread = discord.add_channel(parent.guild, kind=THREAD, parent=parent.id, bot_may=read_only)
    assert (await check("--channel", thread.id))[0] == 0
    _, lines = await check("--channel", parent.id)
    assert "Give the bot Send Messages in this" in lines["Permissions"]


async def test_a_stages_chat_passes(discord, check):
    stage = discord.add_channel(kind=VOICE_CHANNEL)
    connect = {"id": BOT["id"], "type": 1, "allow": str(Permissions(connect=True).value)}
    described = stage.json() | {"type": STAGE, "permission_overwrites": [connect]}
    stage.json = lambda *_, **__: described
    status, lines = await check("--channel", stage.id)
    assert (status, failed(lines)) == (0, [])
    assert "removed" in lines["A card with controls"]


async def test_a_forum_is_checked_in_one_of_its_posts(discord, check):
    forum = discord.add_channel(kind=FORUM)
    post = discord.add_channel(forum.guild, kind=THREAD, parent=forum.id)
    assert "one of its posts" in (await check("--channel", forum.id))[1]["Channel"]
    assert (await check("--channel", post.id))[0] == 0


async def test_dice_fail_until_every_emoji_is_uploaded(discord, check):
    discord.api.application.emoji.pop()
    status, lines = await check("--channel", discord.add_channel().id)
    assert (status, failed(lines)) == (1, ["A card with dice"])
    assert "running bot uploads them" in lines["A card with dice"]


@pytest.mark.parametrize("command", ["check", "run"])
async def test_an_untrusted_certificate_has_its_cure(discord, tmp_path, command):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
    files = ["-keyout", key, "-out", certificate]
    await (await asyncio.create_subprocess_exec("openssl", *request, *files)).wait()
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=tls) as server:
        bot, port = Bot(discord, tmp_path, [*DERRING, command]), server.sockets[0].getsockname()[1]
        bot.settings["DERRING_API_URL"] = f"https://127.0.0.1:{port}/api/v10"
        await bot.launch()
        assert await bot.ended() == 1
    assert bot.log.count("Install Certificates.command") == 1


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
