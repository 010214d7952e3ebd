"""Fudge under the table's own commands."""

from rules.ladder import Level


async def test_the_numeric_house_rule(party, throw, last_roll):
    gm, ann, bob = party
    await gm.does("gm houserule", rule="fudge.aid", value="numeric")
    throw("0000", "0000", "0000")
    assert "Wren has +1" in await bob.does("fudge aid", target="Wren", approach="Careful")
    await gm.does("fudge aid", target="Wren", approach="Forceful", character="Ogre", hinder=True)
    rolled = await ann.does("fudge roll", approach="Quick")
    assert "+1 from Hollis's aid\n−2 from Ogre's hindrance" in rolled
    assert (await last_roll("Wren")).result is Level.GOOD
    assert "Full 38.3%" in rolled


async def test_ratings_are_edited_in_words_and_points_only_by_the_gm(world, party):
    gm, ann, _bob = party
    await gm.does("character edit", character="Wren", field="clever", value="superb")
    await ann.does("character edit", field="scale", value="Poor")
    await ann.fails("character edit", field="quick", value="Legendary", because="Legendary")
    await ann.fails("character edit", field="fudge points", value="5", because="GM can change")
    sheet = await world.sheet("Wren")
    assert (sheet.clever, sheet.scale, sheet.fudge_points) == (Level.SUPERB, Level.POOR, 0)


async def test_the_last_roll_is_not_offered_for_editing(party):
    ann = party[1]
    await ann.does("fudge roll", approach="Quick")
    offered = await ann.suggestions("character edit", "field")
    assert "quick" in offered
    assert not any("last roll" in field for field in offered)
    await ann.does("character edit", field="clever", value="Good")


async def test_the_rules_come_from_the_games_own_tables(world):
    assert "Partial success: Good or Fair" in await world.ann.does("rules", topic="Fudge ladder")
    assert "Great Flashy" in await world.ann.does("rules", topic="Charismatic")
    assert (await world.ann.does("rules", topic="defy danger")).text.startswith("Focus")
