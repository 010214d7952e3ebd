"""Whatever is moved, given, linked and undone, nothing is lost, doubled or left dangling."""

import contextlib
import os
import random
from collections import Counter

import pytest

from bot.engine import belongings, seating, tables
from bot.engine.character import Character
from bot.engine.encounters.actions import AddToEncounter, EndEncounter, EndTurn, StartEncounter
from bot.engine.games import games
from bot.features.characters import actions as owning
from bot.features.clocks.actions import PassTime
from bot.features.history.actions import Undo
from bot.features.items import actions as items
from bot.features.items.state import LOOT
from bot.features.roster.actions import RemoveFromTable
from bot.features.tables.actions import AddGm, FetchNpcs, LinkChannel, UnlinkChannel
from bot.games.agents.actions import CreateAgent, CreateFoes, TakeDamage
from rules.belongings import Item
from rules.refusal import Refusal
from storage import erasure
from tests.support.databases import sql
from tests.support.table import directly

SEEDS, STEPS = int(os.environ.get("TEST_SEEDS", "1")), 200
RUBY, SWORD = Item(name="Ruby").ref, Item(name="Sword").ref


class Campaign:
    def __init__(self, world, seed):
        self.world, self.random = world, random.Random(seed)
        self.channels = [world.channel, world.new_channel(), world.new_channel()]
        self.played = []

    async def set_up(self):
        world = self.world
        for number, channel in enumerate(self.channels):
            gm, player = world.gm.at(channel), (world.ann, world.bob)[number % 2].at(channel)
            await directly(gm, AddGm(user=gm.id), as_gm=True)
            await directly(gm, CreateFoes(name="Goon", hd=3, count=1, ac=10))
            agent = CreateAgent(
                name=f"Agent {number}", origin="Trained", ability="Combat", attributes=None
            )
            await directly(player, agent)
            await directly(gm, items.AddItem(character=None, name="Ruby", count=2, loot=True))
            await directly(gm, items.AddItem(character=agent.name, name="Ruby", count=2))
        await directly(world.gm, items.AddItem(character="Goon", name="Sword", bonus=1))
        await sql(world.url, "DELETE FROM changes")
        self.refs = [hero.ref for hero in await world.characters()]

    async def step(self):
        choice, world = self.random.choice, self.world
        who, other, place = choice(self.refs), choice(self.refs), choice(self.channels).id
        latest = await sql(
            world.url,
            "SELECT interaction FROM changes JOIN journal ON entry = number"
            " ORDER BY number DESC LIMIT 6",
        )
        player = choice([world.ann, world.bob])
        by_the_gm = [
            items.GiveItem(character=who, item=RUBY, recipient=other),
            items.GiveItem(character=who, item=SWORD, recipient=other),
            items.EquipItem(character=who, item=SWORD, on=choice([True, False])),
            items.ClaimLoot(item=RUBY, character=who),
            owning.SetPortrait(character=who, webp=choice(["", "AAAA"])),
            owning.RestoreCharacter(which=who),
            RemoveFromTable(target=who),
            FetchNpcs(refs=[who], copy=False),
            LinkChannel(
                channel=place,
                prep=None,
                manages_it=True,
                is_open=True,
                here_is_open=True,
                asked_at=world.now,
            ),
            UnlinkChannel(channel=place),
            choice([StartEncounter(), EndTurn(), EndEncounter(), AddToEncounter(character=who)]),
            choice([PassTime(span="1 day"), TakeDamage(character=who, amount=1)]),
            Undo(),
            *(Undo(interaction=each) for (each,) in latest),
        ]
        by_a_player = [
            owning.SeatCharacter(character=who),
            owning.RestoreCharacter(which=who),
            choice([owning.RetireCharacter(character=who), Undo(), Undo(character=who)]),
        ]
        person, action = choice(
            [*((world.gm, each) for each in by_the_gm), *((player, each) for each in by_a_player)]
        )
        channel = choice(self.channels)
        with contextlib.suppress(Refusal):
            await directly(person.at(channel), action)
            self.played.append((channel.id, action))

    def check(self, context):
        session = context.session
        documents = {each.key: each for each in erasure.stored(session)}
        reached = {tables.table_for(session, channel.id) for channel in self.channels}
        heroes = [
            Character.read(session, d) for d in documents.values() if d.kind in seating.SHEETS
        ]
        assert sorted(hero.ref for hero in heroes) == sorted(self.refs)
        assert {hero.table_id for hero in heroes} <= {None, *reached}

        piles = [LOOT.shape.read(d).items for d in documents.values() if d.kind == LOOT.kind]
        held = Counter()
        for item in (item for pile in (*piles, *map(belongings.of, heroes)) for item in pile):
            held[item.name] += item.count
        assert held == {"Ruby": 12, "Sword": 1}
        assert {d.table_id for d in documents.values() if d.kind == LOOT.kind} <= reached

        for hero in heroes:
            parts = [d for key, d in documents.items() if key.endswith(f":{hero.key}")]
            assert sorted(part.kind for part in parts) == list(hero.profile.parts)
            assert {(part.owner, part.table_id) for part in parts} <= {(hero.owner, hero.table_id)}

        kind = games()["agents"].scenes.type
        on = [d for d in documents.values() if d.kind == kind.kind]
        members = {
            (ref, d.key, d.table_id) for d in on for ref in kind.members(kind.shape.read(d).state)
        }
        assert members == {(h.ref, h.profile.scene, h.table_id) for h in heroes if h.profile.scene}
        for scene in on:
            assert tables.table_for(session, int(scene.key.rpartition(":")[2])) == scene.table_id


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_everything_is_accounted_for(world, seed):
    campaign = Campaign(world, seed)
    await campaign.set_up()
    for _ in range(STEPS):
        await campaign.step()
        try:
            await world.look(campaign.check)
        except AssertionError as fault:
            fault.add_note("\n".join(map(str, campaign.played[-8:])))
            raise
    assert any(isinstance(action, Undo) for _, action in campaign.played)
