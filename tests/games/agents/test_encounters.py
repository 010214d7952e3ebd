import pytest

from tests.support.agents import agent, encounter, goons
from tests.support.table import attached


@pytest.fixture
async def board(world):
    """Wren and Rook go first, and then two goons."""
    await agent(world.ann, "Wren", "Transformed", "Speed")
    await agent(world.bob, "Rook", "Trained", "Combat")
    await goons(world.gm, 2, ac=17, ability="Toughness")
    return await encounter(world.gm)


def pinged(world):
    sent = [request.json for request in world.env.http_requests if "callback" in request.path]
    return [int(user) for user in sent[-1]["data"]["allowed_mentions"].get("users", [])]


async def test_next_is_for_whoever_is_up_and_pings_only_the_next_player(world, board):
    assert "or the GM can end this turn" in await world.bob.fails("encounter next")
    turn = await world.ann.tap(board.also[0], "End turn")
    assert pinged(world) == [world.bob.id]
    assert "That turn is over" in await world.gm.tap(board.also[0], "End turn")
    await world.bob.tap(turn, "End turn")
    assert pinged(world) == []


async def test_only_the_gm_starts_ends_and_moves_others(world, board):
    for command in ("encounter end", "encounter start"):
        assert "GM" in await world.ann.fails(command)
    await world.ann.fails("encounter remove", character="Rook")
    await world.ann.fails("encounter remove", character="Goon")
    await world.ann.fails("agent foe", name="Imp", hd=1)
    await world.ann.fails("agent xp", amount=5, character="Wren")
    assert "is running" in await world.gm.fails("encounter start")


async def test_a_foes_numbers_stay_secret(world, board):
    world.dice.will_show(20, 4)
    hit = await world.ann.does("agent attack", target="Goon 1")
    assert hit.text == "Wren rolls 20 against Goon 1: hit\nd20: 20\nd6: 4 = 4 damage"
    world.dice.will_show(5)
    saved = await world.gm.does("agent save", character="Goon 1", ability="Toughness")
    assert saved.text == "Goon 1 rolls 9: failure\nSaving throw"
    await world.gm.does("encounter next")
    turn = await world.gm.does("encounter next")
    endings = ["End turn", "End the foes' turns"]
    assert turn.labels == ["Attack", "Saving throw", "Sheet (GM)", *endings]
    assert (await world.ann.tap(turn, "Sheet")).refused
    assert (await world.ann.tap(board, "Foes")).refused
    assert "Goon 1: HP 4/6 · AC 2 [17]" in await world.gm.tap(board, "Foes")
    assert await world.ann.suggestions("agent attack", "ability", character="Goon 1") == []
    await world.ann.does("log")
    seen = "\n".join(card.text for card in world.history(world.ann))
    assert not [secret for secret in ("[17]", "Toughness", "4/6") if secret in seen]


async def test_a_new_round_resets_uses_and_values_but_not_tiredness(world, board):
    boosted = await world.ann.does("agent use", ability="Speed", on="AC", effort=True)
    assert "AC 9 [10] → 1 [18]" in boosted
    assert "AC 1 [18] · tired" in board
    await world.bob.does("agent attack")
    assert "from next round" in await world.bob.does("agent stance", stance="Defensive")
    for _ in range(4):
        turn = await world.gm.does("encounter next")
    assert "Wren: AC 1 [18] → 9 [10]" in turn
    assert "Rook: Stance Normal → Defensive" in turn
    assert "Speed +4 · Tired −1" in await world.ann.does("agent save", ability="Speed")
    await world.ann.fails("agent use", ability="Speed", on="initiative")


