import asyncio

import discord
import pytest

from bot.discord_io import live_messages
from bot.features.characters.handlers import sheets
from tests.support.table import attached, directly, seat_samples, set_blood, vampire

ROSTER_EDITS = ("PATCH", "/channels/*/messages/*")


def rosters(world, channel=None):
    return [card for card in world.history(channel=channel) if card.text.startswith("The party")]


def edits(world):
    sent = world.env.http_requests
    return [each for each in sent if each.method == "PATCH" and each.path.startswith("/channels")]


@pytest.fixture
async def pinned(world):
    await vampire(world.ann)
    await world.gm.does("roster pin")


async def test_a_mixed_party_is_shown_without_its_secret_npcs(world):
    await seat_samples(world)
    roster = await world.ann.does("roster show")
    everyone = await world.gm.suggestions("sheet", "character")
    public = await world.ann.suggestions("sheet", "character")
    assert [name for name in everyone if name in roster] == [n for n in everyone if n in public]


@pytest.mark.usefixtures("pinned")
async def test_every_path_refreshes_it(world):
    ann = world.ann
    file = attached(world, await ann.does("character export"))
    await ann.does("character import", file=("c.json", file), name="Twin")
    assert "Twin" in world.pins()[0]
    await ann.does("character rename", name="Triplet")
    assert "Triplet" in world.pins()[0]
    await ann.does("undo")
    assert "Twin" in world.pins()[0]
    await set_blood(ann, 0)
    assert "frenzy" in world.pins()[0].text.lower()
    await ann.does("character retire")
    assert "Twin" not in world.pins()[0]
    await ann.at(world.new_channel()).does("character use", character="Vesna")
    assert "Vesna" not in world.pins()[0]


@pytest.mark.usefixtures("pinned")
async def test_deleted_it_is_posted_and_pinned_once_more(world):
    await world.bot.http.delete_message(world.channel.id, world.pins()[0].message.id)
    await world.ann.does("blood spend", use="boost")
    await set_blood(world.ann, 1)
    assert len(rosters(world)) == len(world.pins()) == 1
    assert "1/4" in world.pins()[0]


@pytest.mark.usefixtures("pinned")
async def test_unpinned_it_stays_unpinned_and_up_to_date(world):
    await world.bot.http.unpin_message(world.channel.id, world.pins()[0].message.id)
    await set_blood(world.ann, 1)
    [roster] = rosters(world)
    assert "1/4" in roster
    assert not world.pins()


async def test_without_pin_messages_it_works_and_a_retry_pins_the_same_message(world):
    bot = world.env.bot.user
    denied = {bot: discord.PermissionOverwrite(pin_messages=False)}
    channel = world.guild.create_text_channel("strict", overwrites=denied)
    [note] = (await world.gm.at(channel).does("roster pin")).also
    assert note.private
    assert "Pin Messages" in note
    await vampire(world.ann.at(channel))
    [roster] = rosters(world, channel)
    assert "Vesna" in roster
    await world.bot.http.delete_channel_permissions(channel.id, bot.id)
    assert not (await world.gm.at(channel).does("roster pin")).also
    assert [pin.message.id for pin in world.pins(channel)] == [roster.message.id]


async def test_pinning_sends_one_message_and_one_pin(world):
    await vampire(world.ann)
    await world.gm.does("roster pin")
    sent = [each.method for each in world.env.http_requests if each.path.startswith("/channels")]
    assert sent == ["POST", "PUT"]


async def test_a_failed_pin_is_not_blamed_on_permissions_and_leaves_one_roster(world):
    world.env.inject_error("PUT", "/channels/*/messages/pins/*", status=503)
    [note] = (await world.gm.does("roster pin")).also
    assert "pin it again" in note
    assert "permission" not in note
    await world.gm.does("roster pin")
    assert len(rosters(world)) == len(world.pins()) == 1


