"""The workshop, and machines in play."""

import pytest

RIFLE = {"activation": 2, "difficulty": 6, "size": 3, "uses": "10", "haste": 2}


async def spark(person, name="Ottilie", dots="int 4, science 3, wits 3", **options):
    draft = await person.does("spark create", name=name, dots=dots, **options)
    return await person.tap(draft, "Done")


async def build(person, name="Rifle", effect="Forces 3", **dials):
    quote = await person.does("machine design", effect=effect, name=name, **dials)
    built = await person.tap(quote, "Build")
    assert not built.refused, built
    return built


async def points(person, **which):
    sheet = await person.does("sheet", **which)
    return int(sheet.text.split("Machine Pool ")[1].split()[1].split("/")[0])


async def test_an_evening_in_which_a_spark_builds_a_machine(world):
    ann, bob, gm, dice = world.ann, world.bob, world.gm, world.dice
    draft = await ann.does("spark create", name="Ottilie")
    assert "20 Spark Points" in draft
    draft = await ann.does("spark buy", dots="int 4, science 3, wits 5, stamina 2, charisma 3")
    assert "Machine Pool 36 · Daring-Do 12" in draft
    draft = await ann.tap(draft, "+1 Daring-Do")
    assert "19 Spark Points" in draft
    await ann.tap(draft, "Done")

    quote = await ann.does("machine design", effect="Forces 3", name="Lightning rifle")
    assert quote.private
    assert "Lightning rifle: 9 MP" in quote
    assert "Works 30.0% · botches 10.0%" in quote
    assert "Ends up broken 87.6%" in quote
    first = quote.message.id
    quote = await ann.pick(quote, "Dice", "2 dice")
    assert "Works 45.0% · botches 13.0%" in quote
    await world.restart()
    for dial, setting in [
        ("Difficulty", "Difficulty 6"),
        ("Size", "Size 3"),
        ("Uses", "10 uses"),
        ("Time", "build 12 hours"),
    ]:
        quote = await ann.pick(quote, dial, setting)
    assert quote.message.id == first
    assert "Lightning rifle: 17 MP" in quote
    assert "Works 65.0%" in quote
    itemised = [line.split()[0] for line in quote.text.splitlines() if line.startswith("+")]
    assert itemised == ["+9", "+1", "+2", "+1", "+2", "+2"]

    quote = await ann.pick(quote, "Change the Effect", "aggravated")
    assert "+15 · Forces 3 + Prime 2 (aggravated)" in quote
    assert "needs Spark 3" in quote
    assert "needs Spark 3" in await ann.tap(quote, "Build")
    quote = await ann.pick(quote, "Change the Effect", "Take out Prime")
    assert await points(ann) == 36

    shared = await ann.tap(quote, "Share")
    assert not shared.private
    assert "17 MP" in shared
    assert (await bob.tap(shared, "Build")).refused
    built = await ann.tap(shared, "Build (17 MP)")
    assert "Machine Pool 36 → 19" in built
    assert "Stability 3 · to hit 8 · to conceal 8" in built
    assert "already done" in await ann.tap(shared, "Build")
    assert "built this already" in await ann.tap(quote, "Build")

    dice.will_show(4, 3)
    fired = await ann.tap(built, "With 2 Daring-Do")
    for words in ("1 success", "difficulty 4", "4 lethal", "Daring-Do 13 → 11", "uses 10 → 9"):
        assert words in fired
    dice.will_show(1, 5)
    botched = await ann.tap(fired, "Use again")
    assert "rifle: botch" in botched
    assert "uses 9 → 4" in botched
    dice.will_show(2, 2, 3, 3, 7, 7, 9, 9)
    for _ in range(4):
        last = await ann.does("machine use", machine="light")
    assert "Run dry, with 5 failures in 10 uses" in last
    assert "run dry" in await ann.fails("machine use", machine="light")

    await spark(bob, "Casimir")
    asked = await bob.tap(last, "Repair")
    assert "Casimir asks to repair Ottilie's Lightning rifle" in asked
    assert (await ann.tap(asked, "Approve")).refused
    assert "uses 0 → 10" in await gm.tap(asked, "Approve")
    dice.will_show(1, 2, 1, 2)
    await ann.does("machine use", machine="light")
    broken = await ann.does("machine use", machine="light")
    assert "Broken: 6 failures in 10 uses" in broken
    assert "beyond repair" in await ann.fails("machine repair", machine="light")
    assert "Machine Pool 19 → 14" in await ann.tap(broken, "Rebuild (5 MP)")

    assert "Daring-Do 11 → 7" in await ann.does("daring raise", amount=2)
    assert "at difficulty 8" in await gm.does("spark roll", pool="5")
    assert "Daring-Do 7 → 3" in await ann.does("daring effect", spheres="Life 3 + Mind 1")
    assert "rare talent" in await ann.fails("daring effect", spheres="Life 4")
    offer = await ann.does("daring edit", cost=2, what="A hay cart is passing")
    lucky = await gm.pick(offer, "other terms", "3 Daring-Do")
    assert "A hay cart is passing" in lucky
    assert "Daring-Do 3 → 0" in lucky

    assert "Machine Pool 14 → 9" in await ann.does("machine duplicate", machine="light")
    assert "Machine Pool 36 → 19" in await bob.does("machine copy", machine="Lightning rifle")
    assert "Machine Pool 19 → 14" in await bob.does("machine duplicate", machine="light")


