"""Who is on each side of a forecast."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.engine.play.forecasts import Forecasting, ShowForecast
from bot.engine.play.games import Game, game_of, games
from bot.engine.play.scenes import MOST_MEMBERS
from rules.model import Model
from rules.refusal import Refusal
from rules.text import listing
from rules.turn_order import TurnOrder

Fighters = list[Character[Any]]


class Lineup(NamedTuple):
    game: Game[Any]
    forecasting: Forecasting[Any]
    party: Fighters
    foes: Fighters


def of(context: Context, action: ShowForecast) -> Lineup:
    """The foes who were named; else those in the scene here; else all of the newest NPC's game."""
    named = groups.picked(context, Model, action.picked)
    if action.foes:
        named += groups.named(context, Model, action.foes, lambda each: not each.unable)
    game = game_of(named[0]) if named else _likeliest_game(context)
    if game.forecasting is None:
        raise Refusal(f"{game.title} has no fights to forecast. {_forecast_games()} do.")
    if strangers := [each for each in named if game_of(each) is not game]:
        raise Refusal(f"{named[0].name} and {strangers[0].name} are in different games.")
    party, foes = _sides(context, game)
    party, foes = _able(each for each in party if each not in named), _able(named or foes)
    if not party:
        raise Refusal(f"No {game.title} character of the party is here and able to fight.")
    if not foes:
        raise Refusal("None of those foes is able to fight.")
    foes = _adjusted(foes, action.more)
    if len(party) + len(foes) > MOST_MEMBERS:
        raise Refusal(
            f"A fight holds {MOST_MEMBERS} characters at most. Name fewer in the foes option."
        )
    return Lineup(game, game.forecasting, party, foes)


def _likeliest_game(context: Context) -> Game[Any]:
    for game in games().values():
        if game.forecasting and game.scenes and game.scenes.type.here(context):
            return game
    for each in reversed(_able(characters.on_stage(context, Model))):
        if each.is_npc and game_of(each).forecasting:
            return game_of(each)
    raise Refusal(
        f"There is no foe to forecast. Make one in {_forecast_games('or')} first:"
        f" {command('help')} shows how."
    )


def _forecast_games(joiner: str = "and") -> str:
    return listing((game.title for game in games().values() if game.forecasting), joiner)


def _sides(context: Context, game: Game[Any]) -> tuple[Fighters, Fighters]:
    """Each side as the scene here has it, or else as the table does."""
    everyone = characters.on_stage(context, game.sheet)
    scene = game.scenes.type.here(context) if game.scenes else None
    inside = [each for each in everyone if scene and each.profile.scene == scene.key]
    if scene and isinstance(scene.state, TurnOrder):
        against = set(scene.state.on_side("foes"))
    else:
        against = {each.ref for each in inside if each.is_npc}
    party = _able(each for each in inside if each.ref not in against)
    foes = _able(each for each in inside if each.ref in against)
    return (
        party or [each for each in everyone if not each.is_npc],
        foes or [each for each in everyone if each.is_npc and each not in party],
    )


def _able(several: Iterable[Character[Any]]) -> Fighters:
    return [each for each in characters.readable(several) if not each.unable]


def _adjusted(foes: Fighters, more: int) -> Fighters:
    """With more or fewer of whichever kind is commonest. One foe always stays."""
    foes = list(foes)
    for _ in range(min(-more, len(foes) - 1)):
        foes.remove(_commonest(foes)[-1])
    kind = _commonest(foes)
    return foes + [kind[extra % len(kind)] for extra in range(min(more, MOST_MEMBERS))]


def kinds(foes: Sequence[Character[Any]]) -> Counter[str]:
    return Counter(groups.group_name(each.plain_name) for each in foes)


def _commonest(foes: Fighters) -> Fighters:
    [(name, _)] = kinds(foes[::-1]).most_common(1)
    return [each for each in foes if groups.group_name(each.plain_name) == name]
