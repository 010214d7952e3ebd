"""What linking, unlinking and undoing them do to every other feature's data."""

import re

import pytest

from bot.features.items.state import on_table
from bot.features.tables import merging
from bot.games.fudge.state import book
from tests.support import channels
from tests.support.items import items_of
from tests.support.table import SECRET_WORD, attached, secret_npc, set_blood, vampire


async def link(gm, channel, **options):
    linked = await gm.does("table link", channel=channel, **options)
    return await gm.tap(linked, "Link it") if "Link it" in linked.labels else linked


async def loot_at(world, channel):
    lying = await world.look(on_table, world.gm.at(channel))
    return {item.name: item.count for item in lying}


async def test_a_secret_note_moves_with_its_character(world):
    gm, side = world.gm, world.new_channel()
    await vampire(world.ann)
    await gm.does("character note", character="Vesna", text="Owes the Prince", secret=True)
    await world.ann.at(side).does("character use", character="Vesna")
    await gm.at(side).does("character note", character="Vesna", text=SECRET_WORD, secret=True)
    await link(gm, side)
    [note] = (await gm.does("sheet", character="Vesna")).also
    assert SECRET_WORD in note
    assert "Owes the Prince" in note


async def test_loot_is_neither_lost_nor_doubled_by_a_link(world):
    gm, side, third = world.gm, world.new_channel(), world.new_channel()
    await vampire(world.ann)
    pile = await gm.at(side).does("item add", name="Ruby", loot=True)
    await gm.at(third).does("item add", name="Rope", count=2, loot=True)
    await link(gm, side)
    await link(gm, third)
    assert await loot_at(world, side) == {"Ruby": 1, "Rope": 2}
    assert not (await world.ann.at(side).tap(pile, "Claim")).refused
    await gm.does("table unlink", channel=side)
    assert [item.name for item in await items_of(world)] == ["Ruby"]
    assert await loot_at(world, side) == {}


async def test_what_waits_in_a_channel_can_be_answered_after_it_is_linked(world):
    gm, side = world.gm, world.new_channel()
    await gm.at(side).does("gm add", member=gm)
    await vampire(world.ann.at(side))
    await vampire(world.bob.at(side), "Orlok")
    asked = await gm.at(side).does("gm ask", roll="Fence", character="Vesna")
    request = await world.ann.at(side).does("item add", name="Foil", bonus=1)
    await world.bob.at(side).does("risus contest", opponent="Vesna", cliche="Cook")
    await link(gm, side)
    assert "Orlok's challenge" in await world.ann.does("todo")
    assert not (await world.ann.at(side).tap(asked, "Roll")).refused
    assert not (await gm.at(side).tap(request, "Approve")).refused
    assert [item.name for item in await items_of(world)] == ["Foil"]


async def test_a_retired_npc_of_a_channel_that_becomes_prep_is_offstage(world):
    gm, prep = world.gm, channels.private_channel(world, world.gm)
    await secret_npc(gm.at(prep))
    await gm.at(prep).does("character retire", character="Stranger")
    await link(gm, prep, prep=True)
    await gm.at(prep).does("character restore")
    assert (await world.character("Stranger")).offstage


async def test_undoing_an_unlink_strands_nobody(world):
    gm = world.gm
    side = await channels.linked(gm)
    await gm.does("table unlink", channel=side)
    await secret_npc(gm.at(side))
    await gm.fails("undo", because="has characters")
    await gm.at(side).does("undo")
    await gm.does("undo")


async def test_undoing_the_founding_of_a_threads_table_strands_nobody(world):
    gm, thread = world.gm, await world.new_thread()
    await gm.at(thread).does("gm add", member=gm)
    await vampire(world.ann.at(thread))
    await gm.fails("undo", because="has characters")


async def test_no_undo_sends_a_character_to_a_table_that_has_been_merged(world):
    gm, side = world.gm, world.new_channel()
    await secret_npc(gm.at(side))
    await vampire(world.ann.at(side))
    await link(gm, side)
    await set_blood(world.ann, 1)
    await gm.fails("undo", character="Stranger", because="part of another table")
    assert (await world.character("Stranger")).table_id == world.channel.id


async def read_by(person):
    log = await person.does("log")
    download = attached(person.world, await person.tap(log, "Download")).decode()
    return log.text + download + (await person.does("recap")).text


async def test_the_log_keeps_a_private_channel_private_after_it_is_unlinked(world):
    await world.ann.does("roll", dice="1d6")
    backroom = await channels.linked(world.gm)
    await channels.shut_out(world, world.bob, backroom)
    await world.ann.at(backroom).does("roll", dice=f"1d6 # {SECRET_WORD}")
    await world.gm.does("table unlink", channel=backroom)
    assert SECRET_WORD not in await read_by(world.bob)


