import pytest

from tests.support import channels
from tests.support.encounter import two_agents_in_an_encounter, whose_turn
from tests.support.table import SECRET_DICE, secret_npc, set_blood, undo_roll, vampire


async def blood(world, name):
    return (await world.sheet(name)).blood


async def mistake_then_roll(world):
    """The GM mistypes a change to Vesna, and Bob then answers a request for a roll."""
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    asked = await world.gm.does("gm ask", roll="Fence", character="Orlok")
    await set_blood(world.gm, 1, character="Vesna")
    rolled = await world.bob.tap(asked, asked.labels[0])
    assert not rolled.refused, rolled


async def entries_undone(world):
    return (await world.gm.does("log")).text.count("· undone ·")


async def test_undo_asks_before_it_cancels_another_members_roll(world):
    await mistake_then_roll(world)
    choices = await world.gm.does("undo")
    assert choices.private
    assert (await blood(world, "Vesna"), await entries_undone(world)) == (1, 0)
    undone = await world.gm.tap(choices, "Undo 2")
    assert not undone.private
    assert (await blood(world, "Vesna"), await entries_undone(world)) == (3, 1)


@pytest.mark.parametrize("which", [{}, {"character": "Wren"}])
async def test_a_slip_is_undone_from_beneath_a_roll_that_is_kept_on_the_same_sheet(world, which):
    await world.ann.does("fudge create", name="Wren", role="Fast")
    before = await world.sheet("Wren")
    await world.gm.does("fudge point", grant=5, character="Wren")
    await world.ann.does("fudge roll", approach="Quick")
    rolled = await world.sheet("Wren")
    assert rolled.last_roll
    await world.gm.tap(await world.gm.does("undo", **which), "Undo 2")
    assert await world.sheet("Wren") == rolled.but(fudge_points=before.fudge_points)
    await undo_roll(world.gm)
    assert await world.sheet("Wren") == before


async def test_a_change_that_was_undone_meanwhile_cannot_be_picked(world):
    await mistake_then_roll(world)
    choices = await world.gm.does("undo")
    await world.gm.does("undo", character="Vesna")
    assert (await world.gm.tap(choices, "Undo 2")).refused_because("undone already")
    assert await blood(world, "Vesna") == 3


async def test_undo_for_a_character_takes_its_last_change_whatever_came_since(world):
    await mistake_then_roll(world)
    await set_blood(world.gm, 2, character="Orlok")
    undone = await world.gm.does("undo", character="vesna")
    assert (await blood(world, "Vesna"), await blood(world, "Orlok")) == (3, 2)
    assert "Blood 1 → 3" in undone