async def test_joining_and_leaving_keep_the_turn(world, board):
    await world.ann.does("agent save", effort=True)
    left = await world.ann.does("encounter remove")
    assert "Rook is up" in left.also[0]
    await world.gm.does("encounter next")
    assert "From next round: Wren" in await world.ann.does("encounter add")
    assert "has been used" in await world.ann.fails("agent save", effort=True)
    await world.gm.tap(await goons(world.gm, 2), "Add to the encounter")
    await world.gm.pick(await world.gm.does("encounter remove"), "Choose", "Goon 2", "Goon 3")
    assert "▶ Goon 1\nGoon 4" in board
    assert "Round 1: Goon 4" in await world.gm.does("encounter next")
    assert "Round 2: Rook" in await world.gm.does("encounter next")


async def test_the_fallen_are_skipped_and_a_removed_agent_gives_up_the_turn(world, board):
    await world.gm.does("roster pin")
    assert "waiting for Wren" in world.pins()[0]
    await world.bob.does("agent damage", amount=6)
    await world.gm.does("roster remove", character="Wren")
    assert "Rook · HP 0/6" in board.text.replace("~", "")
    assert "▶ Goon 1" in board
    assert "Wren" not in board


async def test_an_old_encounters_controls_do_nothing_in_a_new_one(world, board):
    turn = board.also[0]
    await world.gm.does("encounter end")
    await encounter(world.gm)
    assert "encounter is over" in await world.ann.tap(turn, "End turn")
    assert "encounter is over" in await world.ann.pick(turn, "Attack", "Goon 1")


async def test_beaten_foes_give_xp_once_and_can_be_cleared_away(world, board):
    await world.gm.does("agent damage", amount=20, character="Goon 1")
    assert "out of the fight" in await world.ann.fails("agent attack", target="Goon 1")
    [spoils] = (await world.gm.does("encounter end")).also
    assert spoils.private
    assert "Wren: XP 0 → 15" in await world.gm.tap(spoils, "Award")
    world.wait(60)
    assert (await world.gm.tap(spoils, "Award")).refused
    await world.gm.tap(spoils, "Clear away")
    assert await world.ann.suggestions("agent attack", "target", "goon") == ["Goon 2"]


async def test_forty_with_the_longest_names_fit_and_one_more_is_refused(world):
    await world.gm.does("agent foe", name="_" * 56, hd=1, count=40)
    await agent(world.ann, "Wren", "Trained", "Law")
    assert "40 at most" in await world.gm.fails("encounter start")
    await world.gm.does("roster remove", character="Wren")
    board = await world.gm.does("encounter start")
    assert "_ 40" in board
    await agent(world.bob, "Rook", "Trained", "Law")
    assert "40 at most" in await world.bob.fails("encounter add")


async def test_an_agent_exported_mid_round_arrives_without_the_round(world, board):
    await world.ann.does("agent use", ability="Speed", on="AC")
    exported = await world.ann.does("character export")
    elsewhere = world.bob.at(world.new_channel())
    await elsewhere.does("character import", file=("wren.json", attached(world, exported)))
    assert "AC 9 [10]" in await elsewhere.does("sheet")
    for _ in range(2):
        await elsewhere.does("agent save", ability="Speed")