async def test_a_quote_needs_no_sheet_and_its_text_can_be_retyped(world):
    quote = await world.bob.does("machine design", effect="forces3, prime 2 ; MIND 1", size=10)
    assert "Galvanic engine: 21 MP" in quote
    assert "too big to conceal" in quote
    assert (await world.bob.tap(quote, "Build")).refused
    form = await world.bob.tap(quote, "Name and Effects")
    quote = await world.bob.submit(form, name=" Sun  thrower ", effect="Forces 2")
    assert "Sun thrower: 9 MP" in quote
    shared = await world.bob.tap(quote, "Share")
    await spark(world.ann)
    theirs = await world.ann.tap(shared, "Open in my workshop")
    assert theirs.private
    assert "Ottilie builds Sun thrower for 9 MP" in await world.ann.tap(theirs, "Build")


async def test_the_largest_design_fits_its_card_and_its_controls(world):
    spheres = [
        "Correspondence",
        "Entropy",
        "Forces",
        "Life",
        "Matter",
        "Mind",
        "Prime",
        "Spirit",
        "Time",
    ]
    effect = "; ".join([" + ".join(f"{sphere} 5" for sphere in spheres)] * 5)
    await spark(world.ann)
    quote = await world.ann.does("machine design", effect=effect, name="N" * 60, activation=20)
    quote = await world.ann.pick(quote, "Size", "Size 10")
    assert "1149 MP" in quote
    assert "in the file" not in quote
    assert all(len(o["value"]) <= 100 for c in quote.controls for o in c.get("options", []))


async def test_a_draft_can_be_quoted_but_cannot_build(world):
    await world.ann.does("spark create", name="Ottilie")
    quote = await world.ann.does("machine design", effect="Mind 1")
    assert "draft" in quote
    assert "draft" in await world.ann.tap(quote, "Build")


async def test_suggestions_are_ready_to_build_and_only_one_is_built(world):
    await spark(world.ann)
    best = await world.ann.does("machine suggest", effect="Forces 3", budget=17, name="Rifle")
    assert best.private
    assert "Works 77.0%" in best
    assert "size 1" in best
    assert "Works 77.0%" in await world.ann.tap(best, "Adjust")
    assert "builds Rifle for 17 MP" in await world.ann.tap(best, "Build 3")
    assert (await world.ann.tap(best, "Build 1")).refused
    assert "costs 7" in await world.ann.fails("machine suggest", effect="Forces 3", budget=6)
    quote = await world.ann.does("machine design", effect="Forces 3", **RIFLE)
    assert "size 3" in await world.ann.tap(quote, "Best for the price")


async def test_twenty_simultaneous_duplicates_never_overdraw(world):
    await spark(world.ann)
    await build(world.ann, **RIFLE)
    events = [world.ann.payload("machine duplicate", machine="Rifle") for _ in range(20)]
    assert sum(not answer.refused for answer in await world.deliver(*events)) == 3
    assert await points(world.ann) == 4


async def test_a_gift_is_accepted_used_and_copied_while_its_designer_keeps_the_design(world):
    await spark(world.ann)
    await spark(world.bob, "Casimir")
    built = await build(world.ann)
    await world.bob.fails("machine use", machine="Rifle")
    await world.bob.fails("machine scrap", machine="Rifle", character="Ottilie")
    offer = await world.ann.does("machine give", machine="Rifle", target="Casimir")
    assert (await world.ann.tap(offer, "Accept")).refused
    given = await world.bob.tap(offer, "Accept")
    assert "Casimir uses Rifle" in await world.bob.tap(given, "Use")
    assert "no longer holds" in await world.ann.tap(built, "Use")
    assert "another Spark's design" in await world.bob.fails("machine duplicate", machine="Rifle")
    assert await world.ann.suggestions("machine duplicate", "machine") == ["Rifle"]
    assert "for 3 MP" in await world.ann.does("machine duplicate", machine="Rifle")
    assert "only 3 MP" in await world.ann.fails("machine copy", machine="Rifle", holder="Casimir")
    assert "Rifle 2 for 9 MP" in await world.bob.does("machine copy", machine="Rifle")
    assert "Rifle 3 for 3 MP" in await world.bob.does("machine duplicate", machine="Rifle")


async def test_the_gm_smashes_a_machine_by_name_and_a_friend_rebuilds_it(world):
    await spark(world.ann)
    await spark(world.bob, "Casimir")
    await build(world.ann)
    assert "Stability 5 → 3" in await world.gm.does("machine damage", machine="rifle", amount=2)
    assert "Stability 3 → 5" in await world.gm.does("machine repair", machine="rifle")
    smashed = await world.gm.does("machine damage", machine="rifle", amount=9)
    assert "Broken" in smashed
    assert "is broken" in await world.ann.fails("machine use", machine="rifle")
    offer = await world.bob.does("machine rebuild", machine="rifle")
    assert await points(world.bob) == 36
    await world.ann.tap(offer, "Accept")
    assert (await points(world.ann), await points(world.bob)) == (27, 33)


