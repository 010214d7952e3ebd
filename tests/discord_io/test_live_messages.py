import asyncio

import pytest

from bot.discord_io import live_messages
from bot.discord_io.live_messages import Edits
from bot.engine.live import live_cards
from bot.features.requests.actions import AnswerRequest
from tests.support.table import directly, secret_npc, vampire


@pytest.fixture
def drawings(monkeypatch):
    names, drawn = [], live_cards.draw
    monkeypatch.setattr(
        live_cards, "draw", lambda context, name: names.append(name) or drawn(context, name)
    )
    return names


async def test_a_new_live_card_is_not_drawn_again(world, drawings):
    await vampire(world.ann)
    await world.gm.does("gm ask", roll="Fence")
    assert not drawings


async def test_a_change_made_while_a_card_is_on_its_way_reaches_it(world, monkeypatch):
    await vampire(world.ann)
    adopt = live_messages.LiveMessages.adopt

    async def late(self, caller, table_id, card, message):
        await directly(world.ann, AnswerRequest(key=card.live.partition(":")[2]))
        await adopt(self, caller, table_id, card, message)

    monkeypatch.setattr(live_messages.LiveMessages, "adopt", late)
    assert "Everyone has rolled" in await world.gm.does("gm ask", roll="Fence")


async def test_a_card_that_is_replaced_loses_its_buttons(world):
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.ann.does("fight start", foe="Stranger")
    old = await world.ann.does("fight show")
    new = await world.ann.does("fight show")
    assert "newer card" in old
    assert not old.labels
    await world.ann.does("character rename", name="Orla")
    assert "Orla" in new


async def test_a_card_adopted_during_a_stalled_edit_waits_for_nothing(world, monkeypatch):
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.ann.does("fight start", foe="Stranger")
    edit, adopt = Edits._edit, live_messages.LiveMessages.adopt
    stalled, adopted = asyncio.Event(), asyncio.Event()

    async def slow(*args):
        stalled.set()
        await asyncio.wait_for(adopted.wait(), 30)
        return await edit(*args)

    async def during(*args):
        await stalled.wait()
        await adopt(*args)
        adopted.set()

    monkeypatch.setattr(Edits, "_edit", slow)
    monkeypatch.setattr(live_messages.LiveMessages, "adopt", during)
    renaming = world.ann.payload("character rename", name="Orla")
    _, new = await world.deliver(renaming, world.bob.payload("fight show"))
    await world.ann.does("character rename", name="Ulla")
    assert "Ulla" in new
    assert sum("newer card" in card for card in world.history()) == 1
