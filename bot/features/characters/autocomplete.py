"""Suggestions for retired characters, and for the fields and values of an edit."""

from itertools import islice

from bot.cards.card import MOST_OPTIONS
from bot.engine.cast import naming
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import seating
from bot.engine.play.autocomplete import LONGEST_SUGGESTION, Options, Suggester, from_character
from bot.engine.play.games import sheet_in_play
from bot.features.characters import fields, values
from rules.model import Model
from rules.text import fold


def _fields(_context: Context, hero: Character[Model], options: Options) -> list[str]:
    typed = fold(options.get("field") or "")
    holding = (node.label for node in fields.root(hero.sheet).below() if typed in fold(node.label))
    return list(islice(holding, 2 * MOST_OPTIONS))


def _values(_context: Context, hero: Character[Model], options: Options) -> list[str]:
    node = fields.find(sheet_in_play(hero), options.get("field") or "")
    offered, now = node.choices, fields.shown(node.value)
    if not (offered or node.kind.is_group) and len(now) <= LONGEST_SUGGESTION:
        offered = [now]
    return [*offered, values.REMOVE] if node.removable else offered


FIELDS = from_character(Model, _fields)
VALUES = from_character(Model, _values)
RETIRED = Suggester(lambda context, _options: naming.labels(seating.retired(context)))