async def test_the_log_keeps_the_threads_of_a_private_channel_private(world):
    story, thread = world.new_channel(), await world.new_thread()
    await world.gm.does("table link", channel=story)
    await world.ann.at(story).does("roll", dice="1d6")
    await channels.shut_out(world, world.bob, world.channel)
    await world.ann.at(thread).does("roll", dice=f"1d6 # {SECRET_WORD}")
    await world.bot.get_channel(thread.id).edit(archived=True)
    await world.env.settle()
    assert SECRET_WORD not in await read_by(world.bob.at(story))
    assert SECRET_WORD in await read_by(world.gm)


async def test_speech_in_a_private_channel_of_no_table_is_not_in_the_partys_log(world):
    await vampire(world.ann)
    await world.ann.at(channels.private_channel(world, world.ann)).does("say", text=SECRET_WORD)
    assert SECRET_WORD not in await read_by(world.bob)


async def test_a_link_keeps_to_the_limit_on_clocks(world, monkeypatch):
    monkeypatch.setattr(merging, "MOST_CLOCKS", 1)
    gm, side = world.gm, world.new_channel()
    await gm.does("clock", name="The siege")
    await gm.at(side).does("clock", name="The flood")
    assert (await link(gm, side)).refused_because("1 clocks at most")


async def test_a_link_is_not_undone_from_under_a_fight(world):
    gm = world.gm
    await vampire(world.ann)
    await secret_npc(gm)
    side = await channels.linked(gm)
    await world.ann.at(side).does("fight attack", target="Stranger")
    undone = await gm.tap(await gm.does("undo"), "Undo 2")
    assert undone.refused_because("is in a fight")


async def test_a_linked_channels_earlier_log_joins_the_tables_in_order(world):
    gm, side = world.gm, world.new_channel()
    for number in range(12):
        await world.ann.at([side, world.channel][number % 2]).does(
            "roll", dice=f"1d6 # go{number}."
        )
    await world.ann.at(side).does("roll", dice=f"1d6 # {SECRET_WORD}", hidden=True)
    await gm.does("table link", channel=side)
    log = await world.bob.does("log")
    text = log.text
    while "Older" in log.labels:
        await world.bob.tap(log, "Older")
        text += log.text
    assert re.findall(r"go(\d+)\.", text) == [str(n) for n in range(11, -1, -1)]
    assert SECRET_WORD not in await read_by(world.bob)
    assert SECRET_WORD in await gm.does("log")
    await gm.does("table unlink", channel=side)
    await world.ann.at(side).does("roll", dice="1d6 # afterwards")
    assert "afterwards" not in await read_by(gm)


async def test_the_earlier_log_of_a_prep_channel_is_the_gms_even_once_it_is_deleted(world):
    gm, prep = world.gm, world.new_channel()
    await world.ann.does("roll", dice="1d6")
    await gm.at(prep).does("roll", dice=f"1d6 # {SECRET_WORD}")
    await gm.tap(await gm.does("table link", channel=prep, prep=True), "Link it")
    assert SECRET_WORD not in await read_by(world.bob)
    await world.bot.http.delete_channel(prep.id)
    await gm.tap(await gm.does("table show"), "Forget deleted channels")
    assert SECRET_WORD not in await read_by(world.bob)
    assert SECRET_WORD in await gm.does("log")


@pytest.fixture
async def backroom(world):
    """A linked channel that Bob cannot view."""
    channel = channels.private_channel(world, world.gm, world.ann)
    await world.gm.does("table link", channel=channel)
    return channel


async def test_a_deleted_private_channels_log_stays_with_those_who_played_there(world, backroom):
    dice = await channels.linked(world.gm)
    await world.gm.at(dice).does("roll", dice="1d6 # for all")
    await world.gm.at(backroom).does("roll", dice=f"1d6 # {SECRET_WORD}")
    await world.ann.at(backroom).does("roll", dice="1d6")
    for channel in (dice, backroom):
        await world.bot.http.delete_channel(channel.id)
    assert SECRET_WORD in await read_by(world.ann)
    assert "for all" in await read_by(world.bob)
    assert SECRET_WORD not in await read_by(world.bob)


async def test_so_does_that_of_one_which_was_made_private_after_it_was_linked(world):
    later = await channels.linked(world.gm)
    await channels.make_private(world, later, world.gm)
    await world.gm.at(later).does("roll", dice=f"1d6 # {SECRET_WORD}")
    await world.bot.http.delete_channel(later.id)
    assert SECRET_WORD in await read_by(world.gm)
    assert SECRET_WORD not in await read_by(world.bob)


