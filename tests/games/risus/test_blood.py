from tests.support.risus import blood, dice_left


async def test_boost_a_punch_lose_a_die_and_heal_it(table):
    """The example in the vampire post: a cliché of 4, with 3 Blood Dice."""
    await table.ann.does("fight start", foe="Porter")
    await table.ann.does("blood spend")
    assert await blood(table, "Vesna") == 2
    table.dice.will_show(4, 4, 4, 4, 4, 1, 1, 1)
    punch = await table.ann.does("fight attack", target="Porter")
    assert "Faded Opera Diva, 5 dice (4 + blood)" in punch
    assert await dice_left(table, "Vesna", "Diva") == 4

    waiting = await table.gm.tap(punch, "Porter hits back")
    table.dice.will_show(6, 6, 1, 1, 1, 1)
    await table.ann.tap(waiting, "Faded Opera Diva")
    assert await dice_left(table, "Vesna", "Diva") == 3

    choice = await table.ann.does("blood spend")
    assert choice.labels == ["Boost next roll", "Heal Faded Opera Diva (3)"]
    healed = await table.ann.tap(choice, "Heal")
    assert not healed.private
    assert await dice_left(table, "Vesna", "Diva") == 4
    assert await blood(table, "Vesna") == 1
    assert "frenzy" not in healed
    assert not choice.labels
    await table.ann.fails("blood spend", use="heal", because="nothing to heal")
    assert "1/4" in await table.bob.does("blood show", character="Vesna")


async def test_a_held_boost_is_paid_for_once(table):
    await table.ann.does("blood spend")
    await table.ann.fails("blood spend", because="already waiting")
    rolled = await table.ann.does("risus roll", cliche="Fence", blood=True)
    assert "4 dice (3 + blood)" in rolled
    assert await blood(table) == 2
    assert "3 dice" in await table.ann.does("risus roll", cliche="Fence")


async def test_frenzy_waits_for_the_roll_and_ends_with_feeding(table):
    for _ in range(2):
        await table.ann.does("risus roll", cliche="Fence", blood=True)
    await table.ann.tap(await table.ann.does("blood show"), "last Blood Die")
    assert not (await table.sheet("Vesna")).in_frenzy
    rolled = await table.ann.does("risus roll", cliche="Fence")
    assert (await table.sheet("Vesna")).in_frenzy
    await table.ann.fails("blood spend", because="Feed first")
    await table.ann.tap(rolled, "Feed")
    assert await blood(table, "Vesna") == 1
    assert not (await table.sheet("Vesna")).in_frenzy


async def test_an_older_button_does_not_take_the_last_die_unasked(table):
    sheet = await table.ann.does("sheet")
    for _ in range(2):
        await table.ann.does("risus roll", cliche="Fence", blood=True)
    warning = await table.ann.tap(sheet, "Boost")
    assert warning.private
    await table.ann.tap(warning, "last Blood Die")
    assert await blood(table, "Vesna") == 0


async def test_healing_asks_which_cliche_only_when_several_are_hurt(table):
    await table.ann.does("risus roll", cliche="Fence", pump=2)
    await table.ann.does("blood spend", use="heal")
    assert await dice_left(table, "Vesna", "Fence") == 2
    await table.ann.does("risus roll", cliche="Cook", pump=1)
    assert len((await table.ann.does("blood spend", use="heal")).labels) == 2
    await table.ann.fails("blood spend", use="heal", cliche="Diva", because="all of its dice")
    await table.ann.does("blood spend", use="heal", cliche="cook")
    assert await dice_left(table, "Vesna", "Cook") == 1


async def test_feeding_needs_the_gm_in_a_fight_or_for_more_than_one_die(table):
    await table.ann.does("blood spend")
    assert "Waiting for the GM" in await table.ann.does("blood feed", amount=2)
    await table.ann.does("fight start", foe="Porter")
    asked = await table.ann.does("blood feed")
    assert await blood(table) == 2
    await table.gm.pick(asked, "other terms", "Give 3")
    assert await blood(table, "Vesna") == 4
    await table.ann.fails("blood feed", because="cap of 4")


async def test_a_secret_vampires_blood_stays_secret(table):
    table.dice.will_show(1)
    await table.gm.does("risus npc", name="Prince", cliches="Elder (6)", clan="Ventrue")
    for command in ("blood show", "blood feed", "blood spend"):
        await table.ann.fails(command, character="Prince", because="Prince")
        answer = await table.gm.does(command, character="Prince")
        assert answer.private
        assert not answer.also


async def test_naming_a_cliche_means_healing_it(table):
    await table.ann.does("risus roll", cliche="Fence", pump=1)
    await table.ann.does("blood spend", cliche="Fence")
    assert (await dice_left(table, "Vesna", "Fence"), await blood(table)) == (3, 2)
    await table.ann.fails("blood spend", cliche="Fence", because="nothing to heal")


async def test_frenzy_is_named_on_each_roll_and_the_gm_chooses_its_victim(table):
    await table.gm.does("character edit", character="Vesna", field="blood", value="0")
    rolled = await table.ann.does("risus roll", cliche="Fence")
    assert "in frenzy" in rolled
    assert (await table.ann.tap(rolled, "victim")).refused_because("Only this table's GM")
    attack = await table.gm.pick(await table.gm.tap(rolled, "victim"), "Attack", "Brannock")
    assert "in frenzy" in await table.bob.tap(attack, "Brawler")
    await table.gm.does("blood feed", character="Vesna")
    assert (await table.gm.tap(rolled, "victim")).refused_because("no longer in frenzy")


async def test_a_mortal_who_is_given_a_clan_rolls_for_blood(world):
    await world.gm.does("risus create", name="Ida", cliches="Spy (4)")
    world.dice.will_show(2)
    await world.gm.does("character edit", field="clan", value="Brujah")
    assert await blood(world, "Ida") == 2
