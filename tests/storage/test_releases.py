"""What any earlier release stored, exported or put on a button still works, and means the same."""

import itertools
import sqlite3
from contextlib import closing
from pathlib import Path

import orjson
import pytest

from bot.cards.markup import ago, shown
from bot.engine.core.actions import ACTIONS
from bot.engine.core.controls import Press
from bot.engine.core.sheets import parse
from bot.engine.core.tables import Caller
from bot.engine.core.versions import SHAPES
from bot.engine.pipeline.dispatch import Engine
from bot.engine.play.games import games
from bot.engine.play.guides import ShowSheet
from bot.features.history.actions import ShowLog, Undo
from bot.features.privacy.actions import Erase
from bot.features.roster.actions import ShowRoster
from bot.features.todo.actions import ShowTodo
from rules.refusal import Refusal
from storage import erasure, expiry
from storage.admin import backups
from tests.support import manifest
from tests.support.databases import sql
from tests.support.dice import ScriptedDice

RELEASES = sorted(file.parent for file in Path(__file__).parents[1].glob("fixtures/*/derring.db"))
FIRST = RELEASES[0]

_interactions = itertools.count(2 * 10**18)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def upgraded(either_url, tmp_path, open_store):
    async def engine_on(release, first=""):
        backup = tmp_path / "old.db"
        backup.write_bytes((release / "derring.db").read_bytes())
        with closing(sqlite3.connect(backup)) as database:
            database.executescript(first)
        await backups.restore(either_url, backup, lambda *_: None)
        return Engine(await open_store(either_url), ScriptedDice())

    return engine_on


def as_released(release, query):
    address = f"{(release / 'derring.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        return database.execute(query).fetchall()


def exports(release):
    contents = {file: orjson.loads(file.read_bytes()) for file in release.glob("*-*.json")}
    return {file: body for file, body in contents.items() if "game" in body}


def misread(release):
    """The actions whose old controls no longer mean what that release took them to mean."""
    stored = dict(as_released(release, "SELECT key, body FROM documents WHERE kind = 'call'"))
    files = (release / name for name in ("controls.jsonl", "meanings.jsonl"))
    lines = (map(orjson.loads, file.read_bytes().splitlines()) for file in files)
    wrong = []
    for press, (action, arguments) in zip(*lines, strict=True):
        try:
            found, today = manifest.meaning(Press(*press, {}), stored)
        except Refusal:
            found, today = None, {}
        if action in manifest.WITHDRAWN and found is None:
            continue
        # A round's token may have been a number.
        if found != action or any(str(today.get(k)) != str(v) for k, v in arguments.items()):
            wrong.append(action)
    return wrong


def test_every_old_control_means_what_it_meant(release):
    assert misread(release) == []


def test_swapping_two_arguments_is_noticed(monkeypatch):
    first, second, *rest = ACTIONS["agent.attack"].names
    monkeypatch.setattr(ACTIONS["agent.attack"], "names", [second, first, *rest])
    assert misread(FIRST) == ["agent.attack"]


def test_the_latest_release_has_an_export_of_every_game():
    assert {body["game"] for body in exports(RELEASES[-1]).values()} == set(games())


async def test_every_export_imports(release, world):
    for file, body in exports(release).items():
        await world.gm.does("character import", file=(file.name, file.read_bytes()))
        assert (await world.character(body["name"])).profile.game == body["game"]


async def test_every_document_is_kept_and_can_be_read(release, upgraded):
    store = (await upgraded(release)).store
    old = as_released(release, "SELECT guild, key, body FROM documents WHERE body IS NOT NULL")
    kept = set()
    for guild in {guild for guild, _key, _body in old}:
        for document in await store.read(guild, (), erasure.stored):
            kept.add((guild, document.key, document.body))
            if document.kind in ("character", "retired"):
                assert parse(document).sheet()
            elif document.kind not in ("once", "tap", "call", "commands"):
                assert SHAPES[document.kind.removesuffix(".over")].read(document)
    assert kept == set(old)


async def test_every_sheet_roster_and_log_opens(release, upgraded):
    engine = await upgraded(release)
    seated = "kind = 'character' AND table_id IS NOT NULL AND owner IS NOT NULL"
    found = as_released(
        release, f"SELECT guild, table_id, owner, key FROM documents WHERE {seated}"
    )
    assert found
    for guild, table_id, owner, key in found:
        for action in (ShowSheet(character=f"#{key}"), ShowRoster(), ShowLog()):
            assert (await engine.run(Caller(0, guild, table_id, owner), action)).messages


async def test_the_first_releases_log_is_kept_whole(upgraded):
    columns = "SELECT interaction, at, actor, table_id, public, hidden FROM journal"
    query = f"{columns} WHERE actor IS NOT NULL ORDER BY number"
    kept = await sql((await upgraded(FIRST)).store.url, query)
    assert [(*row[:4], *map(shown, row[4:])) for row in kept] == as_released(FIRST, query)


