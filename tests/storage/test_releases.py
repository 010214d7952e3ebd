"""What any earlier release stored, exported or put on a button still works."""

from pathlib import Path

import orjson
import pytest

from bot.engine.actions import type_of
from bot.engine.controls import Press
from bot.engine.dispatch import Engine
from bot.engine.games import games
from bot.engine.tables import Caller
from bot.features.characters.actions import ShowSheet
from bot.features.history.actions import ShowLog
from bot.features.roster.actions import ShowRoster
from storage.admin import backups
from storage.documents import Document
from tests.support.databases import sql
from tests.support.dice import ScriptedDice

RELEASES = sorted(file.parent for file in Path(__file__).parents[1].glob("fixtures/*/derring.db"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def restored(release, either_url, tmp_path):
    backup = tmp_path / "old.db"
    backup.write_bytes((release / "derring.db").read_bytes())
    await backups.restore(either_url, backup, lambda *_: None)
    return either_url


def test_the_latest_release_has_an_export_of_every_game():
    exported = {orjson.loads(file.read_bytes())["game"] for file in RELEASES[-1].glob("*.json")}
    assert exported == set(games())


async def test_every_sheet_roster_and_log_opens(restored, open_store, caplog):
    engine = Engine(await open_store(restored), ScriptedDice())
    seated = "kind = 'character' AND table_id IS NOT NULL AND body IS NOT NULL"
    found = await sql(
        restored, f"SELECT guild, table_id, owner, key, body FROM documents WHERE {seated}"
    )
    assert found
    for guild, table_id, owner, key, body in found:
        stored = orjson.loads(body)
        games()[stored["game"]].sheet.model_validate(stored["sheet"])
        if owner:
            for call in (ShowSheet(character=f"#{key}"), ShowRoster(), ShowLog()):
                assert (await engine.run(Caller(0, guild, table_id, owner), call)).messages
    assert "damaged" not in caplog.text


@pytest.mark.usefixtures("world")  # whose cogs register the actions
async def test_every_old_control_still_names_a_call(release, restored):
    stored = dict(await sql(restored, "SELECT key, body FROM documents WHERE kind = 'call'"))
    for line in (release / "controls.jsonl").read_bytes().splitlines():
        press = Press(*orjson.loads(line), {})
        call = press.action(Document("", body=stored.get(press.stored_as)))
        assert press.id.startswith(f"{type_of(call).id}|")


async def test_every_export_imports(release, world):
    for file in release.glob("*.json"):
        name = orjson.loads(file.read_bytes())["name"]
        answer = await world.gm.does("character import", file=(file.name, file.read_bytes()))
        assert f"{name} is imported" in answer