async def test_an_unlimited_machine_outlives_a_botch(world):
    await spark(world.ann)
    built = await build(world.ann, effect="Forces 3; Mind 2; Time 1", uses="unlimited")
    world.dice.will_show(1, 10)
    botched = await world.ann.tap(built, "Use")
    assert "The GM says what goes wrong" in botched
    used = await world.ann.tap(botched, "Use again")
    assert "Forces 3: 4 lethal damage\nMind 2: 2 bashing damage" in used
    assert "Time" not in used


@pytest.mark.parametrize("command", ["show", "copy", "repair", "rebuild"])
async def test_an_npcs_machines_are_secret(world, command):
    await spark(world.ann)
    await spark(world.gm, "Margrave", npc=True)
    assert (await build(world.gm, "Doom organ", character="Margrave")).private
    assert await world.ann.suggestions(f"machine {command}", "machine") == []
    assert await world.gm.suggestions(f"machine {command}", "machine") == ["Doom organ"]
    whose = {"character" if command == "show" else "holder": "Margrave"}
    assert await world.ann.suggestions(f"machine {command}", "machine", **whose) == []
    assert "organ" not in await world.ann.fails(f"machine {command}", machine="Doom")
    assert "secret" in await world.ann.fails(f"machine {command}", machine="Doom", **whose)


async def test_an_npcs_activation_shows_players_only_its_outcome(world):
    await spark(world.gm, "Margrave", npc=True)
    await build(world.gm, "Doom organ", character="Margrave")
    world.dice.will_show(9)
    used = await world.gm.does("machine use", machine="doom")
    assert "4/5 uses" in used.also[0]
    await world.gm.does("machine show", machine="doom")
    await world.gm.does("machine list", character="Margrave")
    [public] = world.history()
    assert public.text == "Margrave uses Doom organ: 1 success\nAs a weapon: 4 lethal damage"


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "Correspondence 3"),
        ("for", "Forces 3"),
        ("forces 2", "forces 2"),
        ("Forces 3 + p", "Forces 3 + Prime 3"),
        ("Mind 1; mi", "Mind 1; Mind 3"),
    ],
)
async def test_effects_are_suggested_as_they_are_typed(world, typed, first):
    offered = await world.ann.suggestions("machine design", "effect", typed)
    assert offered == await world.ann.suggestions("daring effect", "spheres", typed)
    assert offered[0] == first
    for effect in offered[::6]:
        await world.ann.does("machine design", effect=effect)


async def test_an_effect_that_is_only_described_is_answered_with_the_spheres(world):
    assert "Entropy, Forces" in await world.ann.fails("machine design", effect="death ray")
    assert "600 characters" in await world.ann.fails("machine design", effect="Mind 1 " * 99)


async def test_the_workshop_duplicates_a_design_that_is_known(world):
    await spark(world.ann)
    early = await world.ann.does("machine design", effect="Forces 3", name="Carbine")
    await build(world.ann)
    await world.ann.does("machine scrap", machine="Rifle")
    assert "only 3 MP" in await world.ann.tap(early, "Build (9 MP)")
    quote = await world.ann.does("machine design", effect="Forces 3", name="Carbine")
    assert "would have 24 of 27 MP" in quote
    assert "Rifle as Carbine for 3 MP" in await world.ann.tap(quote, "Duplicate (3 MP)")


async def test_a_kept_design_outlives_the_reuse_of_its_name(world):
    await spark(world.ann)
    await build(world.ann)
    await world.ann.does("machine scrap", machine="Rifle")
    await build(world.ann, effect="Mind 1")
    assert "Forces 3" in await world.ann.does("machine duplicate", machine="Rifle 2")


async def test_an_old_copy_button_never_charges_for_a_dearer_namesake(world):
    await spark(world.ann)
    await spark(world.bob, "Casimir")
    await build(world.ann, effect="Mind 1")
    shown = await world.bob.does("machine show", machine="Rifle")
    await world.ann.does("machine scrap", machine="Rifle")
    await build(world.ann)
    assert "costs 9 MP now" in await world.bob.tap(shown, "Copy (1 MP)")


@pytest.mark.parametrize(
    ("command", "options"), [("give", {"target": "Casimir"}), ("repair", {}), ("rebuild", {})]
)
async def test_a_request_never_passes_to_a_machine_with_a_like_name(world, command, options):
    await spark(world.ann)
    await spark(world.bob, "Casimir")
    asker, damage = (world.bob, 9) if command == "rebuild" else (world.ann, 1)
    await build(world.ann)
    await world.ann.does("machine damage", machine="rifle", amount=damage)
    asked = await asker.does(f"machine {command}", machine="rifle", **options)
    await world.ann.does("machine scrap", machine="rifle")
    await build(world.ann, "Rifle deluxe", size=4)
    await world.ann.does("machine damage", machine="rifle", amount=damage)
    assert "no longer holds" in await world.gm.tap(asked, asked.labels[0])
