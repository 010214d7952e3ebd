"""Answering the GM's request for a roll."""

from tests.support.risus import blood, dice_left, fighter


async def test_typing_the_roll_answers_the_request_against_its_target(table):
    asked = await table.gm.does("gm ask", roll="Fence", character="Vesna", target=10)
    table.dice.will_show(4, 4, 4)
    rolled = await table.ann.does("risus roll", cliche="Fence")
    assert "12 against 10: success" in asked
    assert "Again" not in rolled.labels
    assert not asked.labels


async def test_blood_and_a_pump_can_be_added(table):
    asked = await table.gm.does("gm ask", roll="Fence", character="Vesna", target=10)
    adding = await table.ann.tap(asked, "Add to it")
    table.dice.will_show(*[2] * 5)
    await table.ann.pick(adding, adding.labels[0], "Add blood", "Pump by 1")
    assert "10 against 10: success" in asked
    assert (await blood(table), await dice_left(table, "Vesna", "Fence")) == (2, 2)


async def test_damage_comes_off_the_cliche_that_failed_and_can_defeat(table):
    await table.ann.does("fight start", foe="Porter")
    await table.bob.does("fight join")
    asked = await table.gm.does("gm ask", roll="Cab", character="Vesna", target=20, damage="2")
    rolled = await table.ann.tap(asked, "Roll")
    assert await dice_left(table, "Vesna", "Cab") == 0
    assert (await fighter(table, "Vesna")).state == "out"
    assert "Vesna is defeated" in rolled.also[0]
