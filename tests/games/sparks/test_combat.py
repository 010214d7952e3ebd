"""Exchanges outside an encounter."""

import pytest

from bot.games.sparks.state import ATTACK
from rules.sparks.health import Wounds
from tests.support.sparks import HIT, MISS, build, daring_do, fire, machine, spark, wounds
from tests.support.table import SECRET_WORD, whole_database

FIGHTER = "str 2, dex 2, sta 2, brawl 1, melee 1, dodge 1, int 4, science 3, wits 3"


@pytest.fixture
async def table(world):
    """Two Sparks with 3 dice to attack and dodge, and 8 Daring-Do; and a goon of 4 dice."""
    await spark(world.ann, dots=FIGHTER)
    await spark(world.bob, "Casimir", FIGHTER)
    await world.gm.does("spark foe", name="Goon", dice=4)
    return world


async def goon_attacks(table, target="Ottilie"):
    return await table.gm.does("spark attack", target=target, character="Goon")


async def test_an_npc_answers_at_once_and_its_dice_stay_secret(table, snapshot):
    attack, dodge, damage, soak = [HIT] * 3, [HIT, *[MISS] * 3], [HIT] * 3, [HIT, MISS]
    table.dice.will_show(*attack, *dodge, *damage, *soak)
    punched = await table.ann.does("spark attack", target="Goon")
    assert await wounds(table, "Goon") == Wounds(bashing=2, foe_health=3)
    assert not table.dice.queued
    snapshot(punched)


async def test_a_player_defends_with_one_tap_on_a_card_with_exact_odds(table, snapshot):
    waiting = await table.ann.does("spark attack", target="Casimir", using="sword")
    assert (await table.ann.tap(waiting, "Dodge")).refused_because("can play Casimir")
    table.dice.will_show(HIT, HIT, MISS, HIT, MISS, MISS, HIT, HIT, HIT, 1)
    result = await table.bob.tap(waiting, "Dodge")
    assert await wounds(table, "Casimir") == Wounds(lethal=2)
    assert not await table.look(ATTACK.at_table)
    snapshot(result)


async def test_daring_do_raises_the_attack_and_still_dodges(table):
    waiting = await goon_attacks(table)
    assert "%" not in waiting
    table.dice.will_show(7, 7, 7, 8, HIT, MISS, MISS)
    assert "dodged" in await table.ann.pick(waiting, "Daring-Do", "by 2")
    assert (await daring_do(table), await wounds(table)) == (4, Wounds())


async def test_taking_a_blow_rolls_no_dodge_and_armour_soaks_it(table):
    await table.gm.does("item add", name="Mail shirt", character="Ottilie")
    await table.gm.does("item add", name="Pistol", character="Goon")
    waiting = await goon_attacks(table)
    table.dice.will_show(HIT, *[MISS] * 3, *[HIT] * 4, HIT, MISS)
    result = await table.ann.tap(waiting, "Take it")
    assert "with Pistol" in result
    assert "Mail shirt 2" in result
    assert await wounds(table) == Wounds(lethal=3)


async def test_a_held_lowering_goes_to_the_dodge_and_never_to_soak(table):
    await table.ann.does("daring lower", amount=1)
    table.dice.will_show(HIT, *[MISS] * 3, HIT, HIT, 5, 5)
    await table.ann.tap(await goon_attacks(table), "Take it")
    assert ((await table.sheet("Ottilie")).lowered, (await wounds(table)).bashing) == (1, 2)
    table.dice.will_show(HIT, *[MISS] * 3, 5, 5)
    assert "dodged" in await table.ann.tap(await goon_attacks(table), "Dodge")
    assert (await table.sheet("Ottilie")).lowered == 0


async def test_one_attack_waits_at_a_time_and_must_be_answered_first(table):
    waiting = await goon_attacks(table)
    await table.gm.fails(
        "spark attack", target="Casimir", character="Goon", because="yet to answer"
    )
    await table.ann.fails("spark attack", target="Goon", because="to answer first")
    assert "answer an attack" in await table.ann.does("todo")
    assert (await table.ann.tap(waiting, "Withdraw")).refused_because("can play Goon")
    await table.gm.tap(waiting, "Withdraw")
    assert "is withdrawn" in waiting
    assert not waiting.labels
    await table.ann.does("spark attack", target="Goon")


