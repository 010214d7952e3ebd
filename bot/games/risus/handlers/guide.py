"""Risus in `/help`."""

from functools import partial

from bot.cards.card import Button
from bot.cards.markup import command
from bot.engine.play.games import Guide
from bot.engine.play.guides import Archetype
from bot.games.risus.actions.rolls import RollCliche
from bot.games.risus.handlers.practice import practice
from bot.games.risus.state import Hero
from rules.risus.creation import READY_MADE, ready_sheet
from rules.text import clip


def _first_roll(hero: Hero) -> Button:
    best = hero.sheet.best
    roll = RollCliche(character=hero.ref, cliche=hero.sheet.ref(best), target=10)
    return Button(f"Roll {clip(best.name, 24)}", roll, "good")


_SPARE_NAMES = (
    "Marlowe", "Ximena", "Lazlo", "Corvina",
    "Anselm", "Delphine", "Rafferty", "Noor",
)  # fmt: skip

GUIDE = Guide(
    "Anything goes, on ten dice of clichés. Name a clan to be a vampire, with Blood Dice.",
    [
        f"{command('risus create')} makes a character from a line like Fence (3), Cook (1).",
        f"{command('risus roll')} rolls a cliché, against a target number if the GM sets one.",
        f"{command('fight attack')} starts or joins a fight. The lower roll loses a die.",
        f"{command('blood spend')} boosts or heals, and {command('blood feed')} refills.",
        f"The GM makes foes with {command('risus npc')}.",
    ],
    archetypes=[
        Archetype(ready.title, ready.cliches, ready.name, partial(ready_sheet, ready))
        for ready in READY_MADE
    ],
    first_roll=_first_roll,
    practice=practice,
    spare_names=_SPARE_NAMES,
)
