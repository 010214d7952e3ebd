"""A machine's life: use, wear, repair, gifts and secrets."""

import pytest

from tests.support.sparks import build, daring_do, fire, machine, machine_points, spark, untargeted

RIFLE = {"activation": 2, "difficulty": 6, "size": 3, "uses": "10", "haste": 2}  # 17 MP


@pytest.fixture
async def table(world):
    await spark(world.ann)
    await spark(world.bob, "Casimir")
    return world


async def test_a_machine_runs_dry_is_repaired_breaks_and_is_rebuilt(table, snapshot):
    ann, bob, gm, dice = table.ann, table.bob, table.gm, table.dice
    built = await build(ann, **RIFLE)
    dice.will_show(4, 3, 1, 5)
    fired = await untargeted(ann, await ann.tap(built, "With 2 Daring-Do"))
    botched = await ann.tap(fired, "Use again")
    assert ((await machine(table)).uses_left, await daring_do(table)) == (4, 5)
    dice.will_show(2, 2, 3, 3, 7, 7, 9, 9)
    for _ in range(4):
        last = await fire(ann, "rif")
    snapshot(built, fired, botched, last)
    await ann.fails("machine use", machine="rif", because="run dry")

    await gm.tap(await bob.tap(last, "Repair"), "Decline")
    asked = await bob.tap(last, "Repair")
    assert "Casimir asks to repair Ottilie's Rifle" in asked
    assert (await ann.tap(asked, "Approve")).refused_because("Only the GM")
    await gm.tap(asked, "Approve")
    assert (await machine(table)).uses_left == 10
    dice.will_show(1, 2, 1, 2)
    await fire(ann, "rif")
    broken = await fire(ann, "rif")
    assert "Broken: 6 failures in 10 uses" in broken
    await ann.fails("machine repair", machine="rif", because="beyond repair")
    await ann.tap(broken, "Rebuild (5 MP)")
    assert ((await machine(table)).state, await machine_points(table)) == ("working", 14)


async def test_a_copy_costs_the_full_price_and_then_duplicates_a_quarter(table):
    await build(table.ann, **RIFLE)
    assert "Copy (17 MP)" not in (await table.ann.does("machine show", machine="Rifle")).labels
    shown = await table.bob.does("machine show", machine="Rifle")
    assert shown.labels == ["Copy (17 MP)"]
    await table.bob.tap(shown, "Copy")
    await table.bob.does("machine duplicate", machine="Rifle")
    assert await machine_points(table, "Casimir") == 36 - 17 - 5


async def test_the_cards_that_build_and_use_a_machine_show_what_is_left(world):
    sheet = await spark(world.ann)
    quote = await world.ann.tap(sheet, "Workshop")
    await world.ann.tap(quote, "Build")
    assert "would have 24 of 27 MP" in quote
    sheet = await world.ann.tap(await world.ann.does("spark buy"), "Done")
    world.dice.will_show(9)
    await untargeted(world.ann, await world.ann.pick(sheet, "Use a machine", "Galvanic"))
    assert (await machine(world, "Galvanic engine")).uses_left == 4


async def test_twenty_simultaneous_duplicates_never_overdraw(table):
    await build(table.ann, **RIFLE)
    events = [table.ann.payload("machine duplicate", machine="Rifle") for _ in range(20)]
    assert sum(not answer.refused for answer in await table.deliver(*events)) == 3
    assert await machine_points(table) == 4


async def test_a_gift_is_accepted_used_and_copied_while_its_designer_keeps_the_design(table):
    ann, bob = table.ann, table.bob
    built = await build(ann)
    await bob.fails("machine use", machine="Rifle", because="has no machines")
    await bob.fails("machine scrap", machine="Rifle", character="Ottilie", because="can play")
    offer = await ann.does("machine give", machine="Rifle", target="Casimir")
    assert (await ann.tap(offer, "Accept")).refused_because("can answer that request")
    given = await bob.tap(offer, "Accept")
    assert "Casimir uses Rifle" in await untargeted(bob, await bob.tap(given, "Use"))
    assert (await ann.tap(built, "Use")).refused_because("no longer holds")
    await bob.fails("machine duplicate", machine="Rifle", because="another Spark's design")
    assert await ann.suggestions("machine duplicate", "machine") == ["Rifle"]
    await ann.does("machine duplicate", machine="Rifle")
    assert (await machine(table)).paid == 3
    await ann.fails("machine copy", machine="Rifle", holder="Casimir", because="only 3 MP")
    await bob.does("machine copy", machine="Rifle")
    await bob.does("machine duplicate", machine="Rifle")
    held = [(each.name, each.paid) for each in (await table.sheet("Casimir")).machines]
    assert held == [("Rifle", 9), ("Rifle 2", 9), ("Rifle 3", 3)]


