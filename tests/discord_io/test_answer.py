"""Replies that are large or late, selects, and each member's allowance."""

import asyncio
import threading

import pytest

from bot.cards.card import DELETED, Button, Card, File, Heavy, Select
from bot.discord_io import answer, deadlines
from bot.discord_io.allowance import Allowance
from bot.engine.core.actions import action
from bot.engine.core.handlers import handles
from tests.support.table import directly, vampire
from tests.support.tally import AMOUNTS, Add, AddAll, SendFile, press, total


@pytest.fixture
def slow(world, monkeypatch):
    """Every command runs until it has been deferred."""
    run = world.bot.engine.run

    async def slowly(*args, **options):
        await asyncio.sleep(0.02)
        return await run(*args, **options)

    monkeypatch.setattr(deadlines, "DEFER_AFTER_SECONDS", 0)
    monkeypatch.setattr(world.bot.engine, "run", slowly)


@pytest.mark.parametrize(("size", "deferred"), [(1000, False), (2_000_000, True)])
async def test_a_large_file_is_never_in_the_first_response(world, size, deferred):
    sent = await press(world.ann, SendFile(size=size))
    assert sent.result.deferred == deferred
    assert (sent.private, sent.message.attachments[0].size) == (False, size)


async def test_a_commands_large_file_keeps_its_privacy(world, monkeypatch):
    monkeypatch.setattr(answer, "LARGE_UPLOAD", 10)
    await vampire(world.ann)
    exported, chart = (
        await world.ann.does("character export"),
        await world.ann.does("odds", dice="3d6"),
    )
    for sent, private in ((exported, True), (chart, False)):
        assert (sent.private, sent.also) == (private, [])
        assert sent.message.attachments
    callbacks = [each.json for each in world.env.http_requests if each.path.endswith("/callback")]
    assert [callback["type"] for callback in callbacks[-2:]] == [5, 5]


@pytest.mark.usefixtures("slow")
async def test_a_late_reply_has_its_own_privacy_and_leaves_nothing_behind(world):
    assert not (await world.ann.does("roll", dice="1d6")).private
    assert (await world.ann.does("roll", dice="1d6", hidden=True)).private
    assert len(world.history(world.ann)) == 2


@pytest.mark.parametrize("late", [False, True])
async def test_a_select_is_cleared_after_a_result_and_after_a_refusal(world, request, late):
    card = await world.show(
        Card("Menu", controls=[Select("Add", Add(amount=0), "amount", AMOUNTS)])
    )
    if late:
        request.getfixturevalue("slow")
    for _ in range(2):
        world.wait(60)
        await world.ann.pick(card, "Add", "5")
        assert (await world.ann.pick(card, "Add", "99")).refused_because("too many")
    assert (await world.look(total), card.text) == (10, "Menu")


async def test_a_multi_select_gets_new_values_so_that_no_tick_stays(world):
    several = Select("Add", AddAll(amounts=[]), "amounts", AMOUNTS, most=3)
    files = [File("notes.txt", b"kept")]
    face = File("face.png", b"a picture", "A face")
    card = await world.show(Card("Menu", controls=[several], files=files, portrait=face))
    before = card.values("Add", ["1", "5", "99"])
    await world.ann.pick(card, "Add", "1", "5")
    assert not set(before) & set(card.values("Add", ["1", "5", "99"]))
    await world.ann.pick(card, "Add", "1")
    assert await world.look(total) == 7
    assert [each.filename for each in card.message.attachments] == ["notes.txt", "face.png"]
    sent = [r.json for r in world.env.http_requests if r.path.endswith("callback")]
    listed = [int(each["id"]) for each in sent[-1]["data"]["attachments"]]
    assert listed == [each.id for each in card.message.attachments]


@action("test.remove")
class Remove:
    pass


@handles(Remove)
def remove(_context, _action):
    return Card("Removed", private=True, leaves_behind=DELETED)


async def test_an_answer_can_remove_the_card_that_was_pressed(world):
    card = await world.show(Card("Regrettable", controls=[Button("Delete", Remove())]))
    assert "Removed" in await world.ann.tap(card, "Delete")
    assert not world.history(world.bob)


def test_an_allowance_gives_a_burst_and_then_a_steady_rate():
    now = [0.0]
    allowance = Allowance(120, lambda: now[0])
    assert [bool(allowance.take(1)) for _ in range(61)] == [False] * 60 + [True]
    assert (allowance.take(1), allowance.take(2)) == (0.5, 0)
    allowed = 0
    for _ in range(600):
        now[0] += 0.1
        allowed += not allowance.take(1)
    assert allowed == 120
    assert not any(Allowance(0).take(1) for _ in range(1000))


async def test_a_member_over_the_limit_is_refused_and_nobody_else_is(world):
    world.bot.command_allowance = Allowance(4, lambda: 0)
    world.bot.suggestion_allowance = Allowance(2, lambda: 0)
    await vampire(world.ann, blood=1)
    for _ in range(3):
        await world.ann.does("roll", dice="1d6")
    await world.ann.fails("blood feed", because="Try again in 15 seconds")
    assert (await world.sheet("Vesna")).blood == 1
    await world.bob.does("roll", dice="1d6")
    offered = [await world.ann.suggestions("sheet", "character") for _ in range(3)]
    assert offered == [["Vesna"], ["Vesna"], []]


@action("test.slow")
class SlowWork:
    gate: int


_GATES = {}


@handles(SlowWork, read_only=True)
def slow_work(_context, action):
    def work():
        _GATES[action.gate] = gate = threading.Event()
        gate.wait(30)
        return Card("Done")

    return Heavy(work)


async def test_slow_work_runs_one_at_a_time_for_a_member(world):
    people = [world.ann, world.ann, world.bob]
    tasks = [asyncio.create_task(directly(p, SlowWork(gate=n))) for n, p in enumerate(people)]
    for running in ({0, 2}, {1}):
        while not running <= _GATES.keys():  # noqa: ASYNC110 - it watches threads
            await asyncio.sleep(0.001)
        assert _GATES.keys() == running
        for gate in running:
            _GATES.pop(gate).set()
    await asyncio.gather(*tasks)
