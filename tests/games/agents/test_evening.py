"""A whole evening, from three new agents to a level-up and an export."""

from tests.support.agents import agent, encounter, goons


async def test_an_evening_with_a_level_up(world):
    gm, ann, bob, cy, dice = world.gm, world.ann, world.bob, world.member("cy"), world.dice
    await gm.does("roster pin")

    dice.will_show(*[4] * 18, 6, 6)
    draft = await ann.does("agent create", name="Zephyr")
    assert "Move 16" in await ann.pick(draft, "new power", "Speed")
    sheet = await agent(bob, "Rook", "Trained", "Combat")
    bulwark = await agent(cy, "Bulwark", "Artificial", "Toughness", weakness="Magnets")
    assert "stops 2 of any damage" in bulwark

    dice.will_show(13)
    checked = await bob.pick(sheet, "Check", "Wisdom")
    assert "Rook fails: 13 against 14" in checked
    assert "35.0%" in checked

    await goons(gm, 2, ac=12)
    live = await encounter(gm, agents=2, foes=5)
    assert "Round 1: Goon 1 is up" in live.also[0]
    quick = await ann.pick(await ann.tap(live, "Boost initiative"), "ability", "Speed")
    assert "d6: 2 · Speed +4 = 6" in quick
    assert "Round 1: Zephyr is up" in quick.also[0]
    assert "▶ Zephyr" in live
    await ann.fails("agent attack", target="Goon 1", ability="Speed", because="used this round")
    await bob.does("agent stance", stance="Offensive")
    assert "Rook · 6/6 · AC 10 [9]" in live

    goon = await ann.tap(quick.also[0], "End turn")
    dice.will_show(9, 5)
    struck = await gm.pick(goon, "Attack", "Bulwark")
    assert "Goon 1 hits Bulwark" in struck
    assert "Toughness stops 2 · takes 3" in struck
    assert (await world.sheet("Bulwark")).hp == 4
    rook = await gm.tap(goon, "End the foes' turns")
    dice.will_show(9, 3)
    felled = await bob.does("agent attack", target="goon 1", ability="combat")
    assert "d20: 9 · Offensive +1 · Combat +2 = 12" in felled
    assert "d6: 3 · Offensive +1 · Combat +2 = 6 damage" in felled
    assert "Goon 1: out of the fight" in felled
    await bob.tap(felled, "End turn")

    await gm.does("agent weakness", character="Bulwark")
    dice.will_show(14)
    assert "Toughness +4 · Weakness −4 = 14" in await cy.does("agent save", ability="Toughness")
    await cy.does("agent damage", amount=71)
    assert (await world.sheet("Bulwark")).dead
    await cy.does("undo")
    assert (await world.sheet("Bulwark")).hp == 4

    await world.restart()
    zephyr = await cy.does("encounter next")
    assert "Round 2: Zephyr is up" in zephyr
    assert "That round is over" in await bob.tap(rook, "Saving throw")
    zephyr = await ann.tap(zephyr, "More")
    menu = await ann.tap(await ann.pick(zephyr, "Use an ability", "Speed"), "Extra Effort")
    dice.will_show(4, 1)
    last = await ann.pick(await ann.tap(menu, "Attack"), "target", "Goon 2")
    assert "Speed +4 · Extra Effort +4 = 12" in last
    assert "now tired" in last
    ended = await gm.tap(last.also[0], "End encounter")
    assert "no longer tired" in ended
    assert "Suggested XP: 30" in ended.also[0]
    assert "The encounter is over" in live

    awarded = await gm.does("agent xp", amount=3000)
    dice.will_show(5, 4)
    second = await bob.tap(awarded, "Level up Rook")
    for words in ("Save 14 → 13", "Attack +0 → +1", "HD 1d6 → 2d6", "Max HP 6 → 9"):
        assert words in second
    world.wait(3 * 86_400)
    await world.restart()
    assert "already done" in await bob.tap(awarded, "Level up Rook")
    assert "pick to make" in await bob.does("agent levelup")
    increased = await bob.pick(second, "Increase", "Combat")
    assert "Combat +2 → +3" in increased
    third = await bob.tap(increased, "Level up to 3")
    assert third.labels == ["A new specialty", "Increase a bonus by 1"]
    await bob.pick(third, "new specialty", "Stealth")
    await ann.does("agent levelup")
    assert "acted for" in await gm.does("agent levelup", character="Bulwark")
    await ann.fails("agent levelup", because="needs 4,000 XP")
    for words in ("9/9 · L3", "5/8 · L2", "8/8 · L2"):
        assert words in world.pins()[0]
    exported = await bob.does("character export")
    assert exported.message.attachments
