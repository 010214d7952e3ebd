"""Autocomplete for the Agents commands."""

import re
from collections.abc import Sequence
from itertools import combinations

from bot.engine.core.context import Context
from bot.engine.play import autocomplete, groups
from bot.engine.play.autocomplete import LONGEST_SUGGESTION, Options, Suggester
from bot.games.agents.state import HOMEBREW
from rules.agents.abilities import (
    DAMAGE_TYPES,
    OPEN_TO,
    Own,
    detail_of,
    every_name,
    open_to,
    read_ability,
)
from rules.agents.creation import WEAKNESSES
from rules.agents.derived import stops
from rules.agents.sheet import Sheet


def _for_foes(own: Sequence[Own]) -> list[str]:
    wanted = {name: detail_of(name, own) for name in every_name(own)}
    detailed = [f"{name} ({e})" for name, its in wanted.items() if its for e in its.examples]
    return [*(name for name, its in wanted.items() if not its), *detailed]


def _first_abilities(context: Context, options: Options) -> Sequence[str]:
    own, origin = HOMEBREW.at(context), options.get("origin", "")
    return open_to(origin, own) if origin in OPEN_TO else every_name(own)


def _details(context: Context, options: Options) -> Sequence[str]:
    own = HOMEBREW.at(context)
    wanted = detail_of(read_ability(options.get("ability") or "Resistance", own=own)[0], own)
    return wanted.examples if wanted else ()


def _own_abilities(sheet: Sheet) -> list[str]:
    """Each one, and then each pair, since different abilities add up."""
    labels = [ability.label for ability in sheet.abilities]
    return labels + [f"{a} + {b}" for a, b in combinations(labels, 2) if len(a + b) < 90]


def _foe_abilities(context: Context, options: Options) -> list[str]:
    """Each one, to follow whatever has been typed up to the last plus or comma."""
    typed = re.match(r".*[+,]\s*", options.get("ability") or "")
    head = typed[0] if typed else ""
    offered = [head + label for label in _for_foes(HOMEBREW.at(context)) if label not in head]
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
