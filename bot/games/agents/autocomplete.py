"""Autocomplete for the Agents commands."""

import re
from collections.abc import Sequence
from itertools import combinations

from bot.engine.core.context import Context
from bot.engine.play import autocomplete, groups
from bot.engine.play.autocomplete import LONGEST_SUGGESTION, Options, Suggester
from rules.agents.abilities import DAMAGE_TYPES, DETAILS, EVERY_ABILITY, OPEN_TO, read_ability
from rules.agents.creation import WEAKNESSES
from rules.agents.derived import stops
from rules.agents.sheet import Sheet

_FOR_FOES = [
    f"{name} ({detail})" if detail else name
    for name in sorted(EVERY_ABILITY, key=lambda name: name in DETAILS)
    for detail in (DETAILS[name].examples if name in DETAILS else [""])
]


def _first_abilities(_context: Context, options: Options) -> Sequence[str]:
    return OPEN_TO.get(options.get("origin", "")) or sorted(EVERY_ABILITY)


def _details(_context: Context, options: Options) -> Sequence[str]:
    wanted = DETAILS.get(read_ability(options.get("ability") or "Resistance")[0])
    return wanted.examples if wanted else ()


def _own_abilities(sheet: Sheet) -> list[str]:
    """Each one, and then each pair, since different abilities add up."""
    labels = [ability.label for ability in sheet.abilities]
    return labels + [f"{a} + {b}" for a, b in combinations(labels, 2) if len(a + b) < 90]


def _foe_abilities(_context: Context, options: Options) -> list[str]:
    """Each one, to follow whatever has been typed up to the last plus or comma."""
    typed = re.match(r".*[+,]\s*", options.get("ability") or "")
    head = typed[0] if typed else ""
    offered = [head + label for label in _FOR_FOES if label not in head]
    return [each for each in offered if len(each) <= LONGEST_SUGGESTION]


def _damage_types(sheet: Sheet) -> list[str]:
    stopped = [each.detail for each in sheet.abilities if each.detail and stops(sheet, each)]
    return [*stopped, *DAMAGE_TYPES]


FIRST_ABILITY = Suggester(_first_abilities)
DETAIL = Suggester(_details)
WEAKNESS = autocomplete.fixed(WEAKNESSES)
FOE_ABILITY = Suggester(_foe_abilities)
ONE_ABILITY = autocomplete.from_sheet(Sheet, lambda sheet: [each.label for each in sheet.abilities])
ABILITIES = autocomplete.from_sheet(Sheet, _own_abilities)
ATTACK_TYPE = autocomplete.fixed(DAMAGE_TYPES)
DAMAGE_TYPE = autocomplete.from_sheet(Sheet, _damage_types)
OTHERS = groups.suggester(Sheet, "others")
PLAYABLE = autocomplete.playable(Sheet)
TARGETS = autocomplete.targets(Sheet)
