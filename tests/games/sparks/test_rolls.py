"""Rolling pools, and getting hurt and healed by hand."""

from bot.cards.words import percent
from rules.sparks import d10
from rules.sparks.health import Wounds
from tests.support.sparks import HIT, MISS, build, card_in, daring_do, spark, wounds


async def test_a_roll_shows_its_parts_and_spends_what_was_declared(world, snapshot):
    await spark(world.ann)
    await world.ann.does("spark damage", amount=2)
    world.dice.will_show(9, 6, 1, 3, 2)
    rolled = await world.ann.does(
        "spark roll", pool="wits+sci", difficulty=8, daring=2, willpower=True
    )
    snapshot(rolled)
    assert "difficulty 8" in await world.ann.tap(rolled, "Again")
    sheet = await world.sheet("Ottilie")
    assert (sheet.willpower, sheet.daring_do) == (4, 5)


async def test_a_number_of_dice_needs_no_sheet(world):
    world.dice.will_show(7, 1)
    rolled = await world.bob.does("spark roll", pool="2", difficulty=8)
    assert "2 dice: botch" in rolled
    assert "45.0% · botch: 13.0%" in rolled
    await world.bob.fails("spark roll", pool="2", daring=1, because="no Sparks character")
    await world.bob.fails("spark roll", pool="Wits", because="no Sparks character")


async def test_a_number_of_dice_leaves_a_spark_at_another_table_alone(world):
    await spark(world.bob.at(world.new_channel()), "Casimir")
    assert "A roll of 5 dice" in await world.bob.does("spark roll", pool="5")
    assert "Casimir rolls" in await world.bob.does("spark roll", pool="5", willpower=True)


async def test_any_roll_can_be_set_up_by_tapping(world):
    builder = await world.ann.tap(await spark(world.ann), "Other roll")
    assert builder.private
    builder = await world.ann.pick(builder, "Knowledge", "Science")
    builder = await world.ann.tap(builder, "Specialty")
    assert "needs 4 dots" in builder
    builder = await world.ann.pick(builder, "Attribute", "Intelligence")
    builder = await world.ann.tap(builder, "Difficulty")
    builder = await world.ann.pick(builder, "difficulty", "Difficulty 9")
    builder = await world.ann.pick(builder, "Daring-Do", "−1")
    assert "7 dice at difficulty 8" in builder
    world.dice.will_show(10, 2, 2, 2, 2, 2, 2, 8)
    rolled = await world.ann.tap(builder, "Roll")
    assert not rolled.private
    assert "2 successes" in rolled
    assert "specialty 8" in rolled
    assert await daring_do(world) == 6


async def test_the_plain_roller_reads_a_pool_from_the_sheet(world):
    await spark(world.ann)
    assert "6 dice at difficulty 7" in await world.ann.does("roll", dice="Wits + Science diff 7")
    await world.ann.fails("roll", dice="Wits + Scince", because="Did you mean Science?")


async def test_conditions_and_items_are_named_and_counted(world):
    await spark(world.ann)
    await world.ann.does("condition", name="Dazed", modifier="-2")
    await world.ann.does("condition", name="Inspired", modifier="advantage", applies_to="Science")
    rolled = await world.ann.does("spark roll", pool="Wits + Science")
    assert "4 dice at difficulty 5\nWits 3 · Science 3 · Dazed −2" in rolled
    assert "Inspired −1" in rolled
    assert percent(d10.odds(4, 5).success) in rolled
    assert "1 die at difficulty 6" in await world.ann.does("spark roll", pool="Wits")


async def test_bashing_is_soaked_once_and_only_before_anything_else_happens(world):
    await spark(world.ann, dots="stamina 3")
    blow = await world.ann.does("spark damage", amount=9, type="bashing")
    assert (await wounds(world)).incapacitated
    world.dice.will_show(6, 7, 8)
    await world.ann.tap(blow, "Soak")
    assert await wounds(world) == Wounds(bashing=6)
    assert (await world.ann.tap(blow, "Soak")).refused_because("already done")
    assert "heals 6 levels" in await world.ann.does("spark heal", amount=50)
    blow = await world.ann.does("spark damage", amount=1, type="bashing")
    assert not (await world.ann.does("spark damage", amount=1)).labels
    assert (await world.ann.tap(blow, "Soak")).refused_because("too late")


async def test_the_incapacitated_can_only_soak_and_be_lucky_until_the_gm_restores_them(world):
    await spark(world.ann)
    await world.gm.does("spark foe", name="Goon", dice=4)
    await build(world.ann)
    quote = await world.ann.does("machine design", effect="Mind 1")
    await world.ann.does("spark damage", amount=7)
    for command, options in [
        ("spark roll", {"pool": "Wits"}),
        ("spark roll", {"pool": "Spark"}),
        ("spark attack", {"target": "Goon"}),
        ("machine use", {"machine": "Rifle"}),
        ("machine duplicate", {"machine": "Rifle"}),
        ("machine repair", {"machine": "Rifle"}),
        ("daring effect", {"spheres": "Life 2"}),
        ("daring lower", {"amount": 1}),
        ("daring raise", {"amount": 1}),
    ]:
        await world.ann.fails(command, because="is Incapacitated", **options)
    assert (await world.ann.tap(quote, "Build")).refused_because("is Incapacitated")
    assert (await world.ann.does("daring show")).labels == ["Ask for a stroke of luck"]
    await world.ann.does("daring edit", cost=3, what="It was only a scratch")
    await world.gm.does("gm refresh", what="Health")
    assert await wounds(world) == Wounds()


async def test_an_npc_has_no_budget_and_keeps_its_numbers(world):
    await world.ann.fails("spark create", name="Margrave", npc=True, because="Only this table's GM")
    made = await spark(world.gm, "Margrave", "spark 9, wits 5, law 5", npc=True)
    assert made.private
    world.dice.will_show(*[HIT] * 3, *[MISS] * 7)
    rolled = await world.gm.does("spark roll", pool="wits law", daring=1, character="Margrave")
    assert rolled.text == "Margrave rolls Wits + Law: 3 successes"
    [dice] = rolled.also
    assert dice.private
    assert "10 dice at difficulty 5" in dice
    assert (rolled.labels, dice.labels) == ([], ["Again"])
    assert "10 dice" not in await world.ann.does("log")
    await world.gm.does("spark damage", amount=2, character="Margrave")
    await world.gm.does("spark buy", dots="wits 2", character="Margrave")
    assert [shown.text for shown in world.history()] == [rolled.text]


async def test_the_table_is_told_when_a_secret_npc_falls(world):
    await spark(world.gm, "Margrave", npc=True)
    await world.gm.does("say", character="Margrave", text="Halt")
    blow = await world.gm.does("spark damage", amount=7, character="Margrave")
    assert blow.private
    assert not card_in(blow, "Margrave is Incapacitated").private
    await world.gm.does("spark foe", name="Goon", dice=4)
    await world.gm.does("say", character="Goon", text="Halt")
    edit = await world.gm.does("character edit", field="lethal", value="3", character="Goon")
    assert not card_in(edit, "Goon is Incapacitated").private
