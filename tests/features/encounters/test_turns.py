"""Starting, ending turns, joining and leaving, as every game with turns has them."""

import pytest

from bot.cards.card import Button, Card
from bot.engine.live import waits
from bot.games.agents.state import ENCOUNTER
from tests.support.agents import agent, encounter, goons, order, two_against_two


@pytest.fixture
async def live(world):
    return await two_against_two(world)


def pinged(world):
    """Those whom the latest turn's card notified."""
    sent = [
        r.json for r in world.env.http_requests if r.method == "POST" and "is up" in str(r.json)
    ]
    message = next(each.get("data", each) for each in reversed(sent) if each.get("type") != 7)
    return [int(user) for user in message["allowed_mentions"].get("users", [])]


async def test_next_is_for_whoever_is_up_and_pings_only_the_next_player(world, live):
    await world.bob.fails("encounter next", because="or the GM can end this turn")
    turn = await world.ann.tap(live.also[0], "End turn")
    assert pinged(world) == [world.bob.id]
    assert (await world.gm.tap(live.also[0], "End turn")).refused_because("That turn is over")
    await world.bob.tap(turn, "End turn")
    assert pinged(world) == []
    assert (await order(world)).up == (1, "Goon 1")


async def test_only_the_gm_starts_ends_and_moves_others(world, live):
    await world.ann.fails("encounter end", because="GM can end an encounter")
    await world.ann.fails("encounter start", because="GM can start an encounter")
    for name in ("Rook", "Goon"):
        await world.ann.fails("encounter remove", character=name, because="GM can move other")
    await world.gm.fails("encounter start", because="on here already")


async def test_joining_and_leaving_keep_the_turn(world, live):
    left = await world.ann.does("encounter remove")
    assert "Rook is up" in left.also[0]
    await world.gm.does("encounter next")
    assert "From next round: Wren" in await world.ann.does("encounter add")
    await world.ann.fails("encounter add", because="Already in the encounter")
    await world.gm.tap(await goons(world.gm, 2), "Add to the encounter")
    await world.gm.pick(await world.gm.does("encounter remove"), "Choose", "Goon 2", "Goon 3")
    now = await order(world)
    assert (now.agents, now.foes, now.up) == (["Rook", "Wren"], ["Goon 1", "Goon 4"], (1, "Goon 1"))
    for up in ((1, "Goon 4"), (2, "Rook")):
        await world.gm.does("encounter next")
        assert (await order(world)).up == up


async def test_the_fallen_are_skipped_and_a_removed_agent_gives_up_the_turn(world, live):
    await world.gm.does("roster pin")
    assert "Waiting for Wren" in world.pins()[0]
    await world.bob.does("agent damage", amount=6)
    await world.gm.does("roster remove", character="Wren")
    now = await order(world)
    assert (now.agents, now.up) == (["Rook"], (1, "Goon 1"))
    assert "▶ Goon 1" in live


async def test_an_old_encounters_controls_do_nothing_in_a_new_one(world, live):
    turn = live.also[0]
    await world.gm.does("encounter end")
    assert (await world.ann.tap(turn, "End turn")).refused_because("That encounter is over")
    await encounter(world.gm)
    assert (await world.ann.tap(turn, "End turn")).refused_because("is over")
    assert (await world.ann.pick(turn, "Attack", "Goon 1")).refused_because("is over")


async def test_forty_with_the_longest_names_fit_and_one_more_is_refused(world):
    await world.gm.does("agent foe", name="_" * 56, hd=1, count=40)
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.gm.fails("encounter start", because="40 characters at most")
    await world.gm.does("roster remove", character="Wren")
    assert "and 24 more" in await world.gm.does("encounter start")
    await agent(world.bob, "Rook", "Trained", "Law")
    await world.bob.fails("encounter add", because="40 characters at most")