async def test_a_machine_of_your_other_spark_is_used_by_that_spark(table):
    await build(table.ann, uses="25")
    await spark(table.ann, "Perpetua")
    assert await table.ann.suggestions("machine use", "machine") == ["Rifle"]
    assert "Ottilie uses Rifle" in await fire(table.ann, "Rifle")
    elsewhere = table.ann.at(table.new_channel())
    await spark(elsewhere, "Ilse")
    await elsewhere.fails("machine use", machine="Rifle", because="Ottilie holds that machine")


async def test_the_gm_smashes_a_machine_by_name_and_a_friend_rebuilds_it(table):
    await build(table.ann)
    await table.gm.does("machine damage", machine="rifle", amount=2)
    assert (await machine(table)).stability == 3
    await table.gm.does("machine repair", machine="rifle")
    assert (await machine(table)).stability == 5
    await table.gm.does("machine damage", machine="rifle", amount=9)
    await table.ann.fails("machine use", machine="rifle", because="is broken")
    offer = await table.bob.does("machine rebuild", machine="rifle")
    assert await machine_points(table, "Casimir") == 36
    await table.ann.tap(offer, "Accept")
    assert (await machine_points(table), await machine_points(table, "Casimir")) == (27, 33)


async def test_an_unlimited_machine_outlives_a_botch(table):
    built = await build(table.ann, uses="unlimited")
    table.dice.will_show(1, 10)
    botched = await untargeted(table.ann, await table.ann.tap(built, "Use"))
    assert "The GM says what goes wrong" in botched
    assert "4 lethal" in await table.ann.tap(botched, "Use again")


@pytest.mark.parametrize("command", ["show", "copy", "repair", "rebuild"])
async def test_an_npcs_machines_are_secret(table, command):
    ann, command = table.ann, f"machine {command}"
    await spark(table.gm, "Margrave", npc=True)
    assert (await build(table.gm, "Doom organ", character="Margrave")).private
    assert await ann.suggestions(command, "machine") == []
    assert await table.gm.suggestions(command, "machine") == ["Doom organ"]
    whose = {"character" if command == "machine show" else "holder": "Margrave"}
    assert await ann.suggestions(command, "machine", **whose) == []
    assert "organ" not in await ann.fails(command, machine="Doom", because="no machine here")
    await ann.fails(command, machine="Doom", because="secret", **whose)


async def test_an_npcs_activation_shows_players_only_its_outcome(world):
    await spark(world.gm, "Margrave", npc=True)
    await build(world.gm, "Doom organ", character="Margrave")
    world.dice.will_show(9)
    used = await fire(world.gm, "doom")
    assert "4/5 uses" in used.also[0]
    await world.gm.does("machine show", machine="doom")
    await world.gm.does("machine list", character="Margrave")
    [public] = world.history()
    assert public.text == "Margrave uses Doom organ: 1 success\nAs a weapon: 4 lethal damage"
    assert not public.labels


async def test_an_old_copy_button_never_charges_for_a_dearer_namesake(table):
    await build(table.ann, effect="Mind 1")
    shown = await table.bob.does("machine show", machine="Rifle")
    await table.ann.does("machine scrap", machine="Rifle")
    await build(table.ann)
    assert (await table.bob.tap(shown, "Copy (1 MP)")).refused_because("costs 9 MP now")


@pytest.mark.parametrize(
    ("command", "options"), [("give", {"target": "Casimir"}), ("repair", {}), ("rebuild", {})]
)
async def test_a_request_never_passes_to_a_machine_with_a_like_name(table, command, options):
    asker, damage = (table.bob, 9) if command == "rebuild" else (table.ann, 1)
    await build(table.ann)
    await table.ann.does("machine damage", machine="rifle", amount=damage)
    asked = await asker.does(f"machine {command}", machine="rifle", **options)
    yes = asked.labels[0]
    await table.ann.does("machine scrap", machine="rifle")
    await build(table.ann, "Rifle deluxe", size=4)
    await table.ann.does("machine damage", machine="rifle", amount=damage)
    assert (await table.gm.tap(asked, yes)).refused_because("no longer")
    assert (await machine(table, "Rifle deluxe")).damage