async def test_of_a_change_that_others_depend_on_only_that_characters_part_is_undone(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    await set_blood(world.gm, 1, character="Vesna")
    await set_blood(world.gm, 1, character="Orlok")
    await world.gm.does("gm refresh", what="blood")
    refilled = await blood(world, "Orlok")
    await set_blood(world.gm, 0, character="Orlok")
    assert "Only Vesna's part" in await world.gm.does("undo", character="Vesna")
    assert (await blood(world, "Vesna"), await blood(world, "Orlok")) == (1, 0)
    await world.gm.does("undo")
    assert await blood(world, "Orlok") == refilled
    await world.gm.does("undo")
    assert (await blood(world, "Vesna"), await blood(world, "Orlok")) == (1, 1)


async def test_a_player_undoes_only_their_own_change_to_their_own_character(world):
    await vampire(world.ann)
    await world.ann.does("blood spend", use="boost")
    await set_blood(world.gm, 1, character="Vesna")
    await world.ann.fails("undo", character="Vesna", because="Someone else made that change")
    await world.bob.fails("undo", character="Vesna", because="can play Vesna")
    await world.ann.fails("undo", because="must be undone first")
    await world.ann.does("character note", text="A typo")
    await world.ann.does("undo", character="Vesna")
    vesna = await world.character("Vesna")
    assert (vesna.sheet.blood, vesna.profile.note) == (1, "")


async def test_undo_says_who_took_back_what_and_the_values(world, snapshot):
    await vampire(world.ann)
    await world.ann.does("character rename", name="Wren")
    await world.ann.does("character edit", field="clan", value="Gangrel")
    await world.ann.does("blood spend", use="boost")
    await world.gm.does("gm add", member=world.gm)
    snapshot(*[await world.gm.does("undo") for _ in range(4)])


async def test_an_undo_typed_in_a_private_thread_is_announced_at_the_table(world):
    await vampire(world.ann)
    await set_blood(world.gm, 1, character="Vesna")
    thread = await world.new_thread(private=True)
    await world.bot.http.add_user_to_thread(thread.id, world.gm.id)
    await world.gm.at(thread).does("undo")
    for seen in (world.history()[-1], await world.bob.does("log")):
        assert "Undone" in seen
        assert "Blood 1 → 3" in seen


async def test_undoing_a_change_to_a_secret_npc_tells_the_table_none_of_it(world):
    await secret_npc(world.gm)
    await world.gm.does("character edit", character="Stranger", field="Zymurgist dice", value="9")
    await world.gm.does("undo")
    await world.gm.does("undo")
    for seen in (*world.history(), await world.bob.does("log")):
        assert "Stranger" not in seen
        assert f"→ {SECRET_DICE}" not in seen
    assert any(f"9 → {SECRET_DICE}" in seen for seen in world.history(world.gm))


async def test_undo_says_that_a_condition_is_back(world):
    await vampire(world.ann)
    await world.ann.does("recap")
    await world.gm.does("condition", name="Poisoned", character="Vesna")
    await world.gm.does("condition", name="Poisoned", character="Vesna", remove=True)
    assert "Poisoned is back" in await world.gm.does("undo")
    assert "Vesna: now Poisoned" in await world.ann.does("recap")


async def test_only_changes_that_can_be_undone_now_are_offered(world):
    await vampire(world.ann)
    await set_blood(world.gm, 2, character="Vesna")
    await world.ann.does("risus roll", cliche="Fence", blood=True)
    choices = await world.gm.does("undo")
    assert choices.labels == ["Undo 1"]
    assert "2 other changes must wait" in choices


async def test_undoing_end_turn_calls_the_right_player_again(world):
    await two_agents_in_an_encounter(world)
    first = await whose_turn(world)
    await world.gm.does("encounter next")
    assert (await whose_turn(world)).key != first.key
    undone = await world.gm.does("undo")
    assert (await whose_turn(world)).key == first.key
    [turn_card] = undone.also
    assert first.plain_name in turn_card
    assert f"<@{first.owner}>" in turn_card


@pytest.mark.parametrize("which", [{}, {"character": "Quill"}])
async def test_it_asks_before_deleting_another_members_new_character(world, which):
    await world.bob.does("fudge create", name="Quill", role="Fast")
    asked = await world.gm.does("undo", **which)
    assert await world.character("Quill")
    await world.gm.tap(asked, "Delete Quill")
    assert "Quill" not in [each.plain_name for each in await world.characters()]


async def test_undoing_one_victims_damage_takes_their_roll_off_the_request(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    asked = await world.gm.does("gm ask", roll="Fence", target=100, damage="1")
    for person in (world.ann, world.bob):
        await person.tap(asked, "Roll")
    [again] = (await world.gm.does("undo", character="Vesna")).also
    assert "Waiting for Vesna" in again
    assert again.text.count("· Fence 3 → 2") == 1
    assert not (await world.sheet("Vesna")).hurt
    assert (await world.sheet("Orlok")).hurt
    world.wait(5)
    assert not (await world.ann.tap(again, "Roll")).refused


async def test_it_says_when_the_callers_last_entry_is_passed_over(world):
    await vampire(world.ann)
    await set_blood(world.ann, 1)
    await world.ann.does("roll", dice="d6")
    [told] = (await world.ann.does("undo")).also
    assert told.private
    assert "rolls" in told
    await set_blood(world.ann, 1)
    assert not (await world.ann.does("undo")).also


async def test_it_gives_the_time_and_a_house_rule_that_it_restores(world):
    await world.gm.does("time", **{"pass": "1h"})
    await world.gm.does("time", **{"pass": "3 days"})
    assert "Time day 4, 09:00 → day 1, 09:00" in await world.gm.does("undo")
    await world.gm.does("gm houserule", rule="hit points", value="add")
    assert "Hit points at a new level add → reroll" in await world.gm.does("undo")


@pytest.mark.parametrize("in_private", [False, True])
async def test_a_reopened_request_is_posted_where_it_was_asked(world, in_private):
    await vampire(world.ann)
    elsewhere = await channels.linked(world.gm)
    if in_private:
        elsewhere = await channels.private_thread(world, world.ann)
    await world.gm.does("gm ask", roll="Fence")
    await world.ann.at(elsewhere).does("risus roll", cliche="Fence")
    await undo_roll(world.gm)
    assert [card for card in world.history() if "Roll" in card.labels]
    assert not [card for card in world.history(world.ann, elsewhere) if "Roll" in card.labels]


async def test_undoing_an_unseen_npcs_part_does_not_name_it(world):
    await secret_npc(world.gm)
    await secret_npc(world.gm, "Lurker")
    for name in ("Stranger", "Lurker"):
        await world.gm.does("condition", character=name, name="Dazed", until="1 hour")
    await world.gm.does("time", **{"pass": "2 hours"})
    await world.gm.does("character edit", character="Lurker", field="Zymurgist dice", value="8")
    assert "Only an NPC's part" in await world.gm.does("undo", character="Stranger")
    for seen in (*world.history(), await world.bob.does("log"), await world.bob.does("recap")):
        assert "Stranger" not in seen


@pytest.mark.parametrize("cliche", ["Cook", "Fence"])
async def test_undoing_a_round_makes_three_writes_and_two_public_messages_at_most(world, cliche):
    await vampire(world.ann)
    await world.gm.does("risus npc", name="Porter", cliches="Doorman (3)")
    waiting = await world.gm.does("fight attack", target="Vesna")
    world.dice.will_show(6, 6, 6, *[1] * (1 if cliche == "Cook" else 3))
    await world.ann.tap(waiting, cliche)
    choices = await world.gm.does("undo")
    requests, messages = len(world.env.http_requests), len(world.history())
    await world.gm.tap(choices, "Undo 1")
    made = world.env.http_requests[requests:]
    assert sum(r.path.startswith(("/interactions", "/webhooks")) for r in made) <= 3
    [undone, called] = world.history()[messages:]
    assert "Undone" in undone
    assert "Waiting for Vesna" in called or "attacks Vesna" in called