async def test_whoever_is_named_on_a_side_fights_on_it(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.gm.does("agent foe", name="Guard", hd=1)
    await goons(world.gm, 2)
    await world.gm.fails("encounter start", agents="Guard", foes="guard", because="both sides")
    world.dice.will_show(6, 1)
    live = await world.gm.does("encounter start", agents="Wren, Guard")
    now = await order(world)
    assert (now.agents, now.foes) == (["Wren", "Guard"], ["Goon 1", "Goon 2"])
    assert live.also[0].options("Attack") == ["Goon 1", "Goon 2"]
    guard = await world.ann.does("encounter next")
    assert guard.options("Attack") == ["Goon 1", "Goon 2"]
    assert "Guard: HP" in await world.gm.tap(live, "Foes")
    await world.gm.does("agent damage", amount=9, character="Guard")
    assert not (await world.gm.does("encounter end")).also  # a fallen ally is worth no XP


async def test_the_button_under_new_foes_brings_in_those_alone(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.gm.does("agent foe", name="Mastermind", hd=9)
    live = await world.gm.tap(await goons(world.gm, 3), "Start an encounter")
    now = await order(world)
    assert (now.agents, now.foes) == (["Wren"], ["Goon 1", "Goon 2", "Goon 3"])
    assert "Mastermind" not in live


async def test_an_unfinished_agent_is_named_as_left_out_and_joins_when_ready(world):
    draft = await world.ann.does("agent create", name="Wren", origin="Trained")
    await goons(world.gm)
    notice = (await encounter(world.gm)).also[0]
    assert "Wren is not finished" in notice
    assert (await world.ann.tap(notice, "Join")).refused_because("not finished")
    await world.ann.pick(draft, "specialty", "Law")
    await world.ann.tap(notice, "Join")
    assert (await order(world)).agents == ["Wren"]


async def test_the_last_foe_has_no_other_turns_to_end(world, live):
    for _ in range(3):
        turn = await world.gm.does("encounter next")
    assert (await order(world)).up == (1, "Goon 2")
    assert "End the foes' turns" not in turn.labels


async def test_with_no_foe_standing_a_turn_offers_the_end(world, live):
    assert "End encounter" not in live.also[0].labels
    for name in ("Goon 1", "Goon 2"):
        await world.gm.does("agent damage", amount=20, character=name)
    turn = await world.gm.does("encounter next")
    assert "Beaten: Goon 1 and Goon 2" in await world.gm.tap(turn, "End encounter")


async def test_removing_the_last_foe_offers_the_end(world, live):
    assert not (await world.gm.does("encounter remove", character="Goon 1")).also
    [offer] = (await world.gm.does("character retire", character="Goon 2")).also
    assert not offer.private
    await world.gm.tap(offer, "End encounter")
    assert await world.scene(ENCOUNTER) is None


async def test_a_group_is_found_by_its_plural(world):
    await goons(world.gm)
    await world.gm.does("agent foe", name="Boss", hd=1, count=2)
    await world.gm.does("encounter start", foes="bosses")
    assert (await order(world)).foes == ["Boss 1", "Boss 2"]


async def test_removing_whoever_is_up_from_the_table_calls_the_next_player(world):
    for player, name in ((world.ann, "Rook"), (world.bob, "Vale")):
        await player.does("agent create", name=name, origin="Trained", ability="Combat")
    assert "Rook is up" in (await world.gm.does("encounter start")).also[0]
    [called] = (await world.gm.does("roster remove", character="Rook")).also
    assert "Vale is up" in called
    assert f"<@{world.bob.id}>" in called


async def test_the_gm_brings_in_an_ally_or_turns_a_foe(world, live):
    await world.gm.does("agent foe", name="Medic", hd=1)
    await world.gm.pick(await world.gm.does("encounter add", side="agents"), "Choose", "Medic")
    await world.gm.does("encounter remove", character="Goon 1")
    await world.gm.does("encounter add", character="Goon 1", side="agents")
    now = await order(world)
    assert (now.agents, now.foes) == (["Wren", "Rook", "Medic", "Goon 1"], ["Goon 2"])
    await world.gm.does("encounter remove", character="Medic")
    await world.gm.does("encounter add", character="Medic")
    assert (await order(world)).agents[-1] == "Medic"
    await world.ann.does("encounter remove")
    await world.ann.fails("encounter add", side="foes", because="choose a side")


async def test_retiring_the_foe_who_is_up_calls_the_next_one(world, live):
    for _ in range(2):
        await world.gm.does("encounter next")
    [called] = (await world.gm.does("character retire", character="Goon 1")).also
    assert "Goon 2 is up" in called


async def test_a_thread_holds_an_encounter_of_its_own(world, live):
    gm = world.gm.at(await world.new_thread())
    await gm.does("agent foe", name="Imp", hd=1)
    await gm.fails("encounter start", agents="Rook", because="Rook is in an encounter")
    await world.bob.does("encounter remove")
    world.dice.will_show(6, 1)
    await gm.does("encounter start")
    assert "Imp is up" in await gm.does("encounter next")
    assert (await order(world)).up == (1, "Wren")
    await world.gm.does("encounter end")
    assert (await world.sheet("Rook")).round is not None
    assert (await order(world)).agents == ["Rook"]


async def test_a_game_without_turns_has_no_encounter(world):
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.gm.fails("encounter start", because="Nobody here can fight yet")
    await world.gm.fails("encounter start", agents="Wren", because="has no turns")
    await world.gm.fails("encounter next", because="No encounter is on")


async def test_undoing_the_end_of_a_turn_calls_that_player_again(world, live):
    await world.ann.does("encounter next")
    undone = await world.ann.does("undo")
    assert (await order(world)).up == (1, "Wren")
    [called] = [card for card in undone.also if "Wren is up" in card]
    await world.ann.tap(called, "End turn")
    assert (await order(world)).up == (1, "Rook")


async def test_a_turn_card_loses_its_controls_however_the_turn_ends(world, live):
    wren = live.also[0]
    rook = await world.gm.does("encounter next")
    assert not wren.labels
    assert "End turn" in rook.labels
    await world.gm.does("encounter end")
    assert not rook.labels


async def test_whoever_is_up_finds_their_turn_among_the_waits(world, live):
    [wait] = await world.look(waits.at_table)
    todo = await world.show(Card("To do", controls=[Button("Go", wait.answer)]))
    turn = await world.ann.tap(todo, "Go")
    assert turn.private
    await world.ann.tap(turn, "End turn")
    assert (await order(world)).up == (1, "Rook")


async def test_removing_someone_by_name_finds_the_encounter_that_they_are_in(world, live):
    gm = world.gm.at(await world.new_thread())
    await gm.does("agent foe", name="Imp", hd=1)
    await gm.does("encounter start")
    await gm.does("encounter remove", character="Goon 2")
    assert (await order(world)).foes == ["Goon 1"]


async def test_undo_names_the_turn_that_was_ended_and_the_start(world, live):
    await world.ann.does("encounter next")
    assert "Undone: End of Wren's turn in round 1" in await world.gm.does("undo")
    assert (await order(world)).up == (1, "Wren")
    assert "Undone: An encounter starts" in await world.gm.does("undo")
    assert await world.scene(ENCOUNTER) is None


async def test_a_private_card_offers_no_end_turn_that_it_could_not_lose(world, live):
    assert (await world.ann.does("agent save", hidden=True)).labels == ["Reveal"]
    assert (await world.ann.does("agent save")).labels == ["End turn"]
