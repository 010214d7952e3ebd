"""What Sparks' options suggest."""

import re
from functools import lru_cache

from bot.engine.cast import characters
from bot.engine.cast.characters import own_characters, whole_table
from bot.engine.core.context import Context
from bot.engine.play.autocomplete import (
    Options,
    Suggester,
    from_character,
    from_sheet,
    playable,
    targets,
    visible,
)
from bot.games.sparks.scene import finding
from bot.games.sparks.state import HOMEBREW, Hero
from rules.sparks import traits
from rules.sparks.samples import SAMPLES
from rules.sparks.sheet import Sheet
from rules.sparks.spheres import MOST_RANK, Sphere

_LAST_SPHERE = re.compile(r"(.*[\d+;,&]\s*)?([^\W\d]*\s*)", re.DOTALL)
_RANKS = (3, 2, 1, *range(4, MOST_RANK + 1))  # those within a new Spark's reach come first
_LONGEST = 75  # Discord would clip a longer suggestion, and so change its meaning


@lru_cache(maxsize=256)
def _endings(typed: str) -> list[str]:
    """What has been typed so far, with each way of finishing its last Sphere or adding one."""
    if len(typed) > _LONGEST or not (parts := _LAST_SPHERE.fullmatch(typed)):
        return []
    start, begun = parts[1] or "", parts[2].strip().title()
    whole = [typed.strip()] if not begun and start.strip()[-1:].isdigit() else []
    start = f"{whole[0]} + " if whole else start
    effect = start.rpartition(";")[2].title()
    spheres = [each for each in Sphere if each.startswith(begun) and each not in effect]
    return whole + [f"{start}{sphere} {rank}" for rank in _RANKS for sphere in spheres]


def _designs(context: Context, options: Options) -> list[str]:
    """Own machines, saved designs and samples, which come after Spheres once anything is typed."""
    own = characters.readable(characters.mine(context, Sheet))
    kept = [each for hero in own for each in (*hero.sheet.machines, *hero.sheet.saved)]
    named = [*(each.name for each in kept), *SAMPLES]
    typed = options.get("effect") or ""
    return list(dict.fromkeys(_endings(typed) + named if typed else named + _endings(typed)))


def _in_sight(context: Context, options: Options) -> list[str]:
    if typed := options.get("holder") or options.get("character"):
        return [each.name for each in characters.viewed(context, Sheet, typed).sheet.machines]
    anyones = [machine.name for _, machine in finding.at_table(context)]
    return list(dict.fromkeys(_own_machines(context) + anyones))


def _in_hand(context: Context, options: Options) -> list[str]:
    if context.is_gm or options.get("character"):
        return _in_sight(context, options)
    return list(dict.fromkeys(_own_machines(context)))


def _own_machines(context: Context) -> list[str]:
    own = characters.readable(characters.mine(context, Sheet))
    seated = [hero for hero in own if hero.table_id == context.here] or own
    seated.sort(key=lambda hero: hero.profile.chosen, reverse=True)
    return [machine.name for hero in seated for machine in hero.sheet.machines]


def _effects_of_machine(context: Context, options: Options) -> list[str]:
    _, machine = finding.in_hand(context, options.get("character"), options.get("machine") or "")
    return [f"{effect} ({effect.purpose})" for effect in machine.design.effects]


def _arms(_context: Context, hero: Hero, _options: Options) -> list[str]:
    machines = [each.name for each in hero.sheet.machines if each.design.is_weapon]
    return machines + [weapon.name for weapon in finding.weapons(hero)]


def _targets_and_machines(context: Context, options: Options) -> list[str]:
    machines = [each.plain_name for each in finding.exposed_at_table(context)]
    return [*TARGETS.offer(context, options), *machines]


def _pools(context: Context, _options: Options) -> list[str]:
    own = HOMEBREW.at(context)
    usual = [f"{each.attribute} + {each.name}" for each in own]
    others = [f"{attribute} + {each.name}" for each in own for attribute in traits.ATTRIBUTES]
    return list(dict.fromkeys([*usual, *traits.POOLS, *others]))


POOLS = Suggester(_pools)
PLAYABLE = playable(Sheet)
VISIBLE = visible(Sheet)
TARGETS = targets(Sheet)
SPHERES = Suggester(lambda _context, options: _endings(options.get("spheres") or ""))
DESIGNS = Suggester(_designs, [own_characters])
IN_HAND = Suggester(_in_hand, [own_characters])
IN_SIGHT = Suggester(_in_sight, [own_characters, whole_table])
KNOWN = from_sheet(Sheet, lambda sheet: [each.name for each in sheet.machines + sheet.blueprints])
EFFECTS_OF_MACHINE = Suggester(_effects_of_machine, [own_characters])
ARMS = from_character(Sheet, _arms)
TARGETS_AND_MACHINES = Suggester(_targets_and_machines, [whole_table])
