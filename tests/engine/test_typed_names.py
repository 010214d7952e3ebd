"""Characters' names, as people really type them."""

import pytest


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800"])
async def test_a_name_that_cannot_be_seen_makes_no_character(world, name):
    await world.ann.fails("risus create", name=name, cliches="Poet (4)", because="blank")
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.ann.fails("character rename", name=name, because="blank")
    assert [each.plain_name for each in await world.characters()] == ["Wren"]


async def test_a_plain_keyboard_finds_any_latin_letter(world):
    for name in ("Bjørn", "Łukasz"):
        await world.ann.does("fudge create", name=name, role="Fast")
    assert "Bjørn" in await world.gm.does("sheet", character="bjorn")
    assert await world.gm.suggestions("sheet", "character", "luk") == ["Łukasz"]


async def test_only_a_gm_without_a_character_is_told_to_name_another(world):
    assert "As GM" in await world.gm.fails("sheet", because="You have no character")
    assert "GM" not in await world.ann.fails("sheet", because="You have no character")
