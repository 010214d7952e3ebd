"""What every command can rely on: seats, GMs, undo, hidden rolls, controls and the roster."""

import re

import pytest

from tests.support.table import CLICHES, undo_roll, vampire


async def test_a_change_is_announced_with_before_and_after(world):
    await vampire(world.ann)
    spent = await world.ann.does("blood spend", use="boost")
    assert not spent.private
    assert "Vesna" in spent
    assert "Blood 3 → 2" in spent


async def test_twenty_simultaneous_spends_from_a_pool_of_four(world):
    await vampire(world.ann, blood=4)
    events = [world.ann.payload("risus roll", cliche="Fence", blood=True) for _ in range(20)]
    answers = await world.deliver(*events)
    assert sum(not answer.refused for answer in answers) == 4
    assert (await world.sheet("Vesna")).blood == 0


async def test_a_redelivered_command_counts_once(world):
    await vampire(world.ann, blood=1)
    event = world.ann.payload("blood feed")
    await world.deliver(event, event)
    await world.restart()
    await world.deliver(event)
    assert (await world.sheet("Vesna")).blood == 2


async def test_a_refused_command_does_not_count_when_redelivered(world):
    await vampire(world.ann, blood=4)
    event = world.ann.payload("blood feed")
    [answer] = await world.deliver(event)
    assert answer.refused_because("at its cap")
    await world.ann.does("blood spend", use="boost")
    await world.deliver(event)
    assert (await world.sheet("Vesna")).blood == 3


async def test_a_double_tap_counts_once_and_a_later_tap_counts_again(world):
    await vampire(world.ann, blood=1)
    fed = await world.ann.does("blood feed")
    assert "Blood 2 → 3" in await world.ann.tap(fed, "Feed")
    assert (await world.ann.tap(fed, "Feed")).refused_because("already done")
    world.wait(60)
    await world.restart()
    assert "Blood 3 → 4" in await world.ann.tap(fed, "Feed")


async def test_a_double_tap_on_again_rolls_once_for_each_player(world):
    rolled = await world.ann.does("roll", dice="1d1+41")
    assert "42" in await world.ann.tap(rolled, "Again")
    assert (await world.ann.tap(rolled, "Again")).refused_because("already done")
    assert "42" in await world.bob.tap(rolled, "Again")
    world.wait(60)
    assert "42" in await world.ann.tap(rolled, "Again")


async def test_a_call_too_long_for_an_id_survives_a_restart(world):
    rolled = await world.ann.does("roll", dice="+".join(["1d1"] * 60))
    await world.restart()
    assert "60" in await world.ann.tap(rolled, "Again")


async def test_only_the_owner_or_the_gm_plays_a_character(world):
    await vampire(world.ann)
    await world.bob.fails("blood feed", character="Vesna", because="or the GM can play Vesna")
    assert "acted for" in await world.gm.does("blood feed", character="vesna")


async def test_manage_channels_counts_as_gm_only_until_there_is_one(world):
    await world.bob.fails("gm add", member=world.bob, because="Manage Channels")
    assert f"<@{world.bob.id}>" in await world.gm.does("gm add", member=world.bob)
    await world.gm.fails("roster pin", because="Only this table's GM")
    await world.bob.does("roster pin")
    await world.gm.does("gm remove", member=world.bob)
    await world.bob.fails("roster unpin", because="Only this table's GM")


async def test_a_thread_shares_its_channels_table_until_it_has_a_gm(world):
    await vampire(world.ann)
    thread = await world.new_thread()
    assert "Vesna" in await world.bob.at(thread).does("roster show")
    await world.gm.at(thread).does("gm add", member=world.bob)
    assert "Vesna" not in await world.bob.at(thread).does("roster show")


async def test_the_active_character_acts_and_elsewhere_a_picker_asks(world):
    await vampire(world.ann, "Vesna", 1)
    await vampire(world.ann, "Orlok", 1)
    assert "Orlok" in await world.ann.does("blood feed")
    await world.ann.does("character use", character="Vesna")
    assert "Vesna" in await world.ann.does("blood feed")

    away = world.ann.at(world.new_channel())
    picker = await away.slash("blood feed")
    assert picker.private
    await world.restart()
    fed = await away.pick(picker, "Choose", "Orlok")
    assert not fed.private
    assert "Blood 2 → 3" in fed
    assert (await away.pick(picker, "Choose", "Vesna")).refused_because("already done")