async def test_whoever_is_named_on_a_side_fights_on_it(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.gm.does("agent foe", name="Guard", hd=1)
    await goons(world.gm, 2)
    both = await world.gm.fails("encounter start", agents="Guard", foes="guard")
    assert "both sides" in both
    world.dice.will_show(6, 1)
    board = await world.gm.does("encounter start", agents="Wren, Guard")
    assert "Guard\nInitiative 1 · foes\nGoon 1\nGoon 2" in board
    assert board.also[0].options("Attack") == ["Goon 1", "Goon 2"]
    guard = await world.ann.does("encounter next")
    assert guard.options("Attack") == ["Goon 1", "Goon 2"]
    assert "Guard: HP" in await world.gm.tap(board, "Foes")
    await world.gm.does("agent damage", amount=9, character="Guard")
    assert not (await world.gm.does("encounter end")).also  # a fallen ally is worth no XP


async def test_the_last_foe_has_no_other_turns_to_end(world, board):
    for _ in range(3):
        turn = await world.gm.does("encounter next")
    assert "Goon 2 is up" in turn
    assert "End the foes' turns" not in turn.labels


async def test_a_roll_from_another_channel_offers_no_button_that_cannot_work(world, board):
    assert "End turn" in (await world.ann.does("agent save")).labels
    assert not (await world.ann.at(world.new_channel()).does("agent save")).labels
    assert "End turn" in (await world.ann.at(await world.new_thread()).does("agent save")).labels


async def test_a_turn_offers_an_attack_at_range(world, board):
    await world.ann.does("character edit", field="dexterity", value="16")
    aiming = await world.ann.tap(board.also[0], "Attack at range")
    assert "Dex +1" in await world.ann.pick(aiming, "target", "Goon 1")


async def test_someone_outside_the_encounter_is_told_how_to_join(world, board):
    await world.bob.does("encounter remove")
    assert "not in the encounter" in await world.bob.tap(board, "Boost initiative")


async def test_leaving_and_returning_gives_no_second_use_in_a_round(world, board):
    await world.bob.does("agent save", ability="Combat")
    await world.bob.does("encounter remove")
    await world.bob.does("encounter add")
    assert "used this round" in await world.bob.fails("agent save", ability="Combat")
    await world.bob.does("encounter remove")
    for _ in range(3):
        await world.gm.does("encounter next")
    await world.bob.does("encounter add")
    await world.bob.does("agent save", ability="Combat")


async def test_with_no_foe_standing_a_turn_offers_the_end(world, board):
    assert "End encounter" not in board.also[0].labels
    for name in ("Goon 1", "Goon 2"):
        await world.gm.does("agent damage", amount=20, character=name)
    turn = await world.gm.does("encounter next")
    assert "Beaten: Goon 1 and Goon 2" in await world.gm.tap(turn, "End encounter")


async def test_two_targets_with_one_name_can_be_told_apart(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await agent(world.bob, "Wren", "Trained", "Law")
    await goons(world.gm)
    board = await encounter(world.gm, agents=1, foes=6)
    assert len(set(board.also[0].options("Attack"))) == 2


async def test_a_group_is_found_by_its_plural(world):
    await goons(world.gm)
    await world.gm.does("agent foe", name="Boss", hd=1, count=2)
    board = await world.gm.does("encounter start", foes="bosses")
    assert board.text.endswith("foes\n▶ Boss 1\nBoss 2")


async def test_removing_whoever_is_up_from_the_table_calls_the_next_player(world):
    for player, name in ((world.ann, "Rook"), (world.bob, "Vale")):
        await player.does("agent create", name=name, origin="Trained", ability="Combat")
    assert "Rook is up" in (await world.gm.does("encounter start")).also[0]
    [called] = (await world.gm.does("roster remove", character="Rook")).also
    assert "Vale is up" in called
    assert f"<@{world.bob.id}>" in called


async def test_the_gm_brings_in_an_ally_or_turns_a_foe(world, board):
    await world.gm.does("agent foe", name="Medic", hd=1)
    await world.gm.pick(await world.gm.does("encounter add", side="agents"), "Choose", "Medic")
    await world.gm.does("encounter remove", character="Goon 1")
    await world.gm.does("encounter add", character="Goon 1", side="agents")
    allies, foes = board.text.split("· foes")
    assert allies.split("\n")[-3:-1] == ["Medic", "Goon 1"]
    assert foes == "\nGoon 2"
    await world.ann.does("encounter remove")
    assert "choose a side" in await world.ann.fails("encounter add", side="foes")


async def test_retiring_the_foe_who_is_up_calls_the_next_one(world, board):
    for _ in range(2):
        await world.gm.does("encounter next")
    [called] = (await world.gm.does("character retire", character="Goon 1")).also
    assert "Goon 2 is up" in called
