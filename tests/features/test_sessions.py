"""Starting and ending a game session."""

import pytest

from bot.features.sessions.state import SESSION
from tests.support import channels

AWARD, REFILL = "Tick what to award", "Tick what to refill"


@pytest.fixture
async def party(world):
    world.dice.will_show(3)
    await world.ann.does("risus create", name="Vesna", cliches="Diva (4)", clan="Toreador")
    await world.bob.does("fudge create", name="Wren", role="Fast")
    await world.bob.does("spark create", name="Otto", quick=True)


async def test_a_start_offers_the_d4_of_blood_once_and_to_the_gm(world, party):
    await world.ann.fails("session start", because="GM can start a session")
    card = await world.gm.does("session start", title="The Docks")
    assert not card.private
    assert all(words in card for words in ("Session 1 begins: The Docks", "pause", "table lines"))
    assert "Daring-Do" not in card  # it is full
    assert (await world.ann.tap(card, "Refill")).refused_because("Only this table's GM")
    world.dice.will_show(1)
    await world.gm.tap(card, "Refill")
    world.wait(60)
    assert (await world.gm.tap(card, "Refill")).refused
    assert (await world.sheet("Vesna")).blood == 1


async def test_one_card_ends_the_night_and_one_undo_takes_it_back(world, party):
    await world.gm.does("session start")
    await world.ann.does("risus roll", cliche="Diva")
    await world.ann.does("counter", name="Favours", most=3, resets="session")
    await world.ann.does("counter", name="Favours", value="-2")
    await world.gm.does(
        "condition", character="Wren", name="Shaken", until="the end of the session"
    )
    before = [await world.sheet(name) for name in ("Vesna", "Wren", "Otto")]

    card = await world.gm.does("session end")
    assert card.private
    card = await world.gm.pick(card, AWARD, "Roll to advance", "Advances")
    card = await world.gm.submit(await world.gm.tap(card, "Set Spark Points"), each="4")
    card = await world.gm.pick(card, REFILL, "Blood Dice")
    world.dice.will_show(2, 4, 6, 2, 1)
    form = await world.gm.tap(card, "End with a summary")
    closed = await world.gm.submit(form, summary="The ship burned.")
    assert not closed.private
    assert not closed.also
    assert "acted for" not in closed
    vesna = await world.sheet("Vesna")
    assert (vesna.cliches[0].full, vesna.blood) == (5, 1)
    assert (await world.sheet("Wren")).advances == before[1].advances + 1
    assert (await world.sheet("Otto")).spark_points == before[2].spark_points + 4
    assert not (await world.character("Wren")).profile.conditions
    assert "Favours 1 → 3" in closed
    assert "The ship burned." in await world.ann.does("journal show", page="Session 1")

    await world.gm.does("undo")
    assert [await world.sheet(name) for name in ("Vesna", "Wren", "Otto")] == before
    assert (await world.character("Wren")).profile.conditions
    assert "Session 1" not in await world.ann.does("journal show")
    assert not (await world.look(SESSION.get)).ended


async def test_the_next_session_opens_with_the_summary(world):
    await world.gm.fails("session end", because="No session is on")
    await world.gm.does("session start")
    first = await world.look(SESSION.get)
    form = await world.gm.tap(await world.gm.does("session end"), "End with a summary")
    await world.gm.submit(form, summary="The ship burned.")
    card = await world.gm.does("session start")
    assert "The ship burned." in card
    assert "pause" not in card
    second = await world.look(SESSION.get)
    assert (second.number, second.previous_started) == (2, first.started)


async def test_a_second_start_asks_and_an_old_card_awards_nothing(world, party):
    await world.gm.does("session start")
    old = await world.gm.pick(await world.gm.does("session end"), AWARD, "Advances")
    before = await world.sheet("Wren")
    asked = await world.gm.does("session start", title="Later")
    assert (await world.look(SESSION.get)).number == 1
    await world.gm.tap(asked, "Start session 2 anyway")
    assert (await world.look(SESSION.get)).heading == "Session 2: Later"
    assert (await world.gm.tap(old, "End the session")).refused_because("another session")
    assert await world.sheet("Wren") == before


async def test_a_bad_amount_ends_nothing(world, party):
    await world.gm.does("session start")
    card = await world.gm.does("session end")
    typo = await world.gm.submit(await world.gm.tap(card, "Set Advances"), each="two")
    assert typo.refused_because("not an amount")
    card = await world.gm.submit(await world.gm.tap(card, "Set Advances"), each="500")
    assert (await world.gm.tap(card, "End the session")).refused_because("0 to 99")
    assert not (await world.look(SESSION.get)).ended


@pytest.mark.parametrize("awarded_at_once", [False, True])
async def test_xp_is_suggested_for_beaten_foes_and_never_given_twice(world, awarded_at_once):
    await world.ann.does(
        "agent create", name="Juno", origin="Trained", ability="Combat", attributes="11 " * 6
    )
    await world.gm.does("session start")
    await world.gm.does("agent foe", name="Goon", hd=1)
    await world.gm.does("encounter start")
    await world.gm.does("agent damage", character="Goon", amount=50)
    [spoils] = (await world.gm.does("encounter end")).also
    if awarded_at_once:
        await world.gm.tap(spoils, "Award")
    await world.gm.tap(await world.gm.does("session end"), "End the session")
    assert (await world.sheet("Juno")).xp == 15
    await world.gm.does("session start")
    assert "suggested" not in await world.gm.does("session end")


async def test_a_tick_can_be_taken_off_again(world, party):
    await world.gm.does("session start")
    before = await world.sheet("Wren")
    card = await world.gm.pick(await world.gm.does("session end"), AWARD, "Advances")
    await world.gm.tap(await world.gm.pick(card, AWARD), "End the session")
    assert (await world.look(SESSION.get)).ended
    assert await world.sheet("Wren") == before


async def test_from_prep_the_table_is_told(world, party):
    gm = world.gm.at(await channels.prep(world.gm))
    await gm.does("session start", title="The Docks")
    await gm.tap(await gm.does("session end"), "End the session")
    log = await world.ann.does("log")
    assert "Session 1: The Docks" in log
    assert "End of session 1" in log