async def test_characters_stay_in_their_server(world):
    await vampire(world.ann)
    abroad = world.ann.at(world.new_channel(server=world.env.create_guild()))
    await abroad.fails("sheet", character="Vesna", because="no character")
    assert await abroad.suggestions("sheet", "character") == []


@pytest.mark.parametrize(
    ("name", "typed"), [("O’Hara", "o'hara"), ("Zoë", " ZOE "), ("Al Bo", "bo")]
)
async def test_names_match_as_people_type_them(world, name, typed):
    await vampire(world.ann, name)
    assert name in await world.bob.does("sheet", character=typed)


async def test_a_near_miss_gets_a_suggestion_and_a_name_is_unique(world):
    await vampire(world.ann)
    await world.ann.fails("sheet", character="Vensa", because="Did you mean Vesna?")
    await world.ann.fails("risus create", name="VESNA", cliches=CLICHES, because="already")


async def test_undo_walks_back_and_a_player_cannot_undo_dice(world):
    await vampire(world.ann, blood=1)
    await world.ann.does("blood feed")
    await world.ann.does("risus roll", cliche="Fence", blood=True)
    await world.ann.fails("undo", because="rolled dice")
    assert "Blood 1 → 2" in await undo_roll(world.gm)
    assert "Blood 2 → 1" in await world.ann.does("undo")
    await undo_roll(world.gm)
    await world.ann.fails("sheet", because="no character")
    await world.gm.fails("undo", because="to undo")


async def test_undo_is_refused_while_a_later_change_stands(world):
    await vampire(world.ann, blood=1)
    await world.ann.does("blood feed")
    await world.gm.does("blood feed", character="Vesna")
    await world.ann.fails("undo", because="later change")


async def test_a_hidden_roll_shows_its_change_and_can_be_revealed_later(world):
    await vampire(world.ann)
    world.dice.will_show(6, 6, 6, 5)
    hidden = await world.ann.does("risus roll", cliche="Fence", blood=True, hidden=True)
    [notice] = hidden.also
    assert hidden.private
    assert not notice.private
    assert "Blood 3 → 2" in notice
    assert "23" not in notice
    await world.ann.does("roll", dice="1d6", hidden=True)
    await world.restart()
    shown = await world.ann.tap(hidden, "Reveal")
    assert not shown.private
    assert "23" in shown
    assert "1 other hidden roll" in shown


async def test_the_roster_follows_changes_from_anywhere(world):
    await world.gm.does("roster pin")
    await vampire(world.ann)
    await world.ann.at(world.new_channel()).does("blood spend", use="boost")
    assert re.search(r"Blood \S+ 2/4", world.pins()[0].text)
    await world.ann.does("undo")
    assert re.search(r"Blood \S+ 3/4", world.pins()[0].text)
    await world.gm.does("roster unpin")
    assert not world.pins()
    await world.gm.does("undo")
    assert "Vesna" in world.pins()[0]


async def test_a_private_note_can_follow_a_public_reply(world):
    world.env.inject_error("PUT", "/channels/*/messages/pins/*", status=403, code=50013, times=None)
    [note] = (await world.gm.does("roster pin")).also
    assert note.private
    assert "Pin Messages" in note


async def test_a_request_keeps_the_target_that_was_meant_when_it_was_made(world):
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.bob.does("fudge create", name="Orlok", role="Fast")
    asked = await world.ann.does(
        "scale contest", level="Good", against_level="Quick", opponent="orl"
    )
    await world.bob.does("character rename", name="Count")
    await world.bob.does("fudge create", name="Orlando", role="Fast")
    answered = await world.bob.tap(asked, "Accept")
    assert "Count" in answered
    assert "Orlando" not in answered


async def test_changes_to_a_whole_large_party_go_on_to_further_cards(world):
    for number in range(50):
        await world.ann.does("fudge create", name=f"{number} {'w' * 57}", role="Fast")
    granted = await world.gm.does("fudge point", grant=2)
    assert granted.also
    assert sum(card.text.count("0 → 2") for card in [granted, *granted.also]) == 50