async def test_changes_from_the_first_release_can_be_undone(upgraded):
    engine = await upgraded(FIRST)
    standing = "previous IS NOT NULL AND NOT undone ORDER BY number DESC"
    old = as_released(
        FIRST, f"SELECT guild, table_id, interaction, previous FROM journal WHERE {standing}"
    )
    undone = set()
    for (guild, table_id), changes in itertools.groupby(old, lambda row: row[:2]):
        gms = await engine.look_at_table(guild, table_id, lambda context: context.table.gms)
        for *_, interaction, previous in itertools.islice(changes, 8):
            gm = Caller(next(_interactions), guild, table_id, [*gms, 1][0], manages_channel=True)
            try:
                await engine.run(gm, Undo(interaction=interaction))
            except Refusal:  # a later change depends on it, which an erasure had made final
                break
            for key, _kind, body, *_ in orjson.loads(previous):
                assert (
                    await engine.store.read(guild, (), lambda s, k=key: s.before(k))
                ).body == body
            undone.add(interaction)
    assert len(undone) >= 40


@pytest.mark.parametrize(("name", "named_in"), [("Rook", 59), ("Hollis", 129), ("Vesna", 171)])
async def test_erasing_takes_a_name_out_of_the_first_releases_entries(upgraded, name, named_in):
    """Those that changed the character go whole, and those that only name it stay."""
    engine = await upgraded(FIRST)
    ((guild, table_id, owner),) = as_released(
        FIRST,
        "SELECT guild, table_id, owner FROM documents JOIN journal USING (guild, table_id)"
        f" WHERE name = '{name.lower()}' AND number = {named_in}",
    )
    held = as_released(FIRST, f"SELECT key, body ->> 'name' FROM documents WHERE owner = {owner}")
    keys, names = [key for key, _ in held], [each for key, each in held if each and ":" not in key]
    owners = "(SELECT group_concat(value ->> 3) FROM json_each(previous))"
    entries = as_released(
        FIRST, f"SELECT number, public || hidden, actor, subjects, {owners} FROM journal"
    )
    spared = {
        e[0]: e[1] for e in entries if e[1] and not any(str(x) in str(e) for x in [owner, *keys])
    }

    erase = Erase(scope="me", asker=owner, asked_at=int(engine.clock()))
    await engine.run(Caller(next(_interactions), guild, table_id, owner), erase)
    while steps := [
        due
        for due in await engine.store.read(guild, (), lambda s: expiry.due_timers(s, 2**40))
        if "erase" in due.key
    ]:
        await engine.fire(*steps[0])
    rows = await sql(engine.store.url, "SELECT number, public || hidden FROM journal")
    left = {number: shown(text) for number, text in rows if text}
    assert left.keys() == spared.keys()
    assert name in spared[named_in]
    here = {n for (n,) in as_released(FIRST, f"SELECT number FROM journal WHERE guild = {guild}")}
    for number, text in spared.items():
        if number in here and any(each in text for each in names):
            assert not any(each in left[number] for each in names)
        else:
            assert left[number] == text


async def test_a_request_from_the_first_release_is_in_the_gms_todo(upgraded):
    engine = await upgraded(FIRST)
    ((guild, table_id),) = as_released(
        FIRST, "SELECT guild, body ->> 'table_id' FROM documents WHERE kind = 'request'"
    )

    async def run(action):
        gm = Caller(next(_interactions), guild, table_id, 1, manages_channel=True)
        return (await engine.run(gm, action)).messages[0].content

    listed = await run(ShowTodo())
    assert "Casimir offers 3 Daring-Do" in listed.text
    assert ago(0) not in listed.text
    [answer] = [each for each in listed.every_control() if "Answer" in each.label]
    await run((await run(answer.action)).every_control()[1].action)
    assert "Casimir offers" not in (await run(ShowTodo())).text


NO_GM = """UPDATE documents SET body = json_set(body, '$.gms', json('[]')) WHERE kind = 'table';"""
BY_ERASURE = """
UPDATE documents SET revision = revision + 1 WHERE kind = 'table';
UPDATE journal SET previous = NULL WHERE previous LIKE '%table:%';
"""
NEVER = r"""UPDATE journal SET previous = replace(previous, 'gms\":[', 'gms\":[],\"x\":[');"""


@pytest.mark.parametrize(("how", "had_gm"), [("", True), (BY_ERASURE, True), (NEVER, False)])
async def test_a_table_that_lost_its_gm_before_the_upgrade_must_be_taken(upgraded, how, had_gm):
    engine = await upgraded(FIRST, NO_GM + how)
    tables = "SELECT guild, table_id FROM documents WHERE kind = 'table' ORDER BY guild"
    manager = Caller(0, *as_released(FIRST, tables)[0], user=1, manages_channel=True)
    assert await engine.look(manager, lambda context: context.is_gm) != had_gm
