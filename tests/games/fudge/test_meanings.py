"""What is taken to be meant when something is left out or pasted."""

from rules.ladder import Level

FATE = "Careful +1, Clever +2, Flashy +1, Forceful +0, Quick +3, Sneaky +2"


async def ratings(world, name):
    return list((await world.sheet(name)).ratings.values())


async def test_an_opponent_uses_the_same_approach_unless_another_is_typed(party, throw, last_roll):
    _gm, ann, _bob = party
    for options, theirs in [
        ({"level": "Quick", "against_level": "Ogre"}, Level.GOOD),
        ({"level": "Quick", "opponent": "Ogre"}, Level.GOOD),
        ({"level": "Quick", "opponent": "Ogre", "against_level": "Sneaky"}, Level.MEDIOCRE),
        ({"opponent": "Ogre"}, Level.GREAT + 7),
    ]:
        throw("0000", "0000")
        await ann.does("scale contest", **options)
        assert (await last_roll("Wren")).against == theirs
    await ann.fails("scale contest", level="Quick", because="whom you oppose")


async def test_the_gap_counts_wounds(party, throw):
    _gm, ann, _bob = party
    await ann.does("fudge harm", amount=5)
    throw("0000", "0000")
    rolled = await ann.does("scale contest", level="Quick", against_level="Good")
    assert "Opponent starts 1 step higher" in rolled


async def test_a_fate_block_is_fitted_for_a_player_and_kept_whole_for_an_npc(world):
    made = await world.ann.does("fudge create", name="Wren", approaches=FATE)
    assert await ratings(world, "Wren") == [0, 1, 0, -1, 2, 0]
    assert "Changed to fit the starting spread: Sneaky" in made
    await world.gm.does("fudge create", name="Imp", approaches=FATE, npc=True)
    assert await ratings(world, "Imp") == [0, 1, 0, -1, 2, 1]


async def test_the_role_completes_what_was_pasted(world):
    made = await world.ann.does("fudge create", name="Wren", role="Fast", approaches="Great Clever")
    assert await ratings(world, "Wren") == [0, 2, 0, -1, 1, 0]
    assert "Picked for you: Forceful and Quick" in made


async def test_approaches_above_the_spread_wait_for_the_gm(world):
    await world.gm.does("fudge create", name="Imp", npc=True)
    asked = await world.ann.does("fudge create", name="Wren", approaches="Superb Quick, Clever")
    assert len(await world.characters()) == 1
    await world.gm.tap(asked, "Approve")
    assert await ratings(world, "Wren") == [0, 3, 0, 0, 3, 0]
