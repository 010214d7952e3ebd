"""What the bot asks before it spends, what it reads without asking, and what fits a phone."""

import pytest

from tests.support.sparks import (
    HIT,
    MISS,
    build,
    daring_do,
    dial,
    machine,
    machine_points,
    spark,
    wounds,
)


@pytest.fixture
async def table(world):
    await spark(world.ann)
    await spark(world.bob, "Casimir")
    return world


@pytest.mark.parametrize("effect", ["Forces 3", "Life 3 (healing)", "Forces 2 (shield)"])
async def test_use_spends_nothing_until_it_has_a_target(table, effect):
    asked = await table.ann.tap(await build(table.ann, effect=effect), "Use")
    assert (asked.private, (await machine(table)).used) == (True, 0)


async def test_a_healer_heals_whoever_is_picked(table):
    await table.bob.does("spark damage", amount=2)
    asked = await table.ann.tap(await build(table.ann, effect="healing machine"), "Use")
    table.dice.will_show(HIT, MISS)
    await table.ann.pick(asked, "target", "Casimir")
    assert (await wounds(table, "Casimir")).total == 0


async def test_an_attack_offers_no_ally_and_says_how_a_foe_gets_here(table):
    aim = await table.ann.tap(await table.ann.does("sheet"), "Attack")
    assert ("Choose a target" in aim.labels, "spark foe" in aim) == (False, True)


async def test_a_machine_with_two_weapons_asks_which_and_explains_the_damage(table):
    await table.gm.does("spark foe", name="Goon", dice=1, health=9)
    await build(table.ann, effect="Mind 2 (weapon); Forces 2")
    asked = await table.ann.does("spark attack", target="Goon", using="Rifle")
    table.dice.will_show(HIT, MISS)
    shot = await table.ann.pick(asked, "Use one Effect", "Forces 2")
    assert "1 success + 1 for Forces, at 2 levels each" in shot
    assert (await wounds(table, "Goon")).lethal == 4


async def test_the_workshop_asks_what_life_is_for(table):
    quote = await table.ann.does("machine design", effect="Life 3", name="Rifle")
    assert not any("Build" in label for label in quote.labels)
    await table.ann.tap(await table.ann.tap(quote, "Healing"), "Build")
    assert (await machine(table)).design.effects[0].purpose == "healing"


async def test_daring_do_asks_what_life_is_for(table):
    await table.bob.does("spark damage", amount=2)
    asked = await table.ann.does("daring effect", spheres="Life 3", target="Casimir")
    assert await daring_do(table) == 7
    table.dice.will_show(HIT, MISS)
    await table.ann.tap(asked, "Healing")
    assert (await daring_do(table), (await wounds(table, "Casimir")).total) == (4, 0)


async def test_a_sample_is_one_machine_whether_picked_or_typed(table):
    await build(table.bob, effect="force screen")
    quote = await table.ann.does("machine design", effect="Mind 1", name="Rifle")
    await table.ann.tap(await dial(table.ann, quote, "sample", "Force screen"), "Build")
    assert (await machine(table)).design == (await machine(table, holder="Casimir")).design


@pytest.mark.parametrize(("command", "option"), [("roll", "dice"), ("spark roll", "pool")])
async def test_a_pool_takes_a_difficulty_and_a_label(table, command, option):
    rolled = await table.ann.does(command, **{option: "Wits+Science vs 7 # bomb"})
    assert ("6 dice at difficulty 7" in rolled, "bomb" in rolled) == (True, True)
    await table.ann.fails("spark roll", pool="Wits vs 7", difficulty=8, because="two difficulties")


async def test_a_contest_waits_for_the_other_player_and_is_won_by_the_difference(table):
    asked = await table.ann.does("spark roll", pool="Strength", against="Casimir")
    table.dice.will_show(HIT, MISS)
    result = await table.bob.tap(asked, "Accept")
    assert "Casimir wins a contest by 1" in result
    assert "win: 25.0% · tie: 50.0% · lose: 25.0%" in result


async def test_a_contest_keeps_an_npcs_dice_secret(table):
    await table.gm.does("spark foe", name="Goon", dice=4)
    table.dice.will_show(HIT, MISS, HIT, HIT, HIT)
    result = await table.ann.does("spark roll", pool="Wits", against="Goon", against_pool="Stamina")
    assert "Ottilie wins a contest by 2" in result
    assert ("2 dice" in result, "Chance" in result) == (False, False)


async def test_an_improvement_costs_the_difference_and_keeps_the_wear(table):
    await build(table.ann, "Storm gun")
    await table.ann.does("machine damage", machine="Storm gun", amount=2)
    quote = await table.ann.does("machine design", effect="storm", activation=2, difficulty=6)
    await table.ann.tap(quote, "Improve (3 MP)")
    gun = await machine(table, "Storm gun")
    assert (gun.design.activation, gun.damage, gun.paid, await machine_points(table)) == (
        2,
        2,
        12,
        24,
    )

    await table.gm.does("time", **{"pass": "1h"})
    quote = await table.ann.tap(await table.ann.does("machine show", machine="storm"), "Improve")
    await table.ann.tap(await table.ann.pick(quote, "Difficulty", "Difficulty 9"), "Improve (1 MP)")
    assert (await machine(table, "Storm gun")).project.minutes == 7 * 24 * 60
    assert await machine_points(table) == 23


async def test_only_the_gm_edits_a_used_machine_back_to_unused(table):
    await build(table.ann, effect="Forces 3 (tool)")
    await table.ann.does("machine use", machine="Rifle")
    edit = {"field": "machines Rifle tried", "value": "no"}
    await table.ann.fails("character edit", because="GM", **edit)
    await table.gm.does("character edit", character="Ottilie", **edit)
    assert not (await machine(table)).tried


def rows(card):
    return sum(part["type"] == 1 for part in card.parts)


async def test_every_page_of_the_workshop_the_draft_and_the_sheet_has_four_rows_at_most(table):
    ann = table.ann
    await build(ann)
    assert rows(await ann.does("sheet")) <= 4
    quote = await ann.does("machine design", effect="Life 3")
    draft = await ann.does("spark create", name="Ilse", dots="int 3, law 2")
    for card, pages in (
        (quote, ("Effect", "More", "Healing", "Effect", "Odds")),
        (draft, ("Abilities", "More", "Take back", "Attributes")),
    ):
        for page in pages:
            assert 0 < rows(await ann.tap(card, page)) <= 4
