"""What only a real client or a real install shows. One process lives through it all."""

import pytest
import pytest_asyncio
from discord import Permissions

from bot.discord_io.reach import PERMISSIONS
from storage import departures
from storage.store import Store
from tests.hosting.checks import commands_ended, eventually, player, recorded
from tests.support.shown import Shown
from tests.wire import Fault, Person
from tests.wire.process import until
from tests.wire.things import THREAD, VOICE_CHANNEL

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(loop_scope="module")
async def ann(host):
    return await player(host.discord)


def said_in(person):
    return [Shown(message) for message in person.discord.history(person.channel)]


async def start_a_fight(gm):
    await gm.does("risus npc", name="Porter", cliches="Doorman (3)")
    return await gm.does("fight start", foe="Porter")


async def test_a_command_that_arrives_too_late_changes_nothing(host, ann):
    late = await host.discord.replay("", ann.payload("character rename", name="Morwen"), age=30)
    await eventually(lambda: commands_ended(host, "late"))
    assert await recorded(host.url, late) == 0
    assert "Vesna" in await ann.does("sheet")


@pytest.mark.parametrize("error", [300, -300])
async def test_a_clock_that_is_minutes_wrong_does_not_stop_play(host, ann, error):
    host.discord.clock_error = error
    try:
        first, second = [await ann.does("roll", dice="4dF") for _ in range(2)]
        assert not first.private
        assert not second.exchange.deferred
        await until(lambda: not any(card.text == "Done." for card in said_in(ann)))
    finally:
        host.discord.clock_error = 0
    await ann.does("roll", dice="4dF")


async def test_a_change_whose_reply_is_lost_is_posted_in_the_channel(host, ann):
    host.discord.faults.append(Fault("POST interactions/*", drop=True, times=2))
    lost = await host.discord.send("rename", ann.payload("character rename", name="Morwen"))
    await until(lambda: "Morwen" in said_in(ann)[-1])
    assert f"<@{ann.id}>, that went through" in said_in(ann)[-1]
    assert not lost.messages
    assert await recorded(host.url, lost) == 1


async def test_a_lost_private_reply_is_not_posted_but_its_member_is_told(host, ann):
    host.discord.faults.append(Fault("POST interactions/*", status=404, code=10062))
    await host.discord.send("npc", ann.payload("risus npc", name="Porter", cliches="Doorman (3)"))
    await until(lambda: "went through" in said_in(ann)[-1])
    assert not any("Porter" in card for card in said_in(ann))


async def test_a_channel_that_the_bot_cannot_view_gets_fresh_cards_and_one_notice(host):
    gm = await player(host.discord, host.discord.add_channel(bot_may=0))
    rejected = host.discord.calls["rejected channels"]
    await start_a_fight(gm)
    await until(lambda: any("Give the bot View Channel" in card for card in said_in(gm)))
    for name in ("Morwen", "Orla"):
        renamed = await gm.does("character rename", name=name)
        await until(lambda: any(name in card and card.labels for card in renamed.also))  # noqa: B023
    assert sum("Give the bot View Channel" in card for card in said_in(gm)) == 1
    await gm.fails("roster pin", because="View Channel and Send Messages")

    await host.discord.set_bot_permissions(gm.channel, PERMISSIONS.value)
    await gm.does("character rename", name="Ulla")
    await until(lambda: any("Ulla" in card for card in renamed.also))
    assert host.discord.calls["rejected channels"] == rejected


async def test_a_server_with_no_bot_user_is_told_how_to_add_it_and_has_not_left(host):
    channel = host.discord.add_channel()
    host.discord.gateway.without_bot.add(channel.guild)
    rejected = host.discord.calls["rejected channels"]
    gm = await player(host.discord, channel)
    await gm.fails("roster pin", because="scope=bot")

    manager = Person(host.discord, channel, gm=True)
    await manager.fails("character give", character="Vesna", member=manager, because="scope=bot")
    assert host.discord.calls["rejected channels"] == rejected

    witness = await player(host.discord)
    await host.bot.stop()
    await host.discord.remove_bot(witness.channel.guild)
    await host.bot.start()

    async def gone():
        return (await Store(host.url).query(departures.census))[1]

    await eventually(gone)
    assert await gone() == {witness.channel.guild}


async def test_only_a_member_who_has_left_loses_their_character_to_a_manager(host, ann):
    await ann.does("gm add", member=ann)
    manager = Person(host.discord, ann.channel, gm=True)
    await manager.fails("character give", character="Vesna", member=manager, because="Only")
    host.discord.api.departed.add(ann.id)
    await manager.does("character give", character="Vesna", member=manager)


async def test_a_voice_chat_has_a_roster_but_no_pin(host):
    may = PERMISSIONS | Permissions(connect=True)
    gm = await player(host.discord, host.discord.add_channel(kind=VOICE_CHANNEL, bot_may=may.value))
    pinned = await gm.does("roster pin")
    await until(lambda: pinned.also)
    assert "will update. A voice channel's chat has no pins" in pinned.also[0]


async def test_a_card_in_an_archived_thread_costs_one_call_and_spares_the_roster(host, ann):
    thread = host.discord.add_channel(ann.channel.guild, kind=THREAD, parent=ann.channel.id)
    in_thread = ann.at(thread)
    fight = await start_a_fight(in_thread)
    await in_thread.does("sheet")
    thread.archived, rejected = True, host.discord.calls["rejected channels"]
    for name in ("Morwen", "Orla"):
        await ann.does("character rename", name=name)
        pinned = await ann.does("roster pin")
        await until(lambda: any(name in Shown(pin) for pin in host.discord.pins(ann.channel)))  # noqa: B023
        assert not pinned.also
    assert host.discord.calls["rejected channels"] == rejected + 1
    await in_thread.does("character rename", name="Ulla")
    await until(lambda: "Ulla" in fight)
