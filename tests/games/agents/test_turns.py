"""A turn on a phone: few rows, few messages, and nothing spent on a guess."""

from tests.support.agents import agent, encounter, goons, order, two_against_two


async def test_a_second_attack_is_marked_and_one_tap_ends_the_turn(world):
    await two_against_two(world)
    world.dice.will_show(1, 1, 1)
    assert "already" not in await world.ann.does("agent attack", target="Goon 1")
    second = await world.ann.does("agent attack", target="Goon 1")
    assert "Wren has already attacked this round" in second
    await world.ann.tap(second, "End turn")
    assert (await order(world)).up == (1, "Rook")
    for _ in range(3):
        await world.gm.does("encounter next")
    assert "already" not in await world.ann.does("agent attack", target="Goon 1")


async def test_an_attack_in_an_encounter_asks_for_its_target_first(world):
    await two_against_two(world)
    asked = await world.ann.does("agent attack", ability="Speed", modifier=3)
    assert not (await world.sheet("Wren")).round.used
    world.dice.will_show(10, 1)
    await world.ann.pick(asked, "Choose a target", "Goon 2")
    assert (await world.sheet("Goon 2")).hp == 3


async def test_attack_with_no_foe_lists_no_ally_and_says_how_one_comes(world):
    made = await agent(world.ann, "Wren", "Transformed", "Speed")
    await agent(world.bob, "Rook", "Trained", "Combat")
    asked = await world.ann.tap(made, "Attack")
    assert "/agent foe" in asked
    assert "Choose a target" not in asked.labels


async def test_stances_are_behind_more(world):
    await agent(world.bob, "Rook", "Trained", "Combat")
    await goons(world.gm)
    more = await world.bob.tap((await encounter(world.gm)).also[0], "More")
    await world.bob.tap(more, "Defensive")
    assert (await world.sheet("Rook")).stance == "Defensive"
    assert "Normal" in world.history(world.bob)[-2].labels


async def test_all_attack_that_beats_the_party_says_so_in_one_new_message(world):
    await agent(world.ann, "Wren", "Transformed", "Speed", hp=1)
    await goons(world.gm)
    turn = (await encounter(world.gm, agents=1, foes=6)).also[0]
    before = len(world.history())
    world.dice.will_show(20, 1)
    await world.gm.pick(turn, "All attack", "Wren")
    [called] = world.history()[before:]
    assert "1 of 1 hit" in turn
    assert "Wren is unconscious\nNone of the party is left standing" in called
    assert "End encounter" in called.labels


async def test_a_medic_helps_an_ally(world):
    await agent(world.ann, "Vale", "Trained", "Medicine")
    await agent(world.bob, "Rook", "Trained", "Combat")
    await goons(world.gm)
    await encounter(world.gm)
    asked = await world.ann.does("agent use", ability="Medicine", target="Rook")
    assert asked.labels == ["Their next roll", "Something else"]
    await world.ann.tap(asked, "Their next roll")
    assert [(each.on, each.amount) for each in (await world.sheet("Rook")).effects] == [
        ("next roll", 2)
    ]


async def test_a_power_needs_ranged_to_help_a_missile(world):
    await agent(world.ann, "Ox", "Transformed", "Strength")
    await world.ann.fails("agent attack", ability="Strength", missile=True, because="Ranged")


async def test_swimming_is_half_of_boosted_ground_speed(world):
    await agent(world.ann, "Wren", "Transformed", "Speed")
    assert "Move 20 · Swim 10" in await world.ann.does("agent use", ability="Speed", on="movement")


async def test_the_one_agent_with_the_ability_uses_it(world):
    await agent(world.ann, "Vale", "Trained", "Medicine")
    await agent(world.ann, "Wren", "Transformed", "Speed")
    world.dice.will_show(20)
    elsewhere = world.ann.at(world.new_channel())
    assert "Vale succeeds" in await elsewhere.does("agent save", ability="Medicine")
