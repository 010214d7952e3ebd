"""Every command, control and autocomplete, against everyone who might try it.

The scenes use them all. Before each step of a scene, its call is also tried as each kind of
person, in a session that is thrown away.
"""

import json
import pkgutil
import re
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from unittest import mock

from discord import app_commands

from bot.engine import characters
from bot.engine.approvals import run_or_park
from bot.engine.character import CHARACTER, Character
from bot.engine.context import Context
from bot.engine.controls import Press
from bot.engine.tables import Caller
from bot.features.tables.actions import AddGm
from rules.model import Model
from rules.refusal import Refusal
from tests import scenarios
from tests.support.dice import ScriptedDice
from tests.support.sim import Person
from tests.support.table import (
    SECRET_DICE,
    SECRET_WORD,
    attached,
    seat_samples,
    secret_npc,
    vampire,
)

OWNER_ALONE = {f"character.{verb}" for verb in ("use", "leave", "rename", "give", "retire")}
GM_ALONE = {"gm.add", "gm.remove", "houserule.set", "refresh.ticked", "ask.close", "approve"}
READABLE = {"machine.show"}  # by anyone at the character's table
BOOKKEEPING = {"boards", "once", "tap", "call", "request"}

NAMING = ("character", "target", "opponent", "foe")  # options

BYSTANDER, OTHER_GM = 101, 102


@dataclass
class Outcome:
    refusal: str
    changed: list  # documents, as they were and are
    actor: object
    names: list  # of the characters at the table
    read: list  # the keys of the sheets that it looked into


def attempt(caller, call, now, session):
    turn, refusal = Context(session, caller, ScriptedDice(), now), ""
    names = [hero.name for hero in characters.present(turn, Model)]
    read, sheet = [], Character.sheet.fget
    noting = property(lambda hero: read.append(hero.key) or sheet(hero))
    try:
        with mock.patch.object(Character, "sheet", noting):
            run_or_park(turn, call)
    except Refusal as error:
        refusal = str(error)
        session.discard()
    changed = [(session.before(key), new) for key, new in session.changed.items()]
    changed = [(old, new) for old, new in changed if (old.kind or new.kind) not in BOOKKEEPING]
    return Outcome(refusal, changed, turn.actor, names, read)


def trespasses(user, table, old, new):
    """Whether a change touches another member's document, or this table's settings or NPCs."""
    if old.owner or new.owner:
        return (old.owner or new.owner) != user
    if table not in (old.table_id, new.table_id):
        return False
    if CHARACTER in (old.kind, new.kind):  # anyone may draw an NPC into a fight
        was, now = (json.loads(each.body or "{}") | {"busy": ""} for each in (old, new))
        return was != now
    return "table" in (old.kind, new.kind)


class Matrix:
    def __init__(self, world, other_table, other_server):
        self.engine, self.world, self.run = world.bot.engine, world, world.bot.engine.run
        self.other_table, self.other_server = other_table, other_server
        self.command, self.used, self.faults = None, set(), set()

    async def attempt(self, caller, call):
        work = partial(attempt, caller, call, self.world.now)
        return await self.engine.store.read(caller.guild, (), work)

    async def check_then_run(self, caller, asked):
        call = await self.engine._pressed(caller, asked) if isinstance(asked, Press) else asked
        await self.check(caller, call, None if isinstance(asked, Press) else self.command)
        return await self.run(caller, asked)

    async def check(self, caller, call, command):
        real, name = await self.attempt(caller, call), call.action.name
        hero = real.actor if "character" in call.action.parameters else None
        call = call.given(character=hero.ref) if hero else call
        player = replace(caller, manages_channel=False, manages_server=False)
        people = {
            "a bystander": replace(player, user=BYSTANDER),
            "another table's GM": replace(player, user=OTHER_GM),
            "another table's GM, from there": replace(
                caller, user=OTHER_GM, channel=self.other_table, manages_channel=True
            ),
            "ann": replace(player, user=self.world.ann.id),
            "bob": replace(player, user=self.world.bob.id),
        }
        gm_only = name in GM_ALONE or (command and command.description.startswith("GM:"))
        for who, person in people.items():
            if person.user == caller.user or await self.is_gm(person, caller.channel):
                continue
            got, is_here = await self.attempt(person, call), person.channel == caller.channel
            is_stranger = person.user in (BYSTANDER, OTHER_GM)
            may_look = name in READABLE and is_here
            may_accept = name == "approve" and not is_stranger
            if gm_only and is_here and not (got.refusal or may_accept):
                self.faults.add(f"{who} may use {name}, which is the GM's")
            if hero and hero.owner != person.user and not (got.refusal or may_look):
                self.faults.add(f"{who} may use {name} for another's character")
            for old, new in got.changed if is_stranger else ():
                if trespasses(person.user, caller.channel, old, new):
                    self.faults.add(f"{who} may change a {old.kind or new.kind} with {name}")
        if hero and hero.owner and not real.refusal:
            await self.check_gm(replace(caller, user=self.world.gm.id, manages_channel=True), call)
        await self.check_abroad(caller, call, real, names_one=bool(hero))
        await self.check_secrets(people["a bystander"], call)

    async def is_gm(self, person, table):
        return await self.engine.look(person, (), lambda turn: turn.is_gm_of(table))

    async def check_gm(self, gm, call):
        got, name = await self.attempt(gm, call), call.action.name
        if got.actor and got.actor.owner == gm.user:
            return
        if bool(got.refusal) != (name in OWNER_ALONE):
            self.faults.add(
                f"the GM {'may not' if got.refusal else 'may'} use {name}: {got.refusal}"
            )

    async def check_abroad(self, caller, call, real, *, names_one):
        # The same channel id too, which Discord would never send: only the server differs.
        got = await self.attempt(replace(caller, guild=self.other_server), call)
        typed = str(call.args).lower()
        leaked = [n for n in real.names if n in got.refusal and n.lower() not in typed]
        if leaked or got.names or (names_one and not got.refusal):
            self.faults.add(f"{call.action.name} reaches another server")

    async def check_secrets(self, bystander, call):
        if "character" not in call.action.parameters:
            return
        everyone = await self.engine.look(
            bystander, (), lambda turn: characters.present(turn, Model)
        )
        for npc in {hero.profile.game: hero for hero in everyone if hero.secret}.values():
            got = await self.attempt(bystander, call.given(character=npc.name))
            if npc.key in got.read and not got.refusal:
                self.faults.add(f"a player may use {call.action.name} for a secret NPC")


