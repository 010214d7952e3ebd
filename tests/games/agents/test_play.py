from rules.agents.derived import armor_class
from tests.support.agents import agent, encounter, enhance, goons


async def test_an_attack_on_another_player_waits_for_their_leave(world):
    await agent(world.ann, "Wren", "Trained", "Combat")
    await agent(world.bob, "Rook", "Trained", "Law")
    world.dice.will_show(8, 2)
    request = await world.ann.does("agent attack", target="Rook", ability="Combat")
    assert (await world.ann.tap(request, "Accept")).refused_because("can answer that request")
    hit = await world.bob.tap(request, "Accept")
    assert (await world.sheet("Rook")).hp == 2
    assert "Chance to hit: 65.0%" in hit
    await world.ann.fails("agent attack", target="Wren", because="themselves")


async def test_a_burst_of_fire_meets_each_targets_own_defences(world):
    await agent(world.ann, "Cinder", "Transformed", "Element Control", detail="fire")
    await goons(world.gm, 2)
    await world.gm.does("agent foe", name="Imp", hd=1, plus=20, ability="Resistance (fire)")
    await world.gm.does("agent foe", name="Tank", hd=1, ac=25)
    await world.gm.does("character reveal", character="Imp")
    burst = {"ability": "fire", "target": "Imp", "others": "goons; tank"}
    await world.ann.fails("agent attack", **burst, because="Burst")
    await enhance(world.ann, "Cinder", "Burst")
    world.dice.will_show(10, 2)
    blast = await world.ann.does("agent attack", **burst)
    assert "hits 3 of 4" in blast
    assert "Imp: hit · AC 9 [10] · Resistance (fire) stops 4 · takes 2" in blast
    assert "Goon 2: hit · out of the fight" in blast
    assert "Tank: miss" in blast


async def test_affects_x_goes_through_one_protection(world):
    await agent(world.ann, "Drill", "Transformed", "Strength")
    which = await enhance(world.ann, "Drill", "Affects X")
    assert "Affects Toughness" in await world.ann.pick(which, "resistance", "Toughness")
    await goons(world.gm, ability="Toughness")
    world.dice.will_show(10, 2)
    assert "out of the fight" in await world.ann.does("agent attack", target="Goon")


async def test_affects_others_heals_an_ally_and_lends_them_the_bonus(world):
    await agent(world.ann, "Mercy", "Transformed", "Healing")
    await agent(world.bob, "Rook", "Trained", "Law")
    await world.bob.does("agent damage", amount=6)
    helping = {"ability": "Healing", "target": "Rook"}
    await world.ann.fails("agent use", **helping, on="half heal", because="Affects Others")
    await enhance(world.ann, "Mercy", "Affects Others")
    await encounter(world.gm)
    menu = await world.ann.does("agent use", ability="Healing")
    await world.ann.tap(await world.ann.pick(menu, "Use it for an ally", "Rook"), "(once)")
    assert (await world.sheet("Rook")).hp == 4
    await world.ann.fails("agent use", **helping, on="half heal", because="used this round")
    await world.ann.does("agent use", **helping, on="next roll")
    assert "Ally's Healing +4" in await world.bob.does("agent save")
    assert "Healing" not in await world.bob.does("agent save")

    await world.gm.does("encounter end")
    offer = await world.ann.does("agent use", **helping)
    await world.bob.tap(offer, "Accept")
    assert (await world.sheet("Rook")).hp == 6


async def test_outside_an_encounter_each_roll_is_a_new_round(world):
    await agent(world.ann, "Wren", "Transformed", "Flight")
    first = await world.ann.does("agent check", attribute="Dexterity", effort=True, target=20)
    assert "against 20" in first
    assert "Flight +4 · Tired −1" in await world.ann.tap(first, "Again")
    assert "Fly 20" in await world.ann.does("agent use", ability="Flight", on="movement")
    assert "Fly 16" in await world.ann.does("sheet")
    assert "no longer tired" in await world.gm.does("gm refresh", what="Extra Effort")


async def test_house_rules_change_play(world):
    rules = {"check": "roll_under", "double_dip": "off", "death": "zero", "hp_method": "add"}
    for rule, value in (rules | {"specialty_increase": "2"}).items():
        await world.gm.does("gm houserule", rule=f"agents.{rule}", value=value)
    await agent(world.ann, "Ox", "Transformed", "Strength")
    await agent(world.bob, "Rook", "Trained", "Law")
    world.dice.will_show(14)
    checked = await world.ann.does("agent check", attribute="Strength", ability="Strength")
    assert "succeeds: 14 against 14" in checked
    assert "70.0%" in checked
    await world.ann.does("agent damage", amount=6)
    assert (await world.sheet("Ox")).dead
    await world.gm.does("agent xp", amount=1500)
    assert (await world.sheet("Ox")).xp == 0
    world.dice.will_show(2)
    gained = await world.bob.does("agent levelup")
    assert (await world.sheet("Rook")).max_hp == 8
    await world.bob.pick(gained, "Increase", "Law")
    assert (await world.sheet("Rook")).bonus_of("Law") == 4
    await world.gm.fails("agent xp", amount=-1, because="needs 1,500 XP")


async def test_the_gm_asks_for_a_save_and_gear_sets_ac(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    request = await world.gm.does("gm ask", roll="sav")
    assert "Saving throw" in await world.ann.tap(request, "Roll")
    await world.ann.does("agent gear", armor=4)
    assert armor_class(await world.sheet("Wren")) == 14
    await world.ann.fails("agent weakness", because="Only Artificial")


async def test_a_melee_power_is_not_offered_at_range(world):
    sheet = await agent(world.ann, "Wren", "Transformed", "Telekinesis")
    menu = await world.ann.pick(sheet, "Use an ability", "Telekinesis")
    assert "At range instead" not in (await world.ann.tap(menu, "Attack")).labels
    assert "At range instead" in (await world.ann.tap(sheet, "Attack")).labels


async def test_a_request_for_a_burst_keeps_to_those_who_were_named(world):
    await agent(world.ann, "Cinder", "Transformed", "Strength")
    await enhance(world.ann, "Cinder", "Burst")
    await agent(world.bob, "Rook", "Trained", "Law")
    await goons(world.gm, 2)
    request = await world.ann.does("agent attack", ability="Strength", others="Rook, goons")
    await world.bob.does("character rename", name="Raven")
    await goons(world.gm, 2)
    assert " of 3\n" in await world.bob.tap(request, "Accept")
