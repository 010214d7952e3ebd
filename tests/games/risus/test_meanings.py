"""What is taken to be meant when something is left out or pasted."""

from functools import partial

from tests.support.risus import dice_left


async def test_attack_never_defaults_to_an_ally(world):
    made = await world.ann.does("risus create", name="Vesna", cliches="Diva (4)")
    await world.bob.does("risus create", name="Brannock", cliches="Brawler (3)")
    plan = await world.ann.tap(made, "Attack")
    assert "/risus npc" in plan
    assert "Roll" not in plan.labels
    assert "attacks Brannock?" in await world.ann.pick(plan, "Target an ally", "Brannock")
    await world.gm.does("risus npc", name="Porter", cliches="Doorman (3)")
    assert "Porter" not in await world.ann.tap(made, "Attack")
    await world.gm.does("fight start", foe="Porter")
    assert "attacks Porter?" in await world.ann.tap(made, "Attack")


async def test_a_pump_is_behind_more_and_keeps_the_target(table):
    await table.gm.does("fight start", foe="Porter")
    plan = await table.ann.tap(await table.ann.does("sheet"), "Attack")
    plan = await table.ann.pick(await table.ann.tap(plan, "More"), "Pump", "Pump by 1")
    table.dice.will_show(*[6] * 5, *[1] * 3)
    await table.ann.tap(await table.ann.tap(plan, "Back"), "Roll")
    assert await dice_left(table, "Vesna", "Diva") == 3
    assert await dice_left(table, "Porter", "Doorman") == 2


async def test_the_one_character_with_the_cliche_rolls_it(table):
    await table.ann.does("risus create", name="Odile", cliches="Nurse (4)")
    table.dice.will_show(1, 2, 3)
    await table.ann.at(table.new_channel()).does("risus roll", cliche="fence")
    assert (await table.sheet("Vesna")).cliche("Fence").tested


async def test_several_npcs_are_numbered_and_each_rolls_its_blood(world):
    world.dice.will_show(1, 2, 3)
    made = await world.gm.does("risus npc", name="Thug", cliches="Thug (3)", clan="Brujah", count=3)
    assert {each.plain_name: each.sheet.blood for each in await world.characters()} == {
        "Thug 1": 1,
        "Thug 2": 2,
        "Thug 3": 3,
    }
    assert "Forecast" in made.labels
    assert not world.history()


async def test_the_card_says_what_was_left_out_of_a_paste(world):
    pasted = "Mara Quill Smuggler (4), Pilot (3) Tools of the Trade: rope"
    made = await world.ann.does("risus create", name="Mara Quill", cliches=pasted)
    mara = await world.character("Mara Quill")
    assert mara.sheet.cliche_names == ["Smuggler", "Pilot"]
    assert mara.profile.note == "Tools of the Trade: rope"
    assert "Read as a heading: “Mara Quill”" in made
    assert "Moved to the note" in made


async def test_a_cliche_that_may_hold_a_heading_is_pointed_out(world):
    made = await world.ann.does("risus create", name="Mara", cliches="THE CREW Smuggler (4)")
    assert "Read as one cliché: “THE CREW Smuggler”" in made
    await world.ann.submit(await world.ann.tap(made, "Correct"), cliches="Smuggler (4)")
    assert (await world.sheet("Mara")).cliche_names == ["Smuggler"]


async def test_blood_on_a_discipline_of_the_mind_needs_the_gms_leave(table):
    table.dice.will_show(*[1] * 11)
    roll = partial(table.bob.does, "risus roll", cliche="Brawler")
    assert "GM's leave" in await roll(discipline="Presence", blood=True)
    assert "leave" not in await roll(discipline="Potence", blood=True)
    assert "leave" not in await roll(discipline="Presence")
