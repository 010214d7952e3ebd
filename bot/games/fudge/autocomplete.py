"""What autocomplete offers for Fudge's options."""

from collections.abc import Sequence

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.play import autocomplete
from bot.engine.play.autocomplete import Options, Suggester
from bot.games.fudge.state import moves, roles, trees
from rules.fudge.effects import EXAMPLES, every_effect
from rules.fudge.sheet import Sheet
from rules.fudge.stunts import BASIC, OTHER_NAMES
from rules.fudge.traits import LEVELS, Approach

_LEARNED = autocomplete.from_sheet(Sheet, lambda sheet: sheet.role_stunts)


def _stunts(context: Context, options: Options) -> Sequence[str]:
    """The stunts' other names are offered once something has been typed."""
    offered = [*BASIC, *moves(context)]
    if options.get("character") or characters.mine(context, Sheet):
        offered += _LEARNED.offer(context, options)
    if options.get("stunt"):
        offered += [name for others in OTHER_NAMES.values() for name in others]
    return list(dict.fromkeys(offered))


def _role_stunts(context: Context, _options: Options) -> list[str]:
    """The table's own come first."""
    return [stunt.name for stunt in reversed(trees(context).stunts)]


def _prerequisites(context: Context, options: Options) -> list[str]:
    """The list that has been typed so far, with each way of ending it."""
    before, comma, last = str(options.get("requires", "")).rpartition(",")
    start = f"{before}{comma} " if last.startswith(" ") else f"{before}{comma}"
    return [start + name for name in _role_stunts(context, options)]


def _effects(context: Context, options: Options) -> list[str]:
    return list(
        map(str, every_effect(tuple(moves(context))) if options.get("effect") else EXAMPLES)
    )


def _sides(naming: str, people: Suggester) -> Suggester:
    """Levels, approaches and, unless the option `naming` has said who, characters."""

    def offer(context: Context, options: Options) -> list[str]:
        who = [] if options.get(naming) else people.offer(context, options)
        return [*LEVELS, *who[:12], *Approach, *who[12:]]

    return Suggester(offer, people.prefetch)


PLAYABLE = autocomplete.playable(Sheet)
VISIBLE = autocomplete.visible(Sheet)
TARGETS = autocomplete.targets(Sheet)
ROLES = Suggester(lambda context, _options: roles(context))
APPROACHES = autocomplete.fixed(list(Approach))
LADDER_WORDS = autocomplete.fixed(list(LEVELS))
ROLLED = autocomplete.fixed([*Approach, *LEVELS])
STUNTS = Suggester(_stunts, _LEARNED.prefetch)
ROLE_STUNTS = Suggester(_role_stunts)
PREREQUISITES = Suggester(_prerequisites)
EFFECTS = Suggester(_effects)
OWN_SIDE = _sides("character", PLAYABLE)
RIVAL_SIDE = _sides("opponent", TARGETS)
