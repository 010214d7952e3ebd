"""One command for several characters."""

import pytest

from bot.engine.cast import characters
from bot.engine.play import counters
from rules.model import Model
from tests.support.table import SECRET_WORD, secret_npc, vampire


async def everyone(world, read):
    def look(context):
        return {c.plain_name: read(c) for c in characters.including_unseen(context, Model)}

    return await world.look(look)


async def who(world, test):
    return {name for name, passes in (await everyone(world, test)).items() if passes}


async def agent(person, name):
    await person.does(
        "agent create",
        name=name,
        origin="Trained",
        ability="Combat",
        attributes="11 11 11 11 11 11",
    )


@pytest.fixture
async def table(world):
    await vampire(world.ann)
    await vampire(world.bob, "Smith, John")
    await agent(world.bob, "Sam")
    await world.gm.does("risus npc", name="Goon", cliches="Thug (2)", count=2)
    return world


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Vesna, Sam", {"Vesna", "Sam"}),
        ("Goons", {"Goon 1", "Goon 2"}),
        ("party", {"Vesna", "Smith, John", "Sam"}),
        ("Risus", {"Vesna", "Smith, John"}),
        ("Smith, Jo", {"Smith, John"}),
        ("Sam, Smith, John, Goon 2", {"Sam", "Smith, John", "Goon 2"}),
    ],
)
async def test_a_condition_reaches_all_who_are_named_and_one_undo_lifts_it(table, typed, meant):
    await table.gm.does("condition", name="Wet", character=typed)
    assert await who(table, lambda c: c.profile.conditions) == meant
    await table.gm.does("undo")
    assert not await who(table, lambda c: c.profile.conditions)


async def test_it_is_all_or_nothing_and_only_for_the_gm(table):
    gm = table.gm
    await gm.fails("condition", name="Wet", character="Vesna, Qqq", because="Qqq")
    await gm.fails("character retire", character="Goon 1, Vesna", because="Only")
    await table.bob.fails("condition", name="Wet", character="Sam, Vesna", because="GM")
    assert await who(table, lambda c: not c.profile.conditions) >= {"Goon 1", "Vesna", "Sam"}


async def test_the_party_means_those_for_whom_it_makes_a_difference(table):
    await table.gm.does("condition", name="Wet", character="Sam")
    await table.gm.does("condition", name="Wet", character="party")
    await table.gm.does("condition", name="Cold", character="Vesna")
    await table.gm.does("condition", name="Wet", character="Vesna", remove=True)
    await table.gm.does("condition", name="Wet", character="party", remove=True)
    assert await who(table, lambda c: c.profile.conditions) == {"Vesna"}


async def test_a_question_about_a_slip_keeps_the_list(table):
    await table.gm.does("condition", name="Poisoned", character="Sam")
    asked = await table.gm.does("condition", name="Poisond", modifier="-1", character="Vesna, Sam")
    await table.gm.tap(asked, "Poisoned")
    held = await everyone(table, lambda c: [each.name for each in c.profile.conditions])
    assert held["Vesna"] == held["Sam"] == ["Poisoned"]


async def test_a_secret_npc_stays_off_the_tables_card(table):
    await secret_npc(table.gm)
    added = await table.gm.does("item add", name=SECRET_WORD, character="Stranger, Vesna, Sam")
    assert not added.private
    assert "Vesna and Sam" in added
    assert "Stranger" not in added
    assert all(more.private for more in added.also)
    kept = await table.gm.does("counter", name="Doom", value="7", character="Vesna, Stranger")
    assert kept.private


async def test_a_counters_buttons_move_it_for_all_of_them(table):
    card = await table.gm.does("counter", name="Heat", value="3", character="Vesna, Sam")
    assert (await table.bob.tap(card, "−1 each")).refused
    await table.gm.tap(card, "−1 each")
    assert await who(table, lambda c: [n.value for n in counters.of(c)] == [2]) == {"Vesna", "Sam"}


async def test_fights_reveals_and_retiring(table):
    gm, goons = table.gm, {"Goon 1", "Goon 2"}
    await table.ann.does("fight start")
    await gm.does("fight join", character="Goons")
    assert await who(table, lambda c: c.profile.scene) == goons | {"Vesna"}
    await gm.does("fight remove", character="Goon 1, Goon 2")
    assert not await who(table, lambda c: c.profile.scene) & goons
    await gm.does("character reveal", character="Goons")
    assert not await who(table, lambda c: c.secret)
    assert "Goon 1 and Goon 2" in await gm.does("character retire", character="Goons")
    assert not await who(table, lambda c: c.is_npc)


async def test_agents_are_hurt_healed_and_awarded(world):
    for person, name in ((world.ann, "Kit"), (world.bob, "Sam")):
        await agent(person, name)
    full = await everyone(world, lambda c: c.sheet.hp)
    hurt = await world.gm.does("agent damage", amount=1, character="Kit, Sam")
    assert not hurt.also
    assert await everyone(world, lambda c: c.sheet.hp + 1) == full
    await world.gm.does("agent heal", amount=1, character="Kit")
    await world.gm.does("agent heal", amount=1, character="party")
    assert await everyone(world, lambda c: c.sheet.hp) == full
    await world.gm.does("agent xp", amount=10, character="Kit, Sam")
    assert await who(world, lambda c: c.sheet.xp >= 10) == {"Kit", "Sam"}


async def test_each_spark_keeps_a_soak_of_their_own(world):
    await world.ann.does("spark create", name="Otto", quick=True)
    await world.bob.does("spark create", name="Ida", quick=True)
    card = await world.gm.does("spark damage", amount=2, type="bashing", character="party")
    assert await everyone(world, lambda c: c.sheet.wounds.total) == {"Otto": 2, "Ida": 2}
    assert not (await world.ann.tap(card, "Otto: Soak")).refused
    assert not (await world.bob.tap(card, "Ida: Soak")).refused


async def test_fudge_characters_are_harmed_and_healed(world):
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.bob.does("fudge create", name="Moss", role="Fast")
    await world.gm.does("fudge harm", amount=1, character="Wren, Moss")
    assert await who(world, lambda c: c.sheet.wounds) == {"Wren", "Moss"}
    await world.gm.does("fudge heal", character="party")
    assert not await who(world, lambda c: c.sheet.wounds)
