"""Sparks in `/help`, with its ready characters."""

from bot.cards.markup import command
from bot.engine.play.games import Guide
from bot.engine.play.guides import Archetype
from bot.games.sparks.handlers.practice import practice
from bot.games.sparks.views import sheet
from rules.sparks import creation
from rules.sparks.archetypes import ARCHETYPES, quick_build
from rules.sparks.house_rules import HouseRules
from rules.sparks.sheet import Sheet

_NAMES = ("Ottilie Voss", "Casimir Flint", "Ilse Kettering", "Perpetua Gale", "Barnaby Coil")


def _archetype(title: str, name: str) -> Archetype[Sheet]:
    pitch = ARCHETYPES[title].pitch
    return Archetype(
        title, pitch, name, lambda _: quick_build(creation.new_sheet(), HouseRules(), title)
    )


_SPARE_NAMES = (
    "Aurelio Crank", "Hester Vane", "Leopold Ash", "Zinnia Brandt",
    "Tobias Wick", "Minerva Stroud", "Anatole Fitch", "Odalys Rhee",
)  # fmt: skip

GUIDE = Guide(
    "Mad scientists who build impossible machines, and get by on Daring-Do.",
    [
        f"{command('spark create')} makes a Spark: tap or type dots, or take a quick build.",
        f"{command('spark roll')} rolls a pool such as Wits + Science.",
        f"{command('machine design')} prices a machine, such as a lightning gun, and builds it.",
        f"{command('machine use')} sets it off, and {command('spark attack')} attacks.",
        f"{command('daring show')} bends a difficulty, works an Effect or edits the story.",
        f"The GM makes foes with {command('spark foe')}, then uses {command('encounter start')}.",
    ],
    archetypes=list(map(_archetype, ARCHETYPES, _NAMES)),
    first_roll=sheet.first_roll,
    practice=practice,
    spare_names=_SPARE_NAMES,
)
