"""What a player must not get round, learn from a control, or be told by a stale card."""

import pytest

from bot.games.sparks.state import SHEET
from tests.support.sparks import HIT, MISS, build, card_in, machine, machine_points, spark, wounds

CART = "Forces 3 (tool)"


@pytest.fixture
async def table(world):
    await spark(world.ann)
    return world


async def purpose(table, name="Cart", holder="Ottilie"):
    return (await machine(table, name, holder)).design.effects[0].purpose


async def arm(person, name="Cart"):
    return await person.pick(await person.does("machine show", machine=name), "purpose", "Weapon")


async def drive(table, uses="unlimited"):
    await build(table.ann, "Cart", CART, uses=uses)
    table.dice.will_show(HIT)
    await table.ann.does("machine use", machine="Cart")


async def test_an_unused_machine_is_made_a_weapon_at_once(table):
    await build(table.ann, "Cart", CART)
    await arm(table.ann)
    assert await purpose(table) == "weapon"


@pytest.mark.parametrize("uses", ["unlimited", "5"])
async def test_a_used_machine_becomes_a_weapon_only_with_the_gms_leave(table, uses):
    await drive(table, uses)
    if uses == "5":
        await table.gm.does("machine repair", machine="Cart")
    asked = await arm(table.ann)
    assert await purpose(table) == "tool"
    await table.gm.tap(asked, "Approve")
    assert await purpose(table) == "weapon"


async def test_a_used_machine_takes_a_harmless_purpose_at_once(table):
    await drive(table)
    await table.ann.pick(await table.ann.does("machine show", machine="Cart"), "purpose", "Shield")
    assert await purpose(table) == "shield"


async def test_a_duplicate_made_before_or_after_the_use_waits_too(table):
    await build(table.ann, "Cart", CART, uses="unlimited")
    await table.ann.does("machine duplicate", machine="Cart", name="Before")
    await table.ann.does("machine use", machine="Cart")
    for name in ("Cart", "Before"):
        await arm(table.ann, name)
        assert await purpose(table, name) == "tool"
        await table.ann.does("machine scrap", machine=name)
    await table.ann.does("machine duplicate", machine="Before", name="After")
    await arm(table.ann, "After")
    assert await purpose(table, "After") == "tool"


async def test_the_workshop_sells_no_armed_duplicate_without_leave(table):
    await drive(table)
    before = await machine_points(table)
    quote = await table.ann.does("machine design", effect="Forces 3", uses="unlimited", name="Gun")
    asked = await table.ann.tap(quote, "Duplicate")
    assert await machine_points(table) == before
    await table.gm.tap(asked, "Approve")
    assert await purpose(table, "Gun") == "weapon"


async def test_a_gift_does_not_make_a_machine_unused(table):
    await spark(table.bob, "Casimir")
    await drive(table)
    offer = await table.ann.does("machine give", machine="Cart", target="Casimir")
    await table.bob.tap(offer, "Accept")
    await arm(table.bob)
    assert await purpose(table, holder="Casimir") == "tool"


def test_an_older_machine_counts_as_used_unless_it_is_known_not_to_be():
    machines = [
        {"design": {"uses": "unlimited"}},
        {"design": {"uses": 5}, "used": 1},
        {"design": {}},
    ]
    body = SHEET.shape.upgraded({"sheet": {"machines": machines}}, 2)
    assert [each["tried"] for each in body["sheet"]["machines"]] == [True, True, False]


async def test_only_the_gm_handles_a_fallen_sparks_machines(table):
    await spark(table.bob, "Casimir")
    await build(table.ann, "Cart", CART)
    await table.ann.does("spark damage", amount=7)
    assert (await arm(table.ann)).refused_because("Incapacitated")
    await table.ann.fails("machine scrap", machine="Cart", because="Incapacitated")
    await table.ann.fails("machine give", machine="Cart", target="Casimir", because="Incapacitated")
    await table.gm.does("machine give", machine="Cart", target="Casimir")
    assert await purpose(table, holder="Casimir") == "tool"