async def test_at_the_pin_cap_the_gm_is_told_what_to_fix(world):
    world.env.inject_error("PUT", "/channels/*/messages/pins/*", status=400, code=30003)
    [note] = (await world.gm.does("roster pin")).also
    assert "Unpin something" in note
    assert len(rosters(world)) == 1


async def test_in_an_archived_thread_it_waits_and_after_a_restart_it_catches_up(world):
    await vampire(world.ann)
    thread = await world.new_thread()
    await world.gm.at(thread).does("roster pin")
    world.env.inject_error(*ROSTER_EDITS, status=400, code=50083)
    await world.ann.at(thread).does("blood spend", use="boost")
    assert (await world.sheet("Vesna")).blood == 2
    assert len(edits(world)) == 1
    assert "Blood ●●●" in rosters(world, thread)[0]
    await world.restart()
    await world.env.settle()
    assert "Blood ●●○○ 2/4" in rosters(world, thread)[0]


@pytest.mark.usefixtures("pinned")
async def test_a_stalled_edit_delays_no_reply_and_later_edits_are_merged(world, monkeypatch):
    edit, stalled, released = live_messages.Edits._edit, asyncio.Event(), asyncio.Event()

    async def slow(*args):
        stalled.set()
        await released.wait()
        return await edit(*args)

    monkeypatch.setattr(live_messages.Edits, "_edit", slow)
    for blood in (4, 2, 0, 2, 1):
        record, payload = world.ann.payload("character edit", field="blood", value=str(blood))
        world.env.backend.emit("INTERACTION_CREATE", payload)
        async with asyncio.timeout(30):
            while not record.responded:  # noqa: ASYNC110 - the simulation has no event for it
                await asyncio.sleep(0.001)
            await stalled.wait()
    assert not edits(world)
    released.set()
    await world.env.settle()
    assert len(edits(world)) == 2
    assert "Blood ●○○○ 1/4" in world.pins()[0]


@pytest.mark.usefixtures("pinned")
async def test_a_change_that_it_does_not_show_costs_no_edit(world):
    await world.ann.does("character note", text="Tall")
    assert not edits(world)


@pytest.mark.parametrize("size", [30, 100])
async def test_a_crowd_is_compacted_and_paged_and_nobody_is_lost(world, size):
    await vampire(world.gm)
    file = attached(world, await world.gm.does("character export"))
    await world.gm.does("character retire")
    for cliche in (b"Faded Opera Diva", b"Fence", b"Cab Driver", b"Cook"):
        file = file.replace(cliche, cliche.ljust(90, b"*"))
    names = [f"Vampire {number:03} ".ljust(60, "_") for number in range(size)]
    for number, name in enumerate(names):
        await directly(world.ann if number % 2 else world.bob, sheets.importing(file, name, None))
    await world.gm.does("roster pin")
    [roster] = world.pins()
    shown = sum(name in roster for name in names)
    assert shown == size or f"and {size - shown} more" in roster
    page, text = await world.ann.tap(roster, "Everyone in full"), roster.text
    while "Next" in page.labels:
        text += page.text
        page = await world.ann.tap(page, "Next")
    assert "whole text" not in text
    assert all(name in text + page.text for name in names)


async def test_it_is_grouped_by_game_with_what_needs_attention_first(world):
    await vampire(world.ann)
    await world.bob.does("fudge create", name="Hollis", role="Tough")
    await vampire(world.bob, "Orlok")
    await world.gm.does("gm ask", roll="Fence", character="Orlok")
    await world.gm.does("clock", name="The Prince finds out", segments=4)
    await world.gm.does("clock", name="Ambush", secret=True)
    text = (await world.ann.does("roster show")).text
    in_order = ["Waiting for Orlok", "RISUS", "Vesna ·", "Orlok ·", "FUDGE", "Hollis", "Prince"]
    assert sorted(in_order, key=text.index) == in_order
    assert "Ambush" not in text
