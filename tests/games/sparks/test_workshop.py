"""The workshop: quotes, samples, saved designs and suggestions."""

import pytest

from rules.sparks.design import Design
from rules.sparks.spheres import Sphere
from tests.support.sparks import build, dial, machine, machine_points, spark

RIFLE = {"activation": 2, "difficulty": 6, "size": 3, "uses": "10", "haste": 2}


async def test_a_quote_changes_in_place_and_is_built_once(world, snapshot):
    ann, bob = world.ann, world.bob
    await spark(ann)
    quote = await ann.does("machine design", effect="Forces 3", name="Lightning rifle")
    assert quote.private
    for words in ("rifle: 9 MP", "Works 30.0% · botches 10.0%", "Ends up broken 87.6%"):
        assert words in quote
    first = quote.message.id
    quote = await ann.pick(quote, "Dice", "2 dice")
    assert "Works 45.0% · botches 13.0%" in quote
    await world.restart()
    for menu, option in [
        ("Difficulty", "Difficulty 6"),
        ("Size", "Size 3"),
        ("Uses", "10 uses"),
        ("Time", "build 12 hours"),
    ]:
        quote = await dial(ann, quote, menu, option)
    assert quote.message.id == first
    snapshot(quote)

    quote = await dial(ann, quote, "Change the Effect", "aggravated")
    assert "+15 · Forces 3 + Prime 2 (aggravated weapon)" in quote
    assert "needs Spark 3" in quote
    assert (await ann.tap(quote, "Build")).refused_because("needs Spark 3")
    quote = await dial(ann, quote, "Change the Effect", "Take out Prime")
    assert await machine_points(world) == 36

    shared = await ann.tap(await ann.tap(quote, "More"), "Share")
    assert not shared.private
    assert (await bob.tap(shared, "Build")).refused_because("can play Ottilie")
    await ann.tap(shared, "Build (17 MP)")
    assert (await ann.tap(shared, "Build")).refused_because("already done")
    assert (await ann.tap(quote, "Build")).refused_because("built this already")
    assert await machine_points(world) == 19
    wanted = Design(effect="Forces 3", **RIFLE | {"uses": 10})
    assert (await machine(world, "Lightning rifle")).design == wanted


async def test_a_quote_needs_no_sheet_and_its_text_can_be_retyped(world):
    quote = await world.bob.does("machine design", effect="forces3, prime 2 ; MIND 1", size=10)
    assert "Galvanic engine: 21 MP" in quote
    assert "too big to conceal" in quote
    assert not any("Build" in label for label in quote.labels)
    form = await world.bob.tap(await world.bob.tap(quote, "More"), "Name and Effects")
    typed = {"name": " Sun  thrower ", "effect": "Forces 2 (shield)", "descriptions": "Warm: very"}
    shared = await world.bob.tap(await world.bob.submit(form, **typed), "Share")
    await spark(world.ann)
    theirs = await world.ann.tap(shared, "Open in my workshop")
    assert theirs.private
    await world.ann.tap(theirs, "Build (9 MP)")
    [effect] = (await machine(world, "Sun thrower")).design.effects
    assert (effect.purpose, effect.description) == ("shield", "Warm: very")


async def test_the_largest_design_fits_its_card_and_its_controls(world):
    effect = "; ".join([" + ".join(f"{sphere} 5" for sphere in Sphere) + " shield"] * 5)
    await spark(world.ann)
    quote = await world.ann.does("machine design", effect=effect, name="N" * 60, activation=20)
    form = await world.ann.tap(await world.ann.tap(quote, "More"), "Name and Effects")
    typed = {"name": "N" * 60, "effect": effect, "descriptions": "\n".join(["D" * 100] * 5)}
    quote = await world.ann.pick(await world.ann.submit(form, **typed), "Size", "Size 10")
    assert "1149 MP" in quote
    assert quote.text.count("D" * 100) == 5
    assert all(len(o["value"]) <= 100 for c in quote.controls for o in c.get("options", []))


async def test_a_draft_can_be_quoted_but_cannot_build(world):
    await world.ann.does("spark create", name="Ottilie")
    quote = await world.ann.does("machine design", effect="Mind 1")
    assert "not finished" in quote
    assert (await world.ann.tap(quote, "Build")).refused_because("not finished")


async def test_a_sample_brings_its_name_purpose_and_description(world):
    await spark(world.ann)
    assert "Lightning gun" in await world.ann.suggestions("machine design", "effect", "light")
    quote = await world.ann.does("machine design", effect="lightning gun")
    assert "Rolls 2 dice" in quote
    quote = await world.ann.tap(quote, "Effect")
    assert "Throws lightning or fire" in quote
    await world.ann.tap(await world.ann.pick(quote, "sample", "Healing engine"), "Build")
    [effect] = (await machine(world, "Healing engine")).design.effects
    assert (str(effect), effect.purpose) == ("Life 3", "healing")
    assert effect.description


