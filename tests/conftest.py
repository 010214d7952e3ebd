import logging

import pytest
from hypothesis import settings

from bot.cards.markdown import EMOJI
from bot.engine.core.sheets import RECENT, parse
from storage.documents import Document
from tests.support.sim import World, correct_simcord

pytest_plugins = ["tests.support.databases", "tests.support.snapshots"]

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="rewrite pinned wording")


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'test.db'}"


@pytest.fixture
async def world(database_url, monkeypatch, caplog):
    """The real bot and its cogs in a simulated server. Any logged error fails the test."""
    correct_simcord(monkeypatch)
    async with World(database_url).running() as running:
        yield running
    for kept in RECENT.kept.values():
        if sheet := kept.model:  # it is shared, so nothing may alter it
            assert sheet == type(sheet).model_validate(parse(Document("", body=kept.body)).json)
    RECENT.kept.clear()
    EMOJI.clear()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.text
