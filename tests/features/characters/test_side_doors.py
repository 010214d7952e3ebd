"""Nothing that a GM grants is gained by a file, another table or an edit."""

import json

import pytest

from bot.engine.play.games import games
from tests.support.items import items_of
from tests.support.table import attached, quick_start, vampire


@pytest.fixture
async def hers(world):
    """Ann, at a table that she runs."""
    ann = world.ann.at(world.new_channel())
    await world.gm.at(ann.channel).does("gm add", member=ann)
    return ann


async def agent(world):
    await quick_start(world.ann, "agents")
    [hero] = await world.characters()
    return hero.plain_name


async def seat_of(world, name="Vesna"):
    return (await world.character(name)).table_id


async def test_xp_from_another_table_waits_for_the_home_gm(world, hers):
    name = await agent(world)
    await hers.does("character use", character=name)
    await hers.does("character edit", field="xp", value="900")
    asked = await world.ann.does("character use", character=name)
    assert "xp: 0 → 900" in asked
    assert await seat_of(world, name) == hers.channel.id
    assert (await world.ann.tap(asked, "Approve")).refused_because("Only the GM can answer")
    await world.gm.tap(asked, "Approve")
    assert await seat_of(world, name) == world.channel.id


async def test_leave_is_given_only_for_what_the_gm_was_shown(world, hers):
    name = await agent(world)
    await hers.does("character use", character=name)
    await hers.does("character edit", field="xp", value="10")
    asked = await world.ann.does("character use", character=name)
    await hers.does("character edit", field="xp", value="9000")
    assert (await world.gm.tap(asked, "Approve")).refused_because("changed since")
    assert await seat_of(world, name) == hers.channel.id


async def test_a_character_that_gained_nothing_comes_back_at_once(world, hers):
    await vampire(world.ann)
    await world.gm.does("item add", name="Loupe", bonus=1, character="Vesna")
    await hers.does("character use", character="Vesna")
    await world.ann.does("character use", character="Vesna")
    await world.ann.does("character retire")
    await world.ann.does("character restore")
    assert await seat_of(world) == world.channel.id


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("item add", {"name": "Crown", "bonus": 5}, "Crown (+5 to every roll)"),
        ("condition", {"name": "Cursed", "remove": True}, "rid of Cursed"),
        ("condition", {"name": "Mighty", "modifier": "3"}, "Mighty"),
        ("character edit", {"field": "Cook full", "value": "2"}, "1 → 2"),
    ],
)
async def test_retiring_abroad_and_restoring_at_home_hides_no_gain(
    world, hers, command, options, said
):
    await vampire(world.ann)
    await world.gm.does("condition", name="Cursed", modifier="-1", character="Vesna")
    await hers.does("character use", character="Vesna")
    await hers.does(command, **options)
    await hers.does("character retire")
    asked = await world.ann.does("character restore")
    assert said in asked
    assert await world.characters() == []
    await world.gm.tap(asked, "Approve")
    assert await seat_of(world) == world.channel.id


async def test_a_character_made_at_ones_own_table_waits_with_what_it_was_given(world, hers):
    await vampire(hers)
    await hers.does("item add", name="Crown", bonus=5)
    assert "Crown" in await world.ann.does("character use", character="Vesna")
    assert await seat_of(world) == hers.channel.id


async def test_a_file_with_items_or_an_advancement_roll_waits(world):
    await vampire(world.ann)
    await world.gm.does("item add", name="Crown", bonus=5, character="Vesna")
    await world.ann.does("risus roll", cliche="Fence", target=10)
    file = ("c.json", attached(world, await world.ann.does("character export")))
    asked = await world.ann.does("character import", file=file, name="Twin")
    assert "Crown" in asked
    assert "Fence" in asked
    assert len(await world.characters()) == 1
    await world.gm.tap(asked, "Approve")
    assert await items_of(world, "Twin") == await items_of(world)


async def test_an_edit_wins_no_advancement_roll_but_can_rename_what_is_due_one(world):
    await vampire(world.ann)
    await world.ann.fails(
        "character edit", field="Fence tested", value="yes", because="GM can change"
    )
    new = "name: Poet, full: 1, dice: 1, tested: yes"
    await world.ann.fails("character edit", field="cliches new", value=new, because="GM can change")
    await world.gm.does("character edit", field="Fence tested", value="yes", character="Vesna")
    await world.ann.does("character edit", field="Fence name", value="Dealer")
    assert (await world.sheet("Vesna")).cliche("Dealer").tested


async def test_a_foes_sheet_is_never_a_players(world):
    about = {"format": "derring-character", "version": 1, "game": "agents", "name": "Drone"}
    sheet = {"hit_dice": 9, "hp": 30, "max_hp": 30}
    file = ("c.json", json.dumps(about | {"sheet": sheet}).encode())
    await world.ann.fails("character import", file=file, because="foe's sheet")
    await world.gm.fails("character import", file=file, because="foe's sheet")
    await world.gm.does("character import", file=file, npc=True)
    await world.gm.fails("character give", member=world.ann, character="Drone", because="foe's")


async def test_under_the_house_rule_only_raising_waits(world):
    await vampire(world.ann)
    await world.gm.does("gm houserule", rule="raising edits", value="ask")
    await world.ann.does("character edit", field="blood", value="4")
    await world.ann.does("character edit", field="cliches Fence", value="full: 2, dice: 2")
    blessed = await world.ann.does("condition", name="Blessed", modifier="+1")
    asked = await world.ann.does("character edit", field="cook full", value="2")
    sheet = await world.sheet("Vesna")
    assert (sheet.blood, sheet.cliche("Fence").full, sheet.cliche("Cook").full) == (4, 2, 1)
    assert "Approve" in blessed.labels
    await world.gm.tap(asked, "Approve")
    assert (await world.sheet("Vesna")).cliche("Cook").full == 2


async def test_an_approved_edit_never_lands_on_something_renamed_since(world):
    await vampire(world.ann)
    await world.gm.does("gm houserule", rule="raising edits", value="ask")
    asked = await world.ann.does("character edit", field="cook full", value="2")
    await world.gm.does("character edit", field="Cook name", value="Cook Spy", character="Vesna")
    assert (await world.gm.tap(asked, "Approve")).refused_because("no longer open")
    assert (await world.sheet("Vesna")).cliche("Cook Spy").full == 1


@pytest.mark.parametrize("game", games())
async def test_a_new_character_moves_and_is_imported_without_waiting(world, game):
    await quick_start(world.ann, game)
    [hero], elsewhere = await world.characters(), world.ann.at(world.new_channel())
    file = ("c.json", attached(world, await world.ann.does("character export")))
    await elsewhere.does("character use", character=hero.plain_name)
    await elsewhere.does("character import", file=file, name="Twin")
    assert [each.table_id for each in await world.characters()] == [elsewhere.channel.id] * 2