async def test_an_undo_is_told_in_the_channel_of_its_change(world, backroom):
    gm = world.gm
    await vampire(world.bob)
    await gm.at(backroom).does("gm ask", roll=SECRET_WORD)
    await gm.does("undo")
    assert f"Undone: The GM asks for {SECRET_WORD}" in world.history(world.ann, backroom)[-1]
    await set_blood(world.bob, 1)
    await gm.at(backroom).does("undo")
    assert "Blood 1 → 3" in world.history()[-1]
    assert SECRET_WORD not in str(world.history()) + await read_by(world.bob)


async def test_what_a_private_channel_waits_for_stays_there(world, backroom):
    await vampire(world.bob)
    await world.gm.does("roster pin")
    await world.gm.at(backroom).does("gm ask", roll="Fence", target=99, damage="2")
    assert f"Waiting for Vesna in <#{backroom.id}>" in world.pins()[0]
    assert "request" not in await world.bob.does("risus roll", cliche="Fence")


async def test_two_stunt_books_become_one_and_a_learned_stunt_still_works(world):
    gm, side = world.gm, world.new_channel()
    await gm.does("fudge stunt", name="Dash", role="Fast", text="Ours")
    await gm.at(side).does("fudge stunt", name="DASH", role="Fast", text="Theirs")
    await gm.at(side).does("fudge stunt", name="Vault", role="Fast", text="Over a wall")
    await gm.at(side).does("fudge stunt", name="Blur", role="Fast", text="Gone", requires="DASH")
    await world.ann.at(side).does("fudge create", name="Wren", role="Fast")
    await world.ann.at(side).pick(await world.ann.at(side).does("fudge stunt"), "Learn", "Vault")
    await link(gm, side)
    stunts = (await world.look(book, gm)).stunts
    assert [(each.name, each.text, each.requires) for each in stunts] == [
        ("Dash", "Ours", ()),
        ("Vault", "Over a wall", ()),
        ("Blur", "Gone", ("Dash",)),
    ]
    await world.ann.does("fudge roll", approach="Quick", stunt="Vault")
    await gm.does("table unlink", channel=side)
    assert (await world.look(book, gm.at(side))).named("Dash").text == "Theirs"


async def test_stunt_books_too_full_to_join_refuse_the_link(world, monkeypatch):
    monkeypatch.setattr("rules.fudge.trees.MOST_PER_ROLE", 1)
    gm, side = world.gm, world.new_channel()
    await gm.does("fudge stunt", name="Dash", role="Fast", text="Run")
    await gm.at(side).does("fudge stunt", name="Vault", role="Fast", text="Over a wall")
    assert (await link(gm, side)).refused_because("Together the tables have over 1 Fast")


@pytest.mark.parametrize("away", ["retire", "leave"])
async def test_a_secret_note_outlasts_a_link_while_its_character_has_no_seat(world, away):
    gm, ann, side = world.gm, world.ann, world.new_channel()

    async def note_in(channel):
        await ann.at(channel).does("character use", character="Vesna")
        [note] = (await gm.at(channel).does("sheet", character="Vesna")).also
        return note.text

    await vampire(ann.at(side))
    await gm.at(side).does("character note", character="Vesna", text=SECRET_WORD, secret=True)
    await ann.at(side).does(f"character {away}")
    await link(gm, side)
    if away == "retire":
        await ann.does("character restore")
    assert SECRET_WORD in await note_in(world.channel)
    await gm.does("table unlink", channel=side)
    assert SECRET_WORD in await note_in(side)
    await link(gm, side)
    assert (await note_in(side)).count(SECRET_WORD) == 1


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("item add", {"name": "Ruby", "loot": True}, "Loot"),
        ("time", {"pass": "300 days"}, "day 301"),
        ("table reminders", {"after": "1h", "skip_after": "2h"}, "skip"),
        ("fudge stunt", {"name": "Dash", "role": "Fast", "text": "Run"}, "Fudge stunts"),
        ("roster pin", {}, "roster"),
    ],
)
async def test_a_link_asks_about_anything_that_the_channel_has(world, name, options, said):
    side = world.new_channel()
    await world.gm.at(side).does(name, **options)
    assert said in await world.gm.does("table link", channel=side)
    assert not await world.look(lambda context: context.table.channels)


async def test_nothing_of_a_channel_that_becomes_prep_reaches_players(world):
    gm, prep = world.gm, channels.private_channel(world, world.gm)
    await gm.at(prep).does("fudge stunt", name=SECRET_WORD, role="Fast", text="Run")
    await gm.at(prep).does("time", **{"pass": "300 days"})
    await vampire(gm.at(prep), SECRET_WORD)
    stunts = await world.look(book, gm.at(prep))
    await link(gm, prep, prep=True)
    assert SECRET_WORD not in str(await world.look(book))
    assert "Time" not in await world.ann.does("table show")
    assert (await world.character(SECRET_WORD)).table_id is None
    await gm.does("table unlink", channel=prep)
    assert await world.look(book, gm.at(prep)) == stunts