def commands_of(world):
    tree = world.bot.tree.walk_commands()
    return {c.qualified_name: c for c in tree if isinstance(c, app_commands.Command)}


async def test_the_matrix_of_commands_and_controls(world, monkeypatch):
    commands, slash = commands_of(world), Person.slash
    matrix = Matrix(world, other_table=1, other_server=2)

    async def noting(person, command, /, **options):
        matrix.command = commands[command]
        matrix.used.add(command)
        return await slash(person, command, **options)

    monkeypatch.setattr(Person, "slash", noting)
    for module in pkgutil.iter_modules(scenarios.__path__):
        scene = import_module(f"tests.scenarios.{module.name}")
        table = world.new_channel(server=world.env.create_guild(owner=world.gm.actor.user))
        people = [person.at(table) for person in (world.gm, world.ann, world.bob)]
        await make_gm(world, table.guild.id, matrix.other_table, OTHER_GM)
        with monkeypatch.context() as patch:
            patch.setattr(world.bot.engine, "run", matrix.check_then_run)
            await scene.prepare(*people, large=False)
            await scene.play(*people)
    assert not matrix.faults, "\n".join(sorted(matrix.faults))
    assert not commands.keys() - matrix.used, "add these to a scene in tests/scenarios"


async def make_gm(world, guild, table, user):
    await world.bot.engine.run(Caller(guild, guild, table, user, None, True), AddGm(user=user))


async def test_no_autocomplete_offers_what_its_user_may_not_see(world):
    await seat_samples(world)
    await secret_npc(world.gm)
    await world.ann.does("risus create", name="Recluse", cliches="Hermit (4), A (3), B (3)")
    await world.ann.does("character leave", character="Recluse")
    elsewhere = world.new_channel()
    await world.gm.at(elsewhere).does("gm add", member=world.bob)
    abroad = world.gm.at(
        world.new_channel(server=world.env.create_guild(owner=world.gm.actor.user))
    )
    here = [*await world.gm.suggestions("sheet", "character"), SECRET_WORD]
    here = [n for n in here if n not in await world.bob.suggestions("character use", "character")]
    forbidden = [
        (world.bob, [SECRET_WORD, "Recluse", "Hermit"]),
        (world.bob.at(elsewhere), [*here, "Recluse"]),
        (abroad, here),
    ]
    for name, command in commands_of(world).items():
        naming = [p.display_name for p in command.parameters if p.name in NAMING]
        for option in (p.display_name for p in command.parameters if p.autocomplete):
            filled = {
                each: "Stranger" for each in naming if each != option and is_text(command, each)
            }
            for person, words in forbidden:
                offered = " ".join(await person.suggestions(name, option, **filled))
                assert not [word for word in words if word in offered], (name, option)


def is_text(command, option):
    return command.get_parameter(option).type.name == "string"


async def test_no_secret_number_or_hidden_roll_reaches_a_player(world):
    gm, ann = world.gm, world.ann
    await gm.does("roster pin")
    await vampire(ann)
    await secret_npc(gm)
    await gm.does("character note", text=f"A {SECRET_WORD} at heart", character="Stranger")
    await gm.does("roll", dice=f"1d6 {SECRET_WORD}", hidden=True)
    world.dice.will_show(*[2] * SECRET_DICE)
    await gm.does("risus roll", cliche=SECRET_WORD, target=10, character="Stranger")
    await gm.does("character edit", field=f"{SECRET_WORD} dice", value="46", character="Stranger")
    await gm.does("undo")
    await gm.tap(await gm.does("gm ask", character="Stranger"), "Roll")
    file = attached(world, await gm.does("character export", character="Stranger"))
    await gm.does("character import", file=("c.json", file), name="Twin")
    await gm.does("character retire", character="Twin")
    await gm.does("character restore")
    await ann.does("risus contest", cliche="Fence", opponent="Stranger")
    await ann.does("fight attack", target="Stranger", cliche="Fence")
    for command in ("sheet", "character export", "character edit", "character note"):
        await ann.fails(command, character="Stranger")
    for command in ("roster show", "character list", "fight show"):
        await ann.slash(command)
    log = await ann.does("log", character="Stranger")
    downloads = [await ann.tap(log, "Download"), await ann.does("data export")]
    seen = [f"{card.text} {card.labels}" for card in world.history(ann)]
    seen = "\n".join([*seen, *(attached(world, each).decode() for each in downloads)])
    assert SECRET_WORD not in seen
    assert not re.search(rf"(?<![\d:.]){SECRET_DICE}(?![\d:.])", seen)
