"""After random play by three members, one erases: all of theirs goes, and nothing else."""

import os
import random

import pytest

from bot.engine.games import game_of
from bot.features.history.actions import Undo
from storage.changes import unpack
from tests.features.privacy.test_data import forget
from tests.support.databases import sql
from tests.support.table import directly, whole_database

SEEDS, STEPS = int(os.environ.get("TEST_SEEDS", "2")), 70


@pytest.fixture
def database_url(either_url):
    return either_url


class Table:
    """Every word that a member types begins with their own mark."""

    def __init__(self, world, seed):
        self.world, self.random = world, random.Random(seed)
        self.marks = {world.gm: "Qgm", world.ann: "Qann", world.bob: "Qbob"}
        self.cards = []
        self.before = {}  # by the number of an entry, the others' characters just before it

    def word(self, person):
        return self.marks[person] + "".join(self.random.choices("abcdefgh", k=5))

    async def others(self):
        return {
            hero.key: (hero.plain_name, hero.profile.note, game_of(hero).tracked_stats(hero.sheet))
            for hero in await self.world.characters()
            if hero.owner != self.world.ann.id
        }

    async def set_up(self):
        world = self.world
        await world.gm.does("gm add", member=world.gm)
        await world.gm.does("roster pin")
        for person in (world.ann, world.bob):
            cliches = f"{self.word(person)} (4), Fence (3), Cook (3)"
            await person.does(
                "risus create", name=self.word(person), cliches=cliches, clan="Brujah"
            )
            await person.does("fudge create", name=self.word(person), role="Fast")
            await person.does("spark create", name=self.word(person), quick=True)
            await person.does(
                "agent create", name=self.word(person), origin="Trained", ability="Combat"
            )
        await world.gm.does("risus npc", name=self.word(world.gm), cliches="Doorman (6)")
        await world.gm.does("agent foe", name=self.word(world.gm), hd=4)

    async def step(self):
        choice, world = self.random.choice, self.world
        before, person = await self.others(), choice(list(self.marks))
        offers = [(card, label) for card in self.cards[-4:] for label in buttons(card)]
        if offers and self.random.random() < 0.35:
            answer = await person.tap(*choice(offers))
        else:
            command, options = choice(self.commands(person, await world.characters()))
            answer = await person.slash(command, **options)
        if not answer.form:
            self.cards += [card for card in (answer, *answer.also) if not card.private]
        ((newest,),) = await sql(world.url, "SELECT max(number) FROM journal")
        self.before.setdefault(newest, before)
        world.wait(5)

    def commands(self, person, heroes):
        def anyone(game=None):
            names = [hero.plain_name for hero in heroes if game in (None, hero.profile.game)]
            return self.random.choice(names or ["Nobody"])

        word = self.word(person)
        if person is self.world.gm:
            return [
                ("agent xp", {"amount": 100}),
                ("agent damage", {"amount": 1, "character": anyone("agents")}),
                ("character edit", {"field": "blood", "value": "1", "character": anyone("risus")}),
                ("character note", {"text": word, "character": anyone()}),
                ("character note", {"text": word, "character": anyone(), "secret": True}),
                ("condition", {"name": word, "character": anyone(), "modifier": "-1"}),
                ("encounter start", {}),
                ("encounter next", {}),
                ("fudge point", {"grant": 1}),
                ("gm ask", {"reason": word}),
                ("gm refresh", {"what": "blood"}),
                ("say", {"text": f"{word} [[2d6]]", "character": anyone()}),
                ("time", {"pass": "1 day"}),
                ("undo", {}),
                ("undo", {"character": anyone()}),
            ]
        return [
            ("agent attack", {"target": anyone("agents")}),
            ("blood feed", {}),
            ("blood spend", {"use": "boost"}),
            ("character note", {"text": word}),
            ("character rename", {"name": word, "character": anyone()}),
            ("character retire", {"character": anyone("sparks")}),
            ("condition", {"name": word, "modifier": "-1", "character": anyone()}),
            ("daring edit", {"cost": 1, "what": word}),
            ("daring raise", {"amount": 1, "target": anyone("sparks")}),
            ("fight attack", {"target": anyone("risus"), "cliche": self.marks[person]}),
            ("fudge aid", {"target": anyone("fudge"), "approach": "Quick"}),
            ("item add", {"name": word, "description": word}),
            ("item list", {}),
            ("roll", {"dice": f"2d6 # {word}", "hidden": True}),
            ("roll", {"dice": "2d6"}),  # whoever rolls it again would make a label their own
            ("say", {"text": f"{word} [[Fence]]"}),
            ("spark attack", {"target": anyone("sparks")}),
            ("undo", {}),
        ]


def buttons(card):
    return [c["label"] for c in card.controls if "label" in c and not c.get("disabled")]


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_one_members_erasure_is_exact(world, seed):
    table = Table(world, seed)
    await table.set_up()
    for _ in range(STEPS):
        await table.step()
    owned = await sql(world.url, "SELECT key FROM documents WHERE owner = :id", id=world.ann.id)
    anns = {key for (key,) in owned}
    entries = "SELECT number, actor, public, hidden FROM journal"
    wholly = await sql(world.url, "SELECT entry, subject FROM links WHERE whole")
    hers = {number for number, subject in wholly if subject in (f"@{world.ann.id}", *anns)}
    log, sheets = await sql(world.url, entries), await table.others()
    in_a_scene = any(hero.profile.scene for hero in await world.characters() if hero.key in anns)

    await forget(world.ann)

    everything = await whole_database(world)
    assert [line for line in everything.lower().splitlines() if "qann" in line] == []
    assert str(world.ann.id) not in everything
    assert in_a_scene or await table.others() == sheets
    after = {entry[0]: entry for entry in await sql(world.url, entries)}
    for entry in log:
        if entry[1] != world.ann.id and entry[0] not in hers:
            lines = "\n".join(entry[2:]).splitlines()
            theirs = [x for x in lines if not any(str(k) in x for k in (world.ann.id, *anns))]
            assert set(theirs) <= set("\n".join(after[entry[0]][2:]).splitlines())

    standing = "SELECT number, interaction, copies FROM changes JOIN journal ON entry = number"
    for number, interaction, copies in await sql(world.url, f"{standing} ORDER BY number DESC"):
        if number > min(table.before):
            await directly(world.gm, Undo(interaction=interaction))
            now, then = await table.others(), table.before[number]
            for copy in unpack(copies):
                assert in_a_scene or now.get(copy.key) == then.get(copy.key)
    assert "qann" not in (await whole_database(world)).lower()
