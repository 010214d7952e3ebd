"""Every command, control and autocomplete, against everyone who might try it.

The scenarios use them all. Each is played in a linked channel of a table that has a prep channel.
"""

import pkgutil
import re
from dataclasses import replace
from importlib import import_module

import pytest
from discord import app_commands

from bot.engine.core.tables import Caller
from bot.engine.play.games import games
from bot.features.tables.actions import AddGm
from tests import scenarios
from tests.support import channels
from tests.support.matrix import OTHER_GM, OTHER_TABLE, Matrix
from tests.support.sim import Person
from tests.support.table import (
    SECRET_DICE,
    SECRET_WORD,
    attached,
    directly,
    seat_samples,
    secret_npc,
    vampire,
)

SCENARIOS = [module.name for module in pkgutil.iter_modules(scenarios.__path__)]
NAMING = ("character", "target", "opponent", "foe")  # options


def commands_of(world):
    tree = world.bot.tree.walk_commands()
    return {c.qualified_name: c for c in tree if isinstance(c, app_commands.Command)}


def on_each_command(monkeypatch, note):
    slash = Person.slash

    async def noting(person, command, /, **options):
        note(command)
        return await slash(person, command, **options)

    monkeypatch.setattr(Person, "slash", noting)


async def test_the_scenarios_use_every_command(world, monkeypatch):
    used = set()
    on_each_command(monkeypatch, used.add)
    for name in SCENARIOS:
        scenario = import_module(f"tests.scenarios.{name}")
        table = world.new_channel(server=world.env.create_guild(owner=world.gm.actor.user))
        people = [person.at(table) for person in (world.gm, world.ann, world.bob)]
        await scenario.prepare(*people, large=False)
        await scenario.play(*people)
    assert not commands_of(world).keys() - used, "add these to a scenario in tests/scenarios"


@pytest.mark.parametrize("name", SCENARIOS)
async def test_the_matrix_of_commands_and_controls(world, monkeypatch, name):
    scenario, commands = import_module(f"tests.scenarios.{name}"), commands_of(world)
    matrix, guild = Matrix(world), world.guild.id
    host = Caller(guild, guild, OTHER_TABLE, OTHER_GM, manages_channel=True)
    await world.bot.engine.run(host, AddGm(user=OTHER_GM))
    played_in, prep = await channels.linked(world.gm), await channels.prep(world.gm)
    matrix.prep = prep.id
    await make_understudies(world.gm.at(prep))
    on_each_command(monkeypatch, lambda command: setattr(matrix, "command", commands[command]))
    monkeypatch.setattr(world.bot.engine, "run", matrix.check_then_run)
    people = [person.at(played_in) for person in (world.gm, world.ann, world.bob)]
    await scenario.prepare(*people, large=False)
    await scenario.play(*people)
    assert not matrix.faults, "\n".join(sorted(matrix.faults))
    for player in (world.ann, world.bob):
        assert not [c for c in world.history(player, played_in) if "Understudy" in str(c.parts)]


async def make_understudies(gm):
    """An offstage NPC of each game, whom no scenario names."""
    for game in games().values():
        npc = next(action for seat, action in game.samples if seat == "gm")
        await directly(gm, replace(npc, name=f"Understudy of {game.title}"))


async def test_no_autocomplete_offers_what_its_user_may_not_see(world):
    await seat_samples(world)
    await secret_npc(world.gm)
    await world.ann.does("risus create", name="Recluse", cliches="Hermit (4), A (3), B (3)")
    await world.ann.does("character leave", character="Recluse")
    await secret_npc(world.gm, "Lurker")
    await secret_npc(world.gm.at(await channels.prep(world.gm)), "Understudy")
    await world.gm.does("clock", name="Ambush", secret=True)
    elsewhere = world.new_channel()
    await world.gm.at(elsewhere).does("gm add", member=world.bob)
    abroad = world.gm.at(
        world.new_channel(server=world.env.create_guild(owner=world.gm.actor.user))
    )
    here = [*await world.gm.suggestions("sheet", "character"), SECRET_WORD]
    here = [n for n in here if n not in await world.bob.suggestions("character use", "character")]
    forbidden = [
        (world.bob, [SECRET_WORD, "Recluse", "Hermit", "Lurker", "Understudy", "Ambush"]),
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
        await ann.fails(command, character="Stranger", because="the GM")
    for command in ("roster show", "character list", "fight show"):
        await ann.slash(command)
    log = await ann.does("log", character="Stranger")
    downloads = [await ann.tap(log, "Download"), await ann.does("data export")]
    seen = [f"{card.text} {card.labels}" for card in world.history(ann)]
    seen = "\n".join([*seen, *(attached(world, each).decode() for each in downloads)])
    assert SECRET_WORD not in seen
    assert not re.search(rf"(?<![\d:.]){SECRET_DICE}(?![\d:.])", seen)
