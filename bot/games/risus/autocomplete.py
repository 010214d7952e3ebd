"""Autocomplete for Risus commands."""

from collections.abc import Mapping
from typing import Any

from bot.engine import characters, permissions
from bot.engine.autocomplete import Suggester, from_sheet
from bot.engine.context import Context
from bot.games.risus.handlers.fight import lineup
from bot.games.risus.handlers.fight.scene import Scene, fighter
from bot.games.risus.handlers.moves import NO_CLICHE
from rules.risus.sheet import Sheet


def cliche_names(sheet: Sheet) -> list[str]:
    return [cliche.name for cliche in sheet.cliches]


def _fighters(context: Context, _options: Mapping[str, Any]) -> list[str]:
    scene = Scene(context)
    refs = [] if scene.fight.over else [*scene.fight.awaited, *scene.fight.fighters]
    return characters.labels(scene.present(dict.fromkeys(refs)))


def _fighting_cliches(context: Context, options: Mapping[str, Any]) -> list[str]:
    try:
        hero = fighter(context, options.get("character"))
    except characters.Undecided as undecided:
        return list(dict.fromkeys(n for c in undecided.candidates for n in cliche_names(c.sheet)))
    fight = Scene(context).fight
    return cliche_names(hero.sheet) + [NO_CLICHE] * (fight.free_dice and not fight.over)


def _opponents_cliches(context: Context, options: Mapping[str, Any]) -> list[str]:
    opponent = characters.target(context, Sheet, options.get("opponent") or "")
    return cliche_names(opponent.sheet) if permissions.may_play(context, opponent) else []


CLICHES = from_sheet(Sheet, cliche_names)
FIGHTING_CLICHES = Suggester(_fighting_cliches)
OPPONENTS_CLICHES = Suggester(_opponents_cliches)
IN_THE_FIGHT = Suggester(_fighters)
SIDES = Suggester(lambda context, _options: lineup.side_names(Scene(context)))