async def start(table, *initiative):
    await table.gm.does("spark foe", name="Goon", dice=2)
    table.dice.will_show(*(initiative or (10, 1)))
    return card_in(await table.gm.does("encounter start"), "is up")


async def test_a_pool_is_not_topped_up_by_buying_in_a_fight(table):
    await start(table)
    before = await table.sheet("Ottilie")
    await table.ann.fails("spark buy", dots="daring-do +5", because="in an encounter")
    assert await table.sheet("Ottilie") == before


async def test_a_tool_is_not_deployed_and_a_clank_that_becomes_one_is_recalled(table):
    assert "Deploy as a Clank" not in (await build(table.ann, "Compass", "Compass")).labels
    built = await build(table.ann)
    shown = await table.ann.does("machine show", machine="Rifle")
    await table.ann.tap(shown, "Deploy")
    await table.ann.pick(shown, "purpose", "Tool")
    assert (await table.ann.tap(built, "Deploy")).refused_because("is a tool")
    assert not (await machine(table)).deployed


@pytest.mark.parametrize(
    ("effect", "is_lost"),
    [("Matter 2 (shield)", True), ("Life 2 (healing)", True), ("Forces 2", False)],
)
async def test_a_clank_that_can_change_nothing_does_not_keep_a_lost_fight_going(
    table, effect, is_lost
):
    await table.ann.tap(await build(table.ann, effect=effect), "Deploy")
    await start(table)
    fell = await table.ann.does("spark damage", amount=7, type="aggravated")
    assert any("None of the party" in each for each in fell.also) == is_lost


async def test_a_secret_npcs_turn_card_is_the_same_whatever_its_numbers(table):
    await spark(table.gm, "Margrave", npc=True, dots="dex 1")
    await table.gm.does("spark damage", amount=6, character="Margrave")
    await start(table, 10, 1, 9)
    seen = []
    for name in ("Goon", "Margrave"):
        turn = await table.gm.does("encounter next")
        assert f"{name} is up" in turn
        labels = [each for each in turn.labels if each != "End the foes' turns"]
        seen.append(labels)
    assert seen[0] == seen[1]


@pytest.mark.parametrize("kind", ["lethal", "aggravated"])
async def test_healing_a_secret_ally_tells_nothing_of_its_wounds(table, kind):
    await spark(table.gm, "Guide", npc=True)
    await table.gm.does("spark foe", name="Goon", dice=2)
    await table.gm.does("spark damage", amount=1, type=kind, character="Guide")
    built = await build(table.ann, "Engine", "Life 3 (healing)")
    await table.gm.does("encounter start", agents="Ottilie, Guide", foes="Goon")
    aim = await table.ann.tap(built, "Use")
    assert aim.options("target") == ["Guide"]
    table.dice.will_show(HIT)
    healed = await table.ann.pick(aim, "target", "Guide")
    assert "Guide is treated" in healed
    assert "level" not in healed
    assert (await wounds(table, "Guide")).total == (kind == "aggravated")


async def test_a_turn_card_is_drawn_from_the_table_as_it_stands(table):
    await start(table)
    await table.ann.does("daring raise", amount=1, target="Goon")
    await table.gm.does("spark foe", name="Ogre", dice=2)
    await table.gm.does("encounter add", character="Ogre")
    turn = await table.ann.tap(await table.ann.does("encounter show"), "Take the turn")
    assert "5/7" in turn
    assert sorted(turn.options("Attack")) == ["Goon", "Ogre"]


async def test_the_roll_builder_stops_offering_daring_do_that_its_roll_has_spent(table):
    await table.ann.does("daring lower", amount=2)
    builder = await table.ann.tap(await table.ann.does("sheet"), "Other roll")
    assert "difficulty 4" in builder
    table.dice.will_show(MISS, MISS, MISS)
    await table.ann.tap(builder, "Roll")
    assert "difficulty 6" in builder
