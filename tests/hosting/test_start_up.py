"""Settings, and what the host is told when the bot cannot start."""

import logging
import os
import re
import stat
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.app import logs
from bot.app.cli import app
from bot.app.cli.hosting import load_settings
from bot.app.pacing import pause_before_start
from bot.app.settings import Settings
from bot.discord_io.emoji.upload import wanted
from storage.address import address_of
from tests.support import postgres
from tests.wire import Bot, Fault
from tests.wire.application import SERVER_INSTALL, USER_INSTALL
from tests.wire.process import until
from tests.wire.server import TOKEN

ROOT = Path(__file__).parents[2]
DAY = 86_400


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(("DERRING_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


async def failure_of(bot):
    await bot.launch()
    assert await bot.ended() == 1
    assert "Traceback" not in bot.log
    return bot.log


def test_a_missing_token_is_explained():
    nowhere = {"DERRING_API_URL": "http://127.0.0.1:9", "DERRING_GATEWAY_URL": "ws://127.0.0.1:9"}
    result = CliRunner().invoke(app, ["run"], env=nowhere)
    assert result.exit_code == 1
    assert result.output.startswith("Set DISCORD_TOKEN")


async def test_a_rejected_token_is_explained_and_not_tried_again(discord, tmp_path):
    log = await failure_of(Bot(discord, tmp_path, DISCORD_TOKEN="not.the.token"))
    assert "Discord rejected DISCORD_TOKEN" in log
    assert "not.the.token" not in log
    assert discord.calls == {"GET users": 1, "rejected users": 1}


async def test_a_passing_fault_is_waited_out_but_a_revoked_token_ends_it(discord, tmp_path):
    discord.faults.append(Fault("GET users/@me", status=503))
    discord.gateway.refuse_with = 4004
    log = await failure_of(Bot(discord, tmp_path))
    assert re.search(r"Cannot reach Discord.*again in 1 s.*rejected DISCORD_TOKEN", log, re.DOTALL)
    assert discord.gateway.identifies == 1
    assert TOKEN not in log


async def test_the_commands_follow_the_applications_install_settings(discord, tmp_path):
    application = discord.api.application
    async with Bot(discord, tmp_path) as bot:
        assert application.commands["roll"]["integration_types"] == [0, 1]
    del application.installs[USER_INSTALL]
    async with bot:
        assert application.commands["roll"]["integration_types"] == [0]
        assert 2 not in application.commands["roll"]["contexts"]


async def test_a_refused_sync_names_the_command_and_the_field(discord, tmp_path):
    del discord.api.application.installs[SERVER_INSTALL]
    log = await failure_of(Bot(discord, tmp_path))
    assert re.search(r"refused the commands: .*In /\w+, integration_types: Not a supported", log)
    assert "Cannot reach" not in log


async def test_a_wrong_database_password_is_explained_and_not_shown(
    discord, tmp_path, postgres_url
):
    url = postgres_url.replace(postgres.PASSWORD, "wrong%40horse")
    log = await failure_of(Bot(discord, tmp_path, DERRING_DATABASE_URL=url))
    assert "password authentication failed" in log
    assert "horse" not in log


async def test_a_bot_that_has_started_too_often_waits_and_can_be_stopped(discord, tmp_path):
    discord.gateway.identifies = 900
    bot = Bot(discord, tmp_path, DERRING_DATABASE_URL="")
    await bot.launch()
    try:
        await until(lambda: "900 of the 1000 starts" in bot.log)
    finally:
        assert await bot.stop() == 0
    assert discord.gateway.identifies == 900
    kept = [tmp_path / "data" / "derring", *(tmp_path / "data" / "derring").iterdir()]
    assert [stat.S_IMODE(path.stat().st_mode) for path in kept] == [0o700, 0o600]


@pytest.mark.parametrize("shards", [1, 4, 100])
def test_a_day_long_crash_loop_never_uses_up_the_starts(shards):
    now, remaining, pauses = 0, 1000, []
    while True:
        pauses.append(pause_before_start(1000, remaining, DAY - now, shards))
        now += pauses[-1] + 0.5
        if now >= DAY:
            break
        remaining -= shards
    assert remaining >= 20
    assert pauses[0] == 0


def test_ordinary_restarts_do_not_wait():
    assert pause_before_start(1000, 950, DAY, shards=1) == 0


@pytest.mark.parametrize(
    ("name", "value", "told"),
    [
        ("DERRING_DATABASE_URL", "mysql://me:hunter2@db/x", "must look like sqlite:///"),
        ("DERRING_DATABASE_URL", "derring.db", "must look like sqlite:///"),
        ("DERRING_DATABASE_URL", "sqlite://", "needs a file"),
        ("DERRING_DATABASE_URL", "postgresql://me:a@hunter2@db/x", "%40"),
        ("DERRING_SHARD_IDS", "0,1", "needs DERRING_SHARD_COUNT"),
        ("DERRING_SHARD_IDS", "first", "valid integer"),
        ("DERRING_COMMANDS_PER_MINUTE", "-1", "or equal to 0"),
        ("DERRING_HEALTH_PORT", "70000", "65535"),
        ("DERRING_GATEWAY_URL", "proxy:7878", "wss://"),
        ("DISCORD_TOKEN", "hunter2 hunter2", "Copy it again"),
    ],
)
def test_a_wrong_setting_is_named_without_quoting_it(monkeypatch, name, value, told):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=told) as stopped:
        load_settings()
    assert str(stopped.value).startswith(name)
    assert "hunter2" not in str(stopped.value)


def test_settings_are_read_as_people_write_them(tmp_path):
    lines = [
        "DISCORD_TOKEN = “Bot abc.def” ",
        "DERRING_SHARD_COUNT=4",
        "DERRING_SHARD_IDS=3, 1 1",
        "DERRING_HEALTH_PORT=",
        "DERRING_DATABASE_URL=postgres://me:pw@db/derring?sslmode=require",
    ]
    (tmp_path / ".env").write_text("\r\n".join(lines), encoding="utf-8-sig")
    settings = load_settings()
    assert settings.token.get_secret_value() == "abc.def"
    assert settings.shard_ids == [1, 3]
    assert (settings.health_host, settings.health_port) == ("127.0.0.1", None)
    address = address_of(settings.database)
    assert (address.drivername, address.query) == ("postgresql", {"sslmode": "require"})


def test_no_secret_reaches_the_log_even_in_a_traceback(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")
    monkeypatch.setenv("DERRING_DATABASE_URL", "postgresql://me:hun%2Fter@db/x")
    crash = (ValueError, ValueError("Bot abc.def at hun/ter"), None)
    record = logging.LogRecord("x", logging.ERROR, "", 0, "%s", ("me:hun%2Fter@db",), crash)
    line = logs.Redacting(load_settings().secrets()).format(record)
    assert line.endswith("me:***@db\nValueError: Bot *** at ***")


def test_every_setting_is_in_the_help_the_example_and_the_manual():
    fields = Settings.model_fields.items()
    names = [field.validation_alias or f"DERRING_{name.upper()}" for name, field in fields]
    texts = [(ROOT / file).read_text() for file in (".env.example", "docs/hosting.md")]
    for text in [CliRunner().invoke(app, ["run", "--help"]).output, *texts]:
        assert [name for name in names if name not in text] == []


async def test_emoji_are_uploaded_in_the_background_and_only_once(discord, tmp_path):
    discord.api.application.emoji = []
    for _ in range(2):
        async with Bot(discord, tmp_path):
            await until(lambda: len(discord.api.application.emoji) >= len(wanted()))
    assert [emoji["name"] for emoji in discord.api.application.emoji] == list(wanted())
