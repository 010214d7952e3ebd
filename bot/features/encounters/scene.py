"""Which encounter a command means, whatever its game, and who can take part in one."""

from collections.abc import Iterable
from typing import Any

from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.tables import Caller
from bot.engine.play import scenes
from bot.engine.play.encounters.turns import rules_of, scenes_of, turn_based
from bot.engine.play.games import game_of
from bot.engine.play.scenes import Scene, SceneType
from rules.model import Model
from rules.refusal import Refusal
from rules.turn_order import Side
from storage.documents import Want


def _types() -> list[SceneType[Any]]:
    return [scenes_of(game).type for game in turn_based()]


def prefetch(caller: Caller, table_id: int) -> list[Want]:
    return [want for each in _types() for want in each.prefetch(caller, table_id)]


def here(context: Context) -> Scene[Any] | None:
    return next(filter(None, (each.here(context) for each in _types())), None)


def holding(context: Context, involved: Iterable[Character[Any]]) -> Scene[Any] | None:
    """The encounter that one of these is in."""
    found = (each.of(context, character) for character in involved for each in _types())
    return next(filter(None, found), None)


def require(context: Context, token: str | None = None) -> Scene[Any]:
    """A control's own encounter; else the one here, the caller's, or the table's only one."""
    if token:
        return _with_token(context, token)
    if scene := here(context) or holding(context, characters.mine(context, Model)):
        return scene
    if scene := scenes.only_one(_all_on(context)):
        return scene
    raise Refusal(f"No encounter is on at this table. The GM can {command('encounter start')}.")


def _with_token(context: Context, token: str) -> Scene[Any]:
    scene = here(context)
    if scene and scene.has_token(token):
        return scene
    for each in _types():
        if each.with_token(context, token):
            return each.require(context, token=token)
    if running := _all_on(context):
        raise running[0].type.round_is_over()
    raise Refusal("That encounter is over.")


def _all_on(context: Context) -> list[Scene[Any]]:
    return [scene for each in _types() for scene in each.all_on(context)]


def usual_side(character: Character[Any]) -> Side:
    return "foes" if character.is_npc else "agents"


def hindrance(character: Character[Any]) -> str:
    """Why a character cannot join an encounter, to follow "is"; or else nothing."""
    if character.damaged:
        return "damaged in storage"
    if not character.finished:
        return "not finished"
    if where := scenes.whereabouts(character):
        return f"in {where}"
    return rules_of(game_of(character)).barred(character.sheet)


def is_ready(character: Character[Any]) -> bool:
    """Whether they take part unless the GM says otherwise. A fallen player may yet be healed."""
    if game_of(character) not in turn_based() or hindrance(character):
        return False
    return not (character.is_npc and character.unable)


def require_can_join(joining: Iterable[Character[Any]]) -> None:
    for character in joining:
        if reason := hindrance(character):
            raise Refusal(f"{character.name} is {reason}.")
