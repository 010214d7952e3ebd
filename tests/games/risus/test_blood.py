async def test_boost_a_punch_lose_a_die_and_heal_it(table):
    """The example in the vampire post: a cliché of 4, with 3 Blood Dice."""
    await table.ann.does("fight start", foe="Porter")
    assert "Blood 3 → 2" in await table.ann.does("blood spend")
    table.dice.will_show(4, 4, 4, 4, 4, 1, 1, 1)
    punch = await table.ann.does("fight attack", target="Porter")
    assert "Faded Opera Diva, 5 dice (4 + blood)" in punch
    assert "4/4 Faded Opera Diva" in await table.ann.does("sheet")

    waiting = await table.gm.tap(punch, "Porter hits back")
    table.dice.will_show(6, 6, 1, 1, 1, 1)
    assert "Faded Opera Diva 4 → 3" in await table.ann.tap(waiting, "Faded Opera Diva")

    choice = await table.ann.does("blood spend")
    assert choice.labels == ["Boost next roll", "Heal Faded Opera Diva (3)"]
    healed = await table.ann.tap(choice, "Heal")
    assert not healed.private
    assert "Faded Opera Diva 3 → 4 · Blood 2 → 1" in healed
    assert "frenzy" not in healed
    assert (await table.ann.tap(choice, "Boost")).refused
    assert "nothing to heal" in await table.ann.fails("blood spend", use="heal")
    assert "1/4" in await table.bob.does("blood show", character="Vesna")


async def test_a_held_boost_is_paid_for_once(table):
    await table.ann.does("blood spend")
    await table.ann.fails("blood spend")
    rolled = await table.ann.does("risus roll", cliche="Fence", blood=True)
    assert "4 dice (3 + blood)" in rolled
    assert "→" not in rolled
    assert "3 dice" in await table.ann.does("risus roll", cliche="Fence")


async def test_frenzy_waits_for_the_roll_and_ends_with_feeding(table):
    for _ in range(2):
        await table.ann.does("risus roll", cliche="Fence", blood=True)
    boosted = await table.ann.tap(await table.ann.does("blood show"), "last Blood Die")
    assert "now in frenzy" not in boosted
    rolled = await table.ann.does("risus roll", cliche="Fence")
    assert "now in frenzy" in rolled
    assert "Feed first" in await table.ann.fails("blood spend")
    assert "Blood 0 → 1 · no longer in frenzy" in await table.ann.tap(rolled, "Feed")


async def test_an_older_button_does_not_take_the_last_die_unasked(table):
    sheet = await table.ann.does("sheet")
    for _ in range(2):
        await table.ann.does("risus roll", cliche="Fence", blood=True)
    warning = await table.ann.tap(sheet, "Boost")
    assert warning.private
    assert "Blood 1 → 0" in await table.ann.tap(warning, "last Blood Die")


async def test_healing_asks_which_cliche_only_when_several_are_hurt(table):
    await table.ann.does("risus roll", cliche="Fence", pump=2)
    assert "Fence 1 → 2" in await table.ann.does("blood spend", use="heal")
    await table.ann.does("risus roll", cliche="Cook", pump=1)
    assert len((await table.ann.does("blood spend", use="heal")).labels) == 2
    await table.ann.fails("blood spend", use="heal", cliche="Diva")
    assert "Cook 0 → 1" in await table.ann.does("blood spend", use="heal", cliche="cook")


async def test_feeding_needs_the_gm_in_a_fight_or_for_more_than_one_die(table):
    await table.ann.does("blood spend")
    assert "Waiting for the GM" in await table.ann.does("blood feed", amount=2)
    await table.ann.does("fight start", foe="Porter")
    asked = await table.ann.does("blood feed")
    assert "→" not in asked
    fed = await table.gm.pick(asked, "other terms", "Give 3")
    assert "Blood 2 → 4" in fed
    assert "cap of 4" in await table.ann.fails("blood feed")


async def test_a_secret_vampires_blood_stays_secret(table):
    table.dice.will_show(1)
    await table.gm.does("risus npc", name="Prince", cliches="Elder (6)", clan="Ventrue")
    for command in ("blood show", "blood feed", "blood spend"):
        await table.ann.fails(command, character="Prince")
        answer = await table.gm.does(command, character="Prince")
        assert answer.private
        assert not answer.also
