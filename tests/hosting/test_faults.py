"""Discord and the disk misbehave. One process lives through it all."""

import asyncio
import resource
import sys

import pytest
import pytest_asyncio

from storage import database
from tests.hosting.checks import (
    assert_consistent,
    commands_ended,
    eventually,
    get,
    metric,
    player,
    recorded,
)
from tests.support.databases import sql
from tests.support.shown import Shown
from tests.wire import Answer, Fault
from tests.wire.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

CALLBACK = "POST interactions/*"


@pytest_asyncio.fixture(loop_scope="module")
async def ann(host):
    yield await player(host.discord)
    assert not any(fault.times for fault in host.discord.faults)


async def note(person, text="a new note"):
    return await person.discord.send("note", person.payload("character note", text=text))


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 429, "times": 2},
        {"status": 502},
        {"drop": True},
        {"drop": True, "applied": True},
        {"delay": 0.3, "applied": True},
    ],
    ids=str,
)
async def test_a_reply_that_meets_a_fault_arrives_once(host, ann, fault):
    before, done = len(host.discord.history(ann.channel)), await commands_ended(host, "done")
    host.discord.faults.append(Fault(CALLBACK, **fault))
    answer = await ann.does("roll", dice="3d6")

    async def finished():
        return await commands_ended(host, "done") == done + 1

    await eventually(finished)
    assert len(host.discord.history(ann.channel)) == before + 1
    assert await recorded(host.url, answer.exchange) == 1


async def test_a_reply_that_automod_blocks_is_explained(host, ann):
    host.discord.faults.append(Fault(CALLBACK, status=400, code=200000))
    answer = await ann.slash("roll", dice="3d6")
    assert answer.private
    assert "would not show" in answer
    assert await recorded(host.url, answer.exchange) == 1


async def test_a_redelivery_changes_nothing_and_says_nothing(host, ann):
    roll, sheet = await ann.does("roll", dice="3d6"), await ann.does("sheet")
    before = [message.json() for message in host.discord.history(ann.channel)]
    for answer in (sheet, roll):
        await host.discord.deliver(answer.exchange.event)
    await eventually(lambda: commands_ended(host, "redelivered"))
    assert [message.json() for message in host.discord.history(ann.channel)] == before


async def test_what_is_sent_while_the_gateway_is_down_is_answered_on_resuming(host, ann):
    gateway = host.discord.gateway
    await gateway.drop()
    assert await recorded(host.url, (await ann.does("roll", dice="3d6")).exchange) == 1
    assert (gateway.identifies, gateway.resumes) == (1, 1)


async def test_the_roster_catches_up_after_a_refused_edit(host, ann):
    await ann.does("roster pin")
    await until(lambda: host.discord.pins(ann.channel))
    host.discord.faults.append(Fault("PATCH channels/*", status=429, code=30046))
    await ann.does("character rename", name="Morwen")
    await until(lambda: "Morwen" in Shown(host.discord.pins(ann.channel)[0]))


async def test_a_locked_database_means_waiting_and_then_the_result(host, ann):
    earlier = await ann.does("character note", text="an earlier note")
    said = earlier.text
    async with database.opened(host.url) as other:
        await other.run_sync(database.begin, None)
        await host.discord.deliver(earlier.exchange.event)
        waiting = await note(ann)
        await until(lambda: waiting.deferred)
        assert waiting.original.flags.ephemeral
    await until(lambda: waiting.messages and waiting.original not in waiting.messages)
    assert not Answer(waiting).private
    assert await recorded(host.url, waiting) == 1
    assert earlier.text == said


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
async def test_a_full_disk_changes_nothing_and_shows_in_the_health_check(host, ann):
    assert await get(host.port, "/healthz") == (200, '{"discord": true, "database": true}')
    usual = resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    try:
        for text in ("first try", "second try"):
            await ann.fails("character note", text=text, because="database")
        assert " try" not in await ann.does("sheet")
        assert (await get(host.port, "/healthz"))[0] == 503
        assert await metric(host, "derring_database_up") == 0
    finally:
        resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, usual)
    assert (await get(host.port, "/healthz"))[0] == 200
    await ann.does("character note", text="third try")
    await assert_consistent(host.url)


async def test_twenty_spends_at_once_get_only_the_blood_that_there_is(host, ann):
    await ann.does("character edit", field="blood", value="4")
    rolls = [ann.slash("risus roll", cliche="Diva", blood=True) for _ in range(20)]
    assert sum(not answer.refused for answer in await asyncio.gather(*rolls)) == 4


async def test_a_damaged_sheet_affects_only_itself(host, ann):
    bob = await player(host.discord, ann.channel, name="Anton")
    damage = "UPDATE documents SET body = json_set(body, '$.sheet.cliches', 7) WHERE owner = :ann"
    await sql(host.url, damage, ann=ann.id)
    await ann.fails("risus roll", cliche="Diva", because="damaged")
    await bob.does("risus roll", cliche="Diva")
    assert "Anton" in await bob.does("roster show")


async def test_a_file_goes_down_and_comes_up_again(host, ann):
    (file,) = (await ann.does("character export")).message.files.items()
    assert "Twin" in await ann.does("character import", file=file, name="Twin")


async def test_the_metrics_count_commands_by_outcome(host, ann):
    before = await commands_ended(host, "refused")
    await ann.fails("roll", dice="3d6+", because="3d6+")

    async def counted():
        return await commands_ended(host, "refused") == before + 1

    await eventually(counted)
    assert await metric(host, "derring_commits_total") >= 2
    assert await metric(host, "derring_command_seconds_count") >= 2
