"""Agents of OS in `/help`, with its ready agents."""

from functools import partial

from bot.cards.card import Button
from bot.cards.markup import command
from bot.engine.play.games import Guide
from bot.engine.play.guides import Archetype
from bot.games.agents.actions import RollSave
from bot.games.agents.handlers.practice import practice
from rules.agents.creation import ready_made

_ARCHETYPES = (
    Archetype(
        "Commando",
        "Trained in Combat: hits hard, and can trade armor for attack",
        "Agent Marlin",
        partial(ready_made, "Trained", "Combat", "15 10 11 15 12 8"),
    ),
    Archetype(
        "Speedster",
        "Transformed, with Speed: acts first, and is hard to hit",
        "Agent Tern",
        partial(ready_made, "Transformed", "Speed", "9 12 10 11 16 13"),
    ),
    Archetype(
        "Firestarter",
        "Transformed, with control of fire: burns foes, and shrugs off flames",
        "Agent Vesper",
        partial(ready_made, "Transformed", "Element Control (fire)", "10 11 9 13 12 15"),
    ),
    Archetype(
        "Cyborg",
        "Artificial, with Toughness: takes 2 less from every hit, and fears magnets",
        "Agent Lodestar",
        partial(
            ready_made, "Artificial", "Toughness", "15 11 10 15 8 9", weakness="Strong magnets"
        ),
    ),
    Archetype(
        "Hacker",
        "Trained in Technology: opens the doors that the others cannot",
        "Agent Quill",
        partial(ready_made, "Trained", "Technology", "8 16 13 10 15 11"),
    ),
)

_SPARE_NAMES = (
    "Agent Heron", "Agent Cinder", "Agent Juniper", "Agent Sable",
    "Agent Meridian", "Agent Thistle", "Agent Onyx", "Agent Larkspur",
)  # fmt: skip

GUIDE = Guide(
    pitch=(
        "Low-powered supers with old-school dice: a d20, ten levels, and abilities that each give"
        " their bonus once a round."
    ),
    steps=[
        f"{command('agent create')} rolls your agent, then asks for a first ability.",
        f"{command('sheet')} has a control for every check, save, attack and ability.",
        f"The GM makes foes with {command('agent foe')}, then uses {command('encounter start')}.",
        "When you are up, attack or use an ability, then tap End turn.",
        f"The GM awards {command('agent xp')}, and {command('agent levelup')} levels you up.",
    ],
    archetypes=_ARCHETYPES,
    first_roll=lambda agent: Button("Roll a saving throw", RollSave(character=agent.ref), "good"),
    practice=practice,
    spare_names=_SPARE_NAMES,
)
