"""Autocomplete for Risus commands."""

from bot.engine.cast import characters, naming, permissions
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
from bot.games.risus import scene
from bot.games.risus.handlers.fighters import fighter
from bot.games.risus.scene import NO_CLICHE
from bot.games.risus.state import FIGHT, HOMEBREW, Hero
from rules.risus.clans import every_clan
from rules.risus.fight import sides
from rules.risus.fight.state import Fight
from rules.risus.sheet import Sheet


def _fighters(context: Context, _options: Options) -> list[str]:
    scenes = scene.nearby(context)
    refs = [ref for each in scenes for ref in (*each.state.awaited, *each.state.fighters)]
    return naming.labels(characters.by_refs(context, Sheet, dict.fromkeys(refs)))


def _fighting_cliches(context: Context, hero: Hero, _options: Options) -> list[str]:
    names = hero.sheet.cliche_names
    return [*names, NO_CLICHE] if scene.ongoing_or_new(context, hero).fight.free_dice else names


def _opponents_cliches(context: Context, options: Options) -> list[str]:
    opponent = characters.target(context, Sheet, options.get("opponent") or "")
    return opponent.sheet.cliche_names if permissions.may_play(context, opponent) else []


def _sides(context: Context, _options: Options) -> list[str]:
    found = FIGHT.find(context)
    return sides.known(found.state if found else Fight())


PLAYABLE = playable(Sheet)
VISIBLE = visible(Sheet)
TARGETS = targets(Sheet)
CLANS = Suggester(lambda context, _options: every_clan(HOMEBREW.at(context)))
CLICHES = from_sheet(Sheet, lambda sheet: sheet.cliche_names)
DISCIPLINES = from_sheet(Sheet, lambda sheet: sheet.disciplines)
FIGHTING_CLICHES = from_character(
    Sheet, _fighting_cliches, lambda context, _sheet, typed: fighter(context, typed)
)
OPPONENTS_CLICHES = Suggester(_opponents_cliches)
IN_THE_FIGHT = Suggester(_fighters)
SIDES = Suggester(_sides)
