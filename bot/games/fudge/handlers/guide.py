"""Fudge's page in `/help`, with its ready characters."""

from bot.cards.card import Button
from bot.cards.markup import command
from bot.engine.play.games import Guide
from bot.engine.play.guides import Archetype
from bot.games.fudge.actions import RollApproach
from bot.games.fudge.handlers.practice import practice
from bot.games.fudge.state import Hero
from rules.fudge import advancement, creation
from rules.fudge.sheet import Sheet
from rules.fudge.starter_trees import starter_trees
from rules.fudge.traits import CALLINGS, Role
from rules.ladder import Level

_PEOPLE = {
    Role.STRONG: ("Brawler", "Brandt"),
    Role.FAST: ("Courier", "Tamsin"),
    Role.TOUGH: ("Bodyguard", "Oona"),
    Role.SMART: ("Detective", "Ignatius"),
    Role.DEDICATED: ("Warden", "Maren"),
    Role.CHARISMATIC: ("Charmer", "Lucan"),
}


def _archetype(role: Role) -> Archetype[Sheet]:
    title, name = _PEOPLE[role]

    def sheet(_dice: object) -> Sheet:
        new = creation.new_sheet(role, {}, Level.FAIR)
        return advancement.learn(new, starter_trees().of(role)[0])

    return Archetype(title, f"{role}; {CALLINGS[role]}.", name, sheet)


def _first_roll(hero: Hero) -> Button:
    sheet = hero.sheet
    stunt = next((each.effect.stunt for each in sheet.stunt_effects), None) or "Defend"
    roll = RollApproach(character=hero.ref, approach=sheet.best, stunt=stunt)
    return Button(f"Roll {sheet.best} to {stunt}", roll, "good")


_SPARE_NAMES = (
    "Rowan", "Isolde", "Corin", "Petra",
    "Emeric", "Sunniva", "Jory", "Linnet",
)  # fmt: skip

GUIDE = Guide(
    "Say how you do it, roll four Fudge dice, and read the result as a word. Suits play by post.",
    [
        f"{command('fudge create')} with a name and a role makes a character.",
        f"On the {command('sheet')}, tap an approach and then a stunt to roll.",
        f"{command('fudge aid')} helps or hinders someone's next roll.",
        f"{command('fudge point')} shifts your last roll up a level, once the GM has granted one.",
        f"{command('fudge harm')} marks a wound, and {command('fudge heal')} lightens one.",
        f"{command('fudge stunt')} has each role's stunts, and those that your table writes.",
        f"{command('fudge advance')} raises an approach or learns a stunt.",
        f"{command('scale contest')} pits a mouse against an ogre, with or without sheets.",
    ],
    archetypes=[_archetype(role) for role in Role],
    first_roll=_first_roll,
    practice=practice,
    spare_names=_SPARE_NAMES,
)
