import json
from pathlib import Path

import pytest

from bot.app import file_schema
from bot.engine.play.games import games
from bot.features.characters.actions import ImportCharacter
from tests.support.table import (
    SECRET_WORD,
    attached,
    directly,
    seat_samples,
    secret_npc,
    vampire,
    whole_database,
)

SCHEMA = Path(__file__).parents[3] / "docs" / "character.schema.json"


async def exported(person, **which):
    answer = await person.does("character export", **which)
    assert answer.private
    return attached(person.world, answer)


def test_the_published_schema_is_current():
    how = "A sheet changed. Run: make docs"
    assert json.loads(SCHEMA.read_bytes()) == file_schema.schema(), how


async def test_every_games_samples_round_trip_exactly(world):
    await seat_samples(world)
    abroad = world.new_channel(server=world.env.create_guild(owner=world.gm.actor.user))
    gm, seen = world.gm.at(abroad), set()
    for name in await world.gm.suggestions("character export", "character"):
        file = await exported(world.gm, character=name)
        await gm.does("character import", file=("c.json", file))
        assert await exported(gm, character=name) == file
        seen.add(json.loads(file)["game"])
    assert seen == set(games())


RESAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "tabs": lambda text: f"\n\n{text.replace('  ', chr(9))}\n".encode(),
    "one line, escaped and sorted": lambda text: json.dumps(
        json.loads(text), sort_keys=True
    ).encode(),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
async def test_a_file_saved_by_an_editor_loads_the_same(world, resave):
    await vampire(world.ann, "Zoë O’Hara")
    await world.ann.submit(await world.ann.does("character note"), text="Two\nlines")
    file = await exported(world.ann)
    imported = await world.bob.does("character import", file=("c.txt", resave(file.decode())))
    assert not imported.private
    assert await exported(world.bob) == file


ILLEGAL = [
    (b'"blood": 3', b'"blood": 9', "highest cliché"),
    (b'"blood": 3', b'"blood": "lots"', "sheet › blood: it must be a valid integer"),
    (b'"blood": 3', b'"blod": 3', "sheet › blod: there is no such field"),
    (b'"blood": 3', b'"blood": 3, "blood": 1', "“blood” twice"),
    (b'"blood": 3', b'"blood": 3,', "line "),
    (b'"blood": 3', b'"\\ud800\\u0001": 3', "cannot be imported"),
    (b'"full": 3', b'"full": 0', "cliches › item 2 › full"),
    (b'"version": 2', b'"version": 3', "newer Derring"),
    (b'"sheet_version": ', b'"sheet_version": 9', "newer Derring"),
    (b'"game": "risus"', b'"game": "chess"', "game: it must be"),
    (b'"name": "Vesna"', b'"name": " "', "blank"),
    (b'"name": "Vesna"', b'"name": "Zo\xeb"', "UTF-8"),
    (b'"npc": false', b'"npc": true', "Only this table's GM"),
    (b'"npc": false', b'"owner": 1', "owner: there is no such field"),
]


async def test_an_illegal_file_gets_the_field_and_the_reason_and_changes_nothing(world):
    await vampire(world.ann)
    file = await exported(world.ann)
    for old, new, reason in ILLEGAL:
        assert old in file
        spoiled = ("c.json", file.replace(old, new))
        await world.bob.fails("character import", file=spoiled, because=reason)
    for junk in (b"", b"[]", b"\x89PNG\r\n", b"[" * 100_000, b"9" * 9000, b'{"format": []}'):
        await world.bob.fails("character import", file=("c.json", junk), because="That ")
    await world.bob.fails("character import", file=("c.json", file + b" " * 2**20), because="1 MB")
    assert str(world.bob.id) not in await whole_database(world)


async def test_an_import_never_replaces_a_character(world):
    await vampire(world.ann)
    file = ("c.json", await exported(world.ann))
    await world.ann.does("blood feed")
    await world.ann.fails("character import", file=file, because="name option")
    await world.ann.does("character import", file=file, name="Twin")
    assert (await world.sheet("Vesna")).blood == 4
    assert (await world.sheet("Twin")).blood == 3


async def test_an_imported_npc_stays_secret(world):
    await secret_npc(world.gm)
    file = ("c.json", await exported(world.gm, character="Stranger"))
    assert (await world.gm.does("character import", file=file, name="Twin")).private
    assert SECRET_WORD not in await world.ann.does("roster show")


async def test_a_file_and_a_waiting_import_go_through_the_sheets_upgrades(world, monkeypatch):
    def renamed(body, _table_id):
        body["sheet"]["blood"] = body["sheet"].pop("vitae")
        return body

    shape = games()["risus"].sheet_type.shape
    monkeypatch.setitem(shape.__dict__, "upgrades", [*shape.upgrades, renamed])
    sheet = {"cliches": [{"name": "Fence", "full": 3, "dice": 3}], "clan": "Brujah", "vitae": 2}
    about = {"format": "derring-character", "version": 1, "game": "risus", "name": "Filed"}
    file = json.dumps(about | {"sheet": sheet}).encode()
    await world.gm.does("character import", file=("c.json", file))
    waiting = ImportCharacter(
        game="risus", name="Asked", note="", sheet=json.dumps(sheet), npc=False
    )
    await directly(world.gm, waiting, as_gm=True)
    assert [hero.sheet.blood for hero in await world.characters()] == [2, 2]
    broken = ("c.json", file.replace(b"vitae", b"juice"))
    await world.ann.fails("character import", file=broken, because="juice: there is no such field")
