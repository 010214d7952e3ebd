"""Finding the sides of a Scale roll: typed levels, or characters that stand in for them."""

from collections.abc import Callable

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.games.fudge.handlers import rolling
from bot.games.fudge.state import Hero
from bot.games.fudge.views.sides import CHALLENGER, DIFFICULTY, OPPONENT, Side
from rules import names
from rules.dice.fudge import Edge
from rules.fudge import scale as scales
from rules.fudge.scale import SCALE_ROLLS, STRENGTH, Place
from rules.fudge.sheet import Sheet
from rules.fudge.traits import LEVELS, Approach, Rolled, exactly, read_level, read_rolled
from rules.ladder import Level
from rules.refusal import Refusal
from rules.text import quoted

Finder = Callable[[Context, type[Sheet], str | None], Hero]


def own_side(
    context: Context,
    character: str | None,
    level: str,
    scale: str | None,
    edge: Edge | None = None,
    *,
    other_is_typed: bool = False,
    find: Finder = characters.acting,
) -> Side:
    """The caller's side. A roll that is typed with levels and scales is nobody's."""
    character, rolled = _read(context, character, level)
    is_typed = isinstance(rolled, Level) and not character and (bool(scale) or other_is_typed)
    hero = None
    if not is_typed and rolling.needs_sheet(context, character, rolled):
        hero = find(context, Sheet, character)
    return _side(context, hero, rolled, nameless=CHALLENGER, typed_scale=scale, edge=edge)


def is_fully_typed(opponent: str | None, level: str | None, scale: str | None) -> bool:
    return bool(scale) and not opponent and isinstance(exactly(level or "Fair"), Level)


def rival_side(
    context: Context, opponent: str | None, level: str, scale: str | None, edge: Edge | None = None
) -> Side:
    opponent, rolled = _read(context, opponent, level)
    hero = characters.target(context, Sheet, opponent) if opponent else None
    return _side(context, hero, rolled, nameless=OPPONENT, typed_scale=scale, edge=edge)


def difficulty(context: Context, level: str, scale: str | None) -> Side:
    return _side(context, None, read_level(level), nameless=DIFFICULTY, typed_scale=scale)


def _read(context: Context, who: str | None, level: str) -> tuple[str | None, Rolled]:
    """Who rolls, and from what. A name may be typed in place of the level."""
    if who or exactly(level) is not None:
        return who, read_rolled(level)
    if "#" in level or characters.exactly_named(context, Sheet, level):
        return level, STRENGTH
    everyone = [*characters.mine(context, Sheet), *characters.on_stage(context, Sheet)]
    called = list(dict.fromkeys(hero.plain_name for hero in everyone))
    words = [*LEVELS, *Approach]
    found = names.matches(level, [*words, *called])
    if not found:
        raise names.unknown(level, [*words, *called], "ladder word, approach or character here")
    if not any(each in words for each in found):
        return level, STRENGTH
    if any(each in called for each in found):
        raise Refusal(f"{quoted(level)} could be a level or a character. Type it in full.")
    return None, read_rolled(level)


def _side(
    context: Context,
    hero: Hero | None,
    rolled: Rolled,
    *,
    nameless: str,
    typed_scale: str | None,
    edge: Edge | None = None,
) -> Side:
    own_scale = scales.size(hero.sheet, rolled) if hero else Level.FAIR
    scale = read_level(typed_scale) if typed_scale else own_scale
    attempt = rolling.attempt(context, hero, rolled, SCALE_ROLLS, edge)
    return Side(
        name=hero.name if hero else nameless,
        hero=hero,
        rolled=rolled,
        place=Place(attempt.level, scale),
        modifiers=attempt.modifiers,
        given_scale=scale.word if typed_scale else None,
    )
