"""Making a Spark, spending points, rolling, and getting hurt."""

import pytest


async def spark(person, dots="int 4, wits 3, science 3", name="Ottilie", **options):
    draft = await person.does("spark create", name=name, dots=dots, **options)
    return await person.tap(draft, "Done")


async def test_a_quick_build_is_one_tap_and_offers_a_roll(world):
    draft = await world.ann.does("spark create", name="Ottilie")
    assert "20 Spark Points" in draft
    ready = await world.ann.tap(draft, "Quick build")
    assert "Ottilie is ready" in ready
    assert "Spark 3" in ready
    assert "Spark Points 20 → 0" in ready
    assert "Ottilie rolls" in await world.ann.tap(ready, "Roll Wits")
    assert "8 dice" in await world.ann.pick(ready, "Roll at", "Intelligence + Science")


async def test_dots_are_tapped_typed_and_taken_back_across_a_restart(world):
    card = await world.ann.does("spark create", name="Ottilie")
    card = await world.ann.pick(card, "Attributes", "Wits", "Stamina")
    assert "Wits 1 → 2" in card
    assert "Stamina\N{NO-BREAK SPACE}2" in card
    await world.restart()
    form = await world.ann.tap(card, "Type dots")
    card = await world.ann.submit(form, dots="INT 4\nscience: 3; background Sky Yacht 2")
    assert "Machine Pool 36" in card
    assert "Backgrounds Sky Yacht\N{NO-BREAK SPACE}2" in card
    assert "20 Spark Points" in card
    card = await world.ann.tap(card, "+1 Spark (5 SP)")
    card = await world.ann.tap(card, "+5 Machine Pool")
    card = await world.ann.tap(card, "+1 Daring-Do")
    assert "12 Spark Points" in card
    assert "Machine Pool 45 · Daring-Do 9" in card
    card = await world.ann.pick(card, "Take back", "Spark 3")
    assert "17 Spark Points" in card
    assert (await world.bob.tap(card, "Done")).refused
    assert "41/41" in await world.ann.tap(card, "Done")
    assert len([shown for shown in world.history() if not shown.private]) == 1
    assert "41/41" in await world.bob.does("roster show")
    assert "2 dice" in await world.ann.does("spark roll", pool="sky yacht")


async def test_the_gm_grants_points_which_buy_at_the_same_prices(world):
    await world.ann.does("spark create", name="Ottilie", quick=True)
    await world.bob.does("spark create", name="Casimir", quick=True)
    assert "costs 5 Spark Points" in await world.ann.fails("spark buy", dots="spark 4")
    await world.ann.fails("spark grant", points=5)
    await world.ann.fails("spark grant", points=5, character="Ottilie")
    await world.gm.fails("spark grant")
    granted = await world.gm.does("spark grant", points=5)
    assert "Casimir: Spark Points 0 → 5" in granted
    assert "Ottilie has 5" in await world.ann.tap(granted, "Spend")
    assert "Machine Pool 59 → 63" in await world.ann.does("spark buy", dots="spark +1")
    assert "cannot go down" in await world.ann.fails("spark buy", dots="spark 3")


async def test_a_roll_shows_its_parts_and_spends_what_was_declared(world):
    await spark(world.ann)
    await world.ann.does("spark damage", amount=2)
    world.dice.will_show(9, 6, 1, 3, 2)
    rolled = await world.ann.does(
        "spark roll", pool="wits+sci", difficulty=8, daring=2, willpower=True
    )
    for words in (
        "Ottilie rolls Wits + Science: 2 successes",
        "5 dice at difficulty 6",
        "Wits 3 · Science 3 · Hurt −1",
        "Difficulty 8 · Daring-Do −2",
        "1 cancelled by a 1 · Willpower +1",
        "Willpower 5 → 4 · Daring-Do 7 → 5",
    ):
        assert words in rolled
    again = await world.ann.tap(rolled, "Again")
    assert "difficulty 8" in again
    assert "→" not in again


async def test_a_number_of_dice_needs_no_sheet(world):
    world.dice.will_show(7, 1)
    rolled = await world.bob.does("spark roll", pool="2", difficulty=8)
    assert "botch" in rolled.text.splitlines()[0]
    assert "45.0% · botch: 13.0%" in rolled
    await world.bob.fails("spark roll", pool="2", daring=1)
    await world.bob.fails("spark roll", pool="Wits")


async def test_a_number_of_dice_leaves_a_spark_at_another_table_alone(world):
    await spark(world.gm.at(world.new_channel()), name="Casimir")
    await spark(world.ann)
    await world.ann.does("daring raise", amount=1)
    assert "A roll of 5 dice" in (rolled := await world.gm.does("spark roll", pool="5"))
    assert "difficulty 7" in rolled
    assert "Casimir rolls" in await world.gm.does("spark roll", pool="5", willpower=True)


async def test_a_rating_never_wraps_away_from_its_trait(world):
    assert "Intelligence\N{NO-BREAK SPACE}4" in await spark(world.ann)


async def test_any_roll_can_be_set_up_by_tapping(world):
    tray = await world.ann.tap(await spark(world.ann), "Other roll")
    assert tray.private
    tray = await world.ann.pick(tray, "Knowledge", "Science")
    tray = await world.ann.tap(tray, "Specialty")
    assert "needs 4 dots" in tray
    tray = await world.ann.pick(tray, "Attribute", "Intelligence")
    tray = await world.ann.pick(tray, "Difficulty", "Difficulty 9")
    tray = await world.ann.pick(tray, "Daring-Do", "−1")
    assert "7 dice at difficulty 8" in tray
    world.dice.will_show(10, 2, 2, 2, 2, 2, 2, 8)
    rolled = await world.ann.tap(tray, "Roll")
    assert not rolled.private
    assert "2 successes" in rolled
    assert "specialty 8" in rolled


async def test_bashing_is_soaked_once_and_only_before_anything_else_happens(world):
    await spark(world.ann, "stamina 3")
    blow = await world.ann.does("spark damage", amount=9, type="bashing")
    assert "Health 7 → 0" in blow
    await world.ann.fails("spark roll", pool="Wits")
    world.dice.will_show(6, 7, 8)
    assert "Health 0 → 1" in await world.ann.tap(blow, "Soak")
    assert "6 bashing" in await world.ann.does("sheet")
    assert (await world.ann.tap(blow, "Soak")).refused
    assert "heals 6 levels" in await world.ann.does("spark heal", amount=50)
    blow = await world.ann.does("spark damage", amount=1, type="bashing")
    assert not (await world.ann.does("spark damage", amount=1)).labels
    assert "too late" in await world.ann.tap(blow, "Soak")


async def test_an_npc_has_no_budget_and_keeps_its_numbers(world):
    await world.ann.fails("spark create", name="Margrave", npc=True)
    made = await spark(world.gm, "spark 9, wits 5, law 5", "Margrave", npc=True)
    assert made.private
    world.dice.will_show(*[7] * 3, *[2] * 7)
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


@pytest.mark.parametrize(
    ("dots", "reason"),
    [
        ("scince 3", "Did you mean Science?"),
        ("wits 6", "from 1 to 5"),
        ("wits", "name and then a number"),
        ("spark 7", "costs 25 Spark Points"),
    ],
)
async def test_bad_dots_make_no_character(world, dots, reason):
    assert reason in await world.ann.fails("spark create", name="Ottilie", dots=dots)
    await world.ann.fails("sheet")
