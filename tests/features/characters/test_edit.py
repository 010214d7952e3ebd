import pytest

from bot.features.characters import fields, values
from tests.support.table import (
    SECRET_DICE,
    SECRET_WORD,
    quick_start,
    seat_samples,
    secret_npc,
    set_blood,
    vampire,
)


async def test_an_edit_is_public_says_before_and_after_once_and_can_be_undone(world):
    await vampire(world.ann)
    edited = await set_blood(world.ann, 1)
    assert not edited.private
    assert "Vesna" in edited
    assert edited.text.count("3 → 1") == 1
    await world.ann.does("undo")
    assert (await world.sheet("Vesna")).blood == 3


async def test_an_edit_that_moves_no_tracked_stat_is_still_announced(world):
    await vampire(world.ann)
    edited = await world.ann.does("character edit", field="clan", value="brujah")
    assert "clan: Toreador → Brujah" in edited
    assert "Toreador → Brujah" in await world.bob.does("log")


@pytest.mark.parametrize(
    "field", ["cliches Fence dice", "clichés.fence.dice", " FENCE  DICE ", "dice/fence"]
)
async def test_a_field_is_found_as_people_type_it(world, field):
    await vampire(world.ann)
    assert "Fence 3 → 1" in await world.ann.does("character edit", field=field, value=" 1 ")


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("blood", "9", "highest cliché"),
        ("blood", "-1", "blood: it must be greater than or equal to 0"),
        ("blood", "two", "whole number"),
        ("blood", "9" * 400, "whole number"),
        ("clan", "Toreadr", "Did you mean Toreador?"),
        ("dice", "1", "could be"),
        ("blod", "1", "Did you mean blood?"),
        ("name", "Al", "character rename"),
        ("cliches", "Cook", "cliches new"),
        ("cliches new", "Poet", "by name"),
        ("cliches new", "name: Poet", "full: it is missing"),
        ("cliches new", "{name", "not valid"),
        ("cliches Fence name", "x" * 201, "200"),
    ],
)
async def test_an_illegal_edit_gets_its_reason(world, field, value, reason):
    await vampire(world.ann)
    await world.ann.fails("character edit", field=field, value=value, because=reason)
    assert (await world.sheet("Vesna")).blood == 3


async def test_items_are_added_changed_together_and_removed(world):
    await vampire(world.ann)
    new = "name: Poet, and proud; full: 2, dice: 2"
    assert "Poet" in await world.ann.does("character edit", field="cliches new", value=new)
    both = await world.ann.does("character edit", field="cliches Fence", value="full: 2, dice: 2")
    assert "cliches › Fence › full: 3 → 2" in both
    gone = await world.ann.does("character edit", field="cliches Cab Driver", value="remove")
    assert "Cab Driver" in gone
    cliches = {cliche.name: cliche.full for cliche in (await world.sheet("Vesna")).cliches}
    assert cliches == {"Faded Opera Diva": 4, "Fence": 2, "Cook": 1, "Poet, and proud": 2}


async def test_any_field_can_be_reached_by_tapping(world):
    await vampire(world.ann)
    top = await world.ann.does("character edit")
    assert top.private
    cliches = await world.ann.pick(top, "Choose a field", "cliches")
    fence = await world.ann.pick(cliches, "Choose a field", "Fence")
    dice = await world.ann.pick(fence, "Choose a field", "dice")
    form = await world.ann.tap(dice, "Type a value")
    edited = await world.ann.submit(form, value="2")
    assert not edited.private
    assert "Fence 3 → 2" in edited
    clans = await world.ann.does("character edit", field="clan")
    assert "Toreador → Gangrel" in await world.ann.pick(clans, "Choose a value", "Gangrel")


async def test_fields_and_values_are_suggested(world):
    await vampire(world.ann)
    assert "cliches Fence dice" in await world.ann.suggestions("character edit", "field", "fence")
    assert await world.ann.suggestions("character edit", "value", field="blood") == ["3"]
    assert "Brujah" in await world.ann.suggestions("character edit", "value", field="clan")


async def test_a_secret_npc_is_edited_in_private(world):
    await secret_npc(world.gm)
    field = f"cliches {SECRET_WORD} dice"
    edited = await world.gm.does("character edit", field=field, value="2", character="Stranger")
    assert edited.private
    assert f"{SECRET_DICE} → 2" in edited
    assert not edited.also
    assert SECRET_WORD not in await world.ann.does("log")


async def test_a_trait_that_the_sheet_lacks_can_be_added(world):
    await quick_start(world.ann, "sparks")
    await world.ann.does("character edit", field="backgrounds pet clank", value="2")
    await world.ann.does("character edit", field="backgrounds", value="PET CLANK: 3; airship: 1")
    [spark] = await world.characters()
    assert spark.sheet.backgrounds.items() >= {("Pet Clank", 3), ("Airship", 1)}
    await world.ann.fails(
        "character edit", field="abilities x", value="1", because="not an Ability"
    )


async def test_every_field_of_every_game_takes_back_the_value_that_it_shows(world):
    await seat_samples(world)
    for sheet in [hero.sheet for hero in await world.characters()]:
        for node in fields.root(sheet).below():
            assert fields.find(sheet, node.label).path == node.path
            if node.value is not None and not (node.kind.items and node.kind.is_group):
                assert values.changed(sheet, node, values.template(node)) == sheet, node.label


async def test_a_plus_sign_is_refused_where_it_could_mean_more(world):
    await vampire(world.ann, blood=1)
    await world.ann.fails("character edit", field="blood", value="+2", because="3 to add 2")
    await world.ann.does("character edit", field="blood", value="0")
    assert "0 → 2" in await world.ann.does("character edit", field="blood", value="+2")


async def test_a_nested_field_is_shown_as_a_path_that_can_be_typed_back(world):
    await vampire(world.ann)
    edited = await world.ann.does("character edit", field="fence dice", value="1")
    assert "is edited: cliches › Fence › dice" in edited
    await world.ann.does("character edit", field="cliches › Fence › dice", value="2")
    assert (await world.sheet("Vesna")).cliche("Fence").dice == 2