async def test_an_attack_comes_to_nothing_if_the_attacker_falls_first(table):
    waiting = await goon_attacks(table)
    await table.gm.does("spark damage", amount=3, character="Goon")
    assert not waiting.labels
    assert "answer an attack" not in await table.ann.does("todo")
    assert "comes to nothing" in await table.ann.tap(waiting, "Take it")
    assert await wounds(table) == Wounds()


async def test_a_machine_is_the_attack_and_is_paid_for_when_it_is_rolled(table):
    await build(table.ann, activation=2)
    waiting = await table.ann.does("machine use", machine="Rifle", target="Casimir", daring=1)
    assert ((await machine(table)).used, await daring_do(table)) == (0, 8)
    table.dice.will_show(7, 7, HIT, MISS, MISS)
    await table.bob.tap(waiting, "Dodge")
    assert ((await machine(table)).used, await daring_do(table)) == (1, 7)
    assert await wounds(table, "Casimir") == Wounds(lethal=4)
    table.dice.will_show(HIT, HIT, *[MISS] * 4)
    shot = await table.ann.does("spark attack", target="Goon", using="Rifle")
    assert ("Goon is Incapacitated" in shot, shot.private) == (True, False)


async def test_a_machine_is_hit_at_its_sizes_difficulty_unless_it_is_concealed(table):
    await build(table.ann, size=3)
    table.dice.will_show(7, 7, 7, 8, HIT, HIT)
    await goon_attacks(table, "Ottilie's Rifle")
    assert (await machine(table)).stability == 1
    shown = await table.ann.does("machine show", machine="Rifle")
    table.dice.will_show(8, 8, HIT, MISS)
    assert "difficulty 9" in await table.ann.tap(shown, "Conceal")
    table.wait(5)
    await table.ann.tap(shown, "Conceal")
    await table.gm.fails("spark attack", target="Rifle", character="Goon", because="is concealed")
    table.dice.will_show(MISS, *[HIT] * 9)
    await fire(table.ann, "Rifle")
    struck = await goon_attacks(table, "Rifle")
    assert ("Rifle is wrecked" in struck, struck.labels) == (True, ["Rebuild (3 MP)"])


async def test_a_player_needs_leave_to_attack_what_cannot_answer(table):
    await build(table.ann)
    asked = await table.bob.does("spark attack", target="Rifle")
    assert not (await machine(table)).damage
    table.dice.will_show(HIT, MISS, MISS, HIT, HIT)
    await table.ann.tap(asked, "Accept")
    assert (await machine(table)).damage == 2


async def test_a_secret_npcs_machine_is_a_target_only_once_it_is_deployed(table):
    await spark(table.gm, "Margrave", npc=True)
    built = await build(table.gm, "Doom organ", character="Margrave")
    await table.ann.fails("spark attack", target="Doom organ", because="There is no")
    assert not any(
        "organ" in each for each in await table.ann.suggestions("spark attack", "target")
    )
    await table.gm.tap(built, "Deploy")
    assert "Margrave's Doom organ" in await table.ann.suggestions("spark attack", "target")
    await table.ann.does("spark attack", target="Doom organ")


async def test_what_cannot_be_an_attack_is_refused(table):
    await build(table.ann, "Compass", "Forces 1")
    await table.ann.fails("spark attack", target="Ottilie", because="someone else")
    await table.ann.fails("spark attack", target="Goon", using="Compass", because="is no weapon")
    await table.ann.fails(
        "spark attack", target="Goon", using="swrod", because="Did you mean Sword"
    )


async def test_erasing_an_attacker_leaves_no_trace_of_their_attack(table):
    await table.ann.does("daring effect", spheres="Forces 2", what=SECRET_WORD, target="Casimir")
    await table.ann.tap(await table.ann.does("data forget"), "Erase for good")
    await table.run_timers()
    assert SECRET_WORD not in await whole_database(table)
    await table.bob.does("spark attack", target="Goon")
