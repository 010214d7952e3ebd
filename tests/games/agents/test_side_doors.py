"""What an agent may not do in a fight or when fallen, and what a player may not find out."""

from tests.support.agents import agent, encounter, enhance, goons, two_against_two


async def test_nobody_levels_up_in_an_encounter_even_by_stepping_out(world):
    await two_against_two(world)
    awarded = await world.gm.does("agent xp", amount=1500, character="Rook")
    assert (await world.bob.tap(awarded, "Level up")).refused_because("ended the encounter")
    assert "Level up" not in (await world.bob.does("sheet")).labels
    await world.bob.does("encounter remove")
    await world.bob.fails("agent levelup", because="ended the encounter")
    await world.gm.does("encounter end")
    await world.bob.does("agent levelup")
    assert (await world.sheet("Rook")).level == 2


async def test_a_pick_that_was_left_open_waits_for_the_end_of_the_encounter(world):
    await agent(world.bob, "Rook", "Trained", "Combat")
    await world.gm.does("agent xp", amount=1500)
    gained = await world.bob.does("agent levelup")
    await goons(world.gm)
    await encounter(world.gm)
    assert (await world.bob.pick(gained, "Increase", "Combat")).refused_because("ended the")
    assert (await world.sheet("Rook")).picks_made == 1


async def test_an_unconscious_agent_neither_levels_up_nor_changes_gear(world):
    await agent(world.bob, "Rook", "Trained", "Combat")
    await world.gm.does("agent xp", amount=1500)
    await world.bob.does("agent damage", amount=6)
    before = await world.sheet("Rook")
    await world.bob.fails("agent levelup", because="unconscious")
    await world.bob.fails("agent gear", armor=6, because="unconscious")
    assert await world.sheet("Rook") == before


async def test_healing_a_secret_npc_does_not_tell_whether_it_is_hurt(world):
    await agent(world.ann, "Mercy", "Transformed", "Healing")
    await enhance(world.ann, "Mercy", "Affects Others")
    await goons(world.gm)
    await world.gm.does("agent save", character="Goon")
    unhurt = await world.ann.does("agent use", ability="Healing", target="Goon")
    await world.gm.does("agent damage", amount=1, character="Goon")
    hurt = await world.ann.does("agent use", ability="Healing", target="Goon")
    assert unhurt.text == hurt.text
    assert (await world.sheet("Goon")).hp == 6


async def test_an_offer_of_help_stays_the_one_that_was_made(world):
    """With no use named, Healing heals outside an encounter, and asks inside one."""
    await agent(world.ann, "Mercy", "Transformed", "Healing")
    await enhance(world.ann, "Mercy", "Affects Others")
    await agent(world.bob, "Rook", "Trained", "Combat")
    await world.bob.does("agent damage", amount=2)
    offered = await world.ann.does("agent use", ability="heal", target="Rook")
    await goons(world.gm)
    await world.gm.does("encounter start", agents="Mercy")
    await world.bob.tap(offered, "Accept")
    assert (await world.sheet("Rook")).hp == 6


async def test_a_new_agents_sheet_shows_what_its_own_control_changed(world):
    made = await agent(world.bob, "Rook", "Trained", "Combat")
    await world.bob.tap(made, "Defensive")
    assert "AC 8 [11]" in made
    assert "Normal" in made.labels


async def test_the_gms_private_sheet_shows_what_its_own_control_changed(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await agent(world.gm, "Villain", "Trained", "Combat", npc=True)
    world.dice.will_show(1, 6)
    turn = (await world.gm.does("encounter start", foes="Villain")).also[0]
    sheet = await world.gm.tap(turn, "Sheet")
    await world.gm.tap(sheet, "Defensive")
    assert sheet.private
    assert "AC 8 [11]" in sheet
