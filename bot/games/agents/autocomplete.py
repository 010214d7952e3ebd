"""Autocomplete for the Agents commands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from bot.engine import autocomplete, characters
from bot.engine.autocomplete import Suggester
from bot.engine.context import Context
from bot.games.agents.handlers import scene
from bot.games.agents.handlers.creation import WEAKNESSES
from bot.games.agents.handlers.scene import ENCOUNTER
from rules.agents.abilities import DAMAGE_TYPES, DETAILS, EVERY_ABILITY, OPEN_TO, read_ability
from rules.agents.derived import stops
from rules.agents.sheet import Sheet


def _first_abilities(_context: Context, options: Mapping[str, Any]) -> Sequence[str]:
    return OPEN_TO.get(options.get("origin", "")) or sorted(EVERY_ABILITY)


def _details(_context: Context, options: Mapping[str, Any]) -> Sequence[str]:
    wanted = DETAILS.get(read_ability(options.get("ability") or "Resistance")[0])
    return wanted.examples if wanted else ()


def _own_abilities(sheet: Sheet) -> list[str]:
    """Each one, and then each pair, since different abilities add up."""
    labels = [ability.label for ability in sheet.abilities]
    return labels + [f"{a} + {b}" for a, b in combinations(labels, 2) if len(a + b) < 90]


def _listed(option: str, *, npcs_first: bool = True, inside: bool | None = None) -> Suggester:
    """Names and groups, to follow whatever has been typed before the last comma."""

    def offer(context: Context, options: Mapping[str, Any]) -> list[str]:
        encounter = ENCOUNTER.get(context)
        fighting = set(encounter.refs if encounter else ())
        listed = [
            c for c in characters.present(context, Sheet) if inside in (None, c.ref in fighting)
        ]
        party = characters.labels([each for each in listed if not each.is_npc])
        npcs = [each.name for each in reversed(listed) if each.is_npc]
        groups = [name for name, size in Counter(map(scene.group_name, npcs)).items() if size > 1]
        names = groups + npcs + party if npcs_first else party + groups + npcs
        head, comma, _ = str(options.get(option) or "").rpartition(",")
        lead = f"{head}, " if comma else ""
        return [lead + name for name in dict.fromkeys(names) if len(lead + name) <= 100]

    return Suggester(offer)


FIRST_ABILITY = Suggester(_first_abilities)
DETAIL = Suggester(_details)
WEAKNESS = autocomplete.fixed(WEAKNESSES)
FOE_ABILITY = autocomplete.fixed(
    [
        f"{name} ({detail})" if detail else name
        for name in sorted(EVERY_ABILITY, key=lambda name: name in DETAILS)
        for detail in (DETAILS[name].examples if name in DETAILS else [""])
    ]
)
ONE_ABILITY = autocomplete.from_sheet(Sheet, lambda sheet: [each.label for each in sheet.abilities])
ABILITIES = autocomplete.from_sheet(Sheet, _own_abilities)
ATTACK_TYPE = autocomplete.fixed(DAMAGE_TYPES)
DAMAGE_TYPE = autocomplete.from_sheet(
    Sheet, lambda s: [*(a.detail for a in s.abilities if a.detail and stops(s, a)), *DAMAGE_TYPES]
)
OTHERS = _listed("others")
AGENTS, FOES = _listed("agents", npcs_first=False), _listed("foes")
OUTSIDE, INSIDE = _listed("character", inside=False), _listed("character", inside=True)
