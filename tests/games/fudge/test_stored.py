"""What Fudge stores: the first release's shapes, and a damaged stunt book."""

import json

import pytest

from bot.engine.core.profile import RollOrigin
from bot.engine.core.sheets import parse
from rules.fudge.sheet import LastScale
from storage.documents import Document
from tests.support.databases import sql


def released(**sheet):
    body = {"name": "Wren", "game": "fudge", "sheet": {"role": "Fast", **sheet}}
    return parse(Document("key", "character", json.dumps(body)))


def test_an_old_sheet_keeps_its_last_roll_and_its_aid_but_no_other_name():
    where = {"id": 77, "hidden": True, "private_thread": 5}
    roll = {"total": 3, "against": 4, "rival": "Hollis", "other": "#h", **where}
    parsed = released(aided_by="Hollis", hindered_by=None, last_roll=roll)
    sheet = parsed.sheet()
    assert parsed.profile.last_roll == RollOrigin(interaction=77, hidden=True, private_thread=5)
    assert sheet.last_roll == LastScale(total=3, against=4, opposed=True, other="#h")
    assert (bool(sheet.aided_by), sheet.hindered_by, sheet.in_play) == (True, None, True)
    assert "Hollis" not in sheet.model_dump_json()


def test_an_old_sheet_that_never_rolled_is_not_yet_in_play():
    parsed = released(last_roll=None)
    assert (parsed.profile.last_roll, parsed.sheet().in_play) == (None, False)


@pytest.mark.parametrize("options", [{}, {"name": "Blur", "role": "Fast"}], ids=["read", "write"])
async def test_a_stunt_book_with_a_renamed_field_is_an_error_that_loses_nothing(world, options):
    await world.gm.does("fudge stunt", name="Dash", role="Fast", text="Cross a room")

    async def rename(old, new):
        renaming = "UPDATE documents SET body = replace(body, :old, :new) WHERE kind = :kind"
        await sql(world.url, renaming, old=old, new=new, kind="fudge-stunts")
        await world.restart()

    await rename('"stunts"', '"moves"')
    await world.gm.fails("fudge stunt", **options, because="kept as it is")
    await rename('"moves"', '"stunts"')
    assert "Cross a room" in await world.gm.does("fudge stunt", name="Dash")