async def test_a_design_is_saved_for_nothing_and_built_later_at_the_full_price(world):
    await spark(world.ann)
    quote = await world.ann.does("machine design", effect="Forces 3", name="Rifle", size=3)
    saved = await world.ann.tap(await world.ann.tap(quote, "More"), "Save")
    await world.ann.tap(await world.ann.tap(saved, "Discard"), "Save")
    assert await machine_points(world) == 36
    assert "Rifle: 11 MP" in await world.ann.does("machine design", effect="rifle")
    opened = await world.ann.pick(await world.ann.does("machine list"), "Open a design", "Rifle")
    await world.ann.tap(opened, "Build (11 MP)")
    sheet = await world.sheet("Ottilie")
    assert (sheet.machine_points, sheet.saved) == (25, ())


async def test_suggestions_are_ready_to_build_and_only_one_is_built(world):
    await spark(world.ann)
    best = await world.ann.does("machine suggest", effect="Forces 3", budget=17, name="Rifle")
    assert best.private
    assert "Works 77.0%" in best
    assert "Works 77.0%" in await world.ann.tap(best, "Adjust")
    await world.ann.tap(best, [label for label in best.labels if "Build" in label][-1])
    assert (await world.ann.tap(best, "Build 1")).refused_because("already done")
    assert (await machine(world)).design.size == 1
    await world.ann.fails("machine suggest", effect="Forces 3", budget=6, because="costs 7")
    quote = await world.ann.does("machine design", effect="Forces 3", **RIFLE)
    assert "size 3" in await world.ann.tap(await world.ann.tap(quote, "More"), "Best for the price")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("corr", "Correspondence 3"),
        ("for", "Forces 3"),
        ("forces 2", "forces 2"),
        ("Forces 3 + p", "Forces 3 + Prime 3"),
        ("Mind 1; mi", "Mind 1; Mind 3"),
    ],
)
async def test_effects_are_suggested_as_they_are_typed(world, typed, first):
    offered = await world.ann.suggestions("machine design", "effect", typed)
    assert (
        offered[0] == (await world.ann.suggestions("daring effect", "spheres", typed))[0] == first
    )
    for effect in offered[::5]:
        await world.ann.does("machine design", effect=effect)


async def test_an_effect_that_is_only_described_is_answered_with_the_spheres(world):
    await world.ann.fails("machine design", effect="doom organ", because="Entropy, Forces")
    await world.ann.fails("machine design", effect="Mind 1 " * 99, because="600 characters")


async def test_the_workshop_duplicates_a_design_that_is_known(world):
    await spark(world.ann)
    early = await world.ann.does("machine design", effect="Forces 3", name="Carbine")
    await build(world.ann)
    await world.ann.does("machine scrap", machine="Rifle")
    assert (await world.ann.tap(early, "Build (9 MP)")).refused_because("only 3 MP")
    quote = await world.ann.does("machine design", effect="Forces 3 (tool)", name="Carbine")
    assert "would have 24 of 27 MP" in quote
    await world.ann.tap(quote, "Duplicate (3 MP)")
    carbine = await machine(world, "Carbine")
    assert (carbine.paid, carbine.design.effects[0].purpose) == (3, "tool")


async def test_the_order_of_spheres_and_effects_makes_no_new_design(world):
    await spark(world.ann, dots="spark 3, int 4, science 3")
    await build(world.ann, effect="Forces 3 + Prime 2; Mind 1")
    quote = await world.ann.does("machine design", effect="Mind 1; Prime 2 + Forces 3")
    await world.ann.tap(quote, "Duplicate (4 MP)")
    assert await machine_points(world) == 40 - 16 - 4


async def test_a_kept_design_outlives_the_reuse_of_its_name(world):
    await spark(world.ann)
    await build(world.ann)
    await world.ann.does("machine scrap", machine="Rifle")
    await build(world.ann, effect="Mind 1")
    await world.ann.does("machine duplicate", machine="Rifle 2")
    assert (await machine(world, "Rifle 2")).design.effect == "Forces 3"


async def test_a_typed_option_changes_a_sample_even_to_the_free_setting(world):
    await spark(world.ann)
    await build(world.ann, "Sample", "lightning gun")
    await build(world.ann, "Cheap", "lightning gun", activation=1, difficulty=8)
    designs = [each.design for each in (await world.sheet("Ottilie")).machines]
    assert [(each.activation, each.difficulty) for each in designs] == [(2, 6), (1, 8)]
