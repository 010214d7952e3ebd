"""A whole one-shot, and the fights' dealings with the table's own commands."""

from tests.support.risus import blood, dice_left, rounds_fought
from tests.support.table import undo_roll


async def test_a_vampire_one_shot(world):
    gm, ann, bob, cat, dice = (
        world.member("host"),
        world.ann,
        world.bob,
        world.member("cat"),
        world.dice,
    )
    await ann.does("roll", dice="4dF")
    await world.gm.does("gm add", member=gm)

    dice.will_show(3, 4, 1)
    diva = "Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)"
    await ann.does("risus create", name="Vesna", cliches=diva, clan="Toreador")
    capped = await bob.does(
        "risus create", name="Brannock", cliches="Brawler 3; Rep 3; Poet 2; Cook 2", clan="Brujah"
    )
    assert "Blood ●●● 3/3" in capped
    elder = {"name": "Odile", "cliches": "Mapmaker: 5, Nurse: 2", "clan": "nosferatu"}
    await cat.fails("risus create", **elder, because="4 at most")
    await gm.tap(await cat.does("risus create", waive=True, **elder), "Approve")
    await gm.does("roster pin")
    assert "Blood ●○○○○ 1/5" in world.pins()[0]

    assert await ann.suggestions("risus roll", "cliche", "fen") == ["Fence"]
    dice.will_show(5, 4, 2)
    assert "11 against 10: success" in await ann.does("risus roll", cliche="Fence", target=10)
    assert (await gm.does("risus npc", name="Hound", cliches="Sheriff's Hound (4)")).private

    dice.will_show(*[4] * 5, *[3] * 4)
    punch = await ann.does("fight attack", target="hound", blood=True)
    assert "5 dice (4 + blood)" in punch
    assert await blood(world, "Vesna") == 2
    [live] = punch.also

    waiting = await gm.tap(punch, "hits back")
    assert "Waiting for Vesna" in world.pins()[0]
    assert "Waiting for Vesna" in live
    dice.will_show(6, 6, 6, 1)
    await ann.tap(waiting, "Cook")
    await undo_roll(gm)  # the wrong cliché was tapped
    assert await dice_left(world, "Vesna", "Cook") == 1
    assert any("Vesna is defeated" in card for card in world.history())  # the old roll stays
    world.wait(5)
    dice.will_show(6, 6, 6, 1, 1, 1, 1)
    hurt = await ann.tap(waiting, "Faded Opera Diva")
    await ann.tap(hurt, "Heal")
    assert await dice_left(world, "Vesna", "Diva") == 4
    assert await blood(world, "Vesna") == 1
    await ann.fails("blood spend", use="heal", because="nothing to heal")

    await cat.tap(await cat.does("blood show"), "last Blood Die")
    dice.will_show(*[2] * 6, *[4] * 3)
    tie = await cat.does("fight attack", target="Hound")
    assert "tie at 12" in tie
    assert "Frenzy" in world.pins()[0]
    await gm.tap(await cat.tap(tie, "Feed"), "Approve")
    assert "Frenzy" not in world.pins()[0]

    await ann.tap(await bob.does("fight team"), "Join the team")
    dice.will_show(1, 1, 1, 1, 6, 6, 1, 5, 5, 5, 5)
    ganged = await bob.does("fight attack", target="Hound", pump=1)
    assert "Vesna's team beats Hound, 16 to 15" in ganged
    assert await dice_left(world, "Brannock", "Brawler") == 2

    dice.will_show(6, 6, 1, 1)
    end = await cat.does("fight attack", target="Hound", cliche="Nurse", inappropriate=True)
    assert "Vesna, Odile and Brannock win the fight" in end
    await gm.tap(end, "restore")
    assert await dice_left(world, "Brannock", "Brawler") == 3
    assert "Brawler 3/3" in world.pins()[0]
    assert "rolls to advance" in await bob.does("risus advance")


async def test_the_gm_refreshes_everything_for_the_next_session(table):
    await table.bob.does("risus roll", cliche="Brawler", pump=1, lucky=True)
    table.dice.will_show(1, 1, 1, 1)
    await table.bob.does("risus advance")
    await table.gm.does("gm refresh", what="everything", character="Brannock")
    assert await dice_left(table, "Brannock", "Brawler") == 3
    assert await blood(table, "Brannock") == 1
    assert (await table.sheet("Brannock")).lucky_shots == 3
    await table.bob.does("risus roll", cliche="Poet")
    await table.bob.does("risus advance")


async def test_the_gm_asks_for_a_cliche(table):
    asked = await table.gm.does("gm ask", roll="Fence", character="Vesna", target=10)
    assert "against 10" in await table.ann.tap(asked, "Roll")


async def test_by_house_rule_blood_rescues_a_cliche_at_zero(table):
    await table.gm.does("gm houserule", rule="risus.heal_at_zero", value="on")
    for label, outcome in [("Heal Vesna", "back on their feet"), ("Yield", "Porter wins")]:
        table.dice.will_show(1, 6, 6, 6)
        down = await table.ann.does("fight attack", target="Porter", cliche="Cook")
        assert "must heal or yield" in down
        assert outcome in await table.ann.tap(down, label)


async def test_a_character_taken_from_the_table_leaves_the_fight_in_working_order(table):
    await table.bob.does("fight start", foe="Porter")
    waiting = await table.gm.does("fight attack", target="Vesna")
    await table.gm.does("roster remove", character="Vesna")
    assert (await table.ann.tap(waiting, "Fence")).refused_because("has no seat")
    await table.bob.does("fight attack", target="Porter")
    assert await rounds_fought(table) == 1
    await table.gm.does("character retire", character="Porter")
    await table.bob.fails("fight show", because="No fight is on")
    await table.bob.at(table.new_channel()).does("character use", character="Brannock")


async def test_a_revealed_npc_shows_its_dice_and_the_odds(table):
    await table.gm.does("character reveal", character="Porter")
    table.dice.will_show(*[3] * 4, *[4] * 3)
    result = await table.ann.does("fight attack", target="Porter")
    assert "Doorman, 3 dice" in result
    assert "at 4 dice to 3: 87.4%" in result  # Porter can fall back on Birdwatcher


async def test_a_player_who_erases_their_data_leaves_the_fight_in_working_order(table):
    await table.ann.tap(await table.bob.does("fight team"), "Join the team")
    await table.gm.does("fight attack", target="Vesna")
    await table.ann.tap(await table.ann.does("data forget"), "Erase for good")
    result = await table.bob.does("fight defend")
    assert await rounds_fought(table) == 1
    assert "Vesna" not in result
    assert "Vesna" not in await table.bob.does("fight show")


async def test_a_newcomer_can_look_up_their_discipline(world):
    assert "Nosferatu" in await world.ann.does("rules", topic="Obfuscate")


async def test_a_new_night_offers_new_blood(table):
    night = await table.gm.does("time", **{"pass": "next night"})
    table.dice.will_show(1, 2)
    await table.gm.tap(night, "Blood Dice")
    assert (await blood(table), await blood(table, "Brannock")) == (1, 2)


async def test_a_new_foes_card_offers_a_forecast(table):
    made = await table.gm.does("risus npc", name="Rat", cliches="Rodent (1)")
    forecast = await table.gm.tap(made, "Forecast")
    assert "Vesna and Brannock against Rat" in forecast
    assert forecast.private
