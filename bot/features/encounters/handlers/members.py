"""Joining and leaving an encounter that is under way."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import groups
from bot.engine.play.encounters import turns
from bot.engine.play.encounters.actions import AddToEncounter, RemoveFromEncounter
from bot.engine.play.scenes import Scene
from bot.features.encounters import scene as encounters
from bot.features.encounters import views
from bot.features.encounters.scene import is_ready
from rules.model import Model
from rules.refusal import Refusal
from rules.turn_order import Side


@handles(AddToEncounter, prefetch=[encounters.prefetch, characters.whole_table])
def add(context: Context, action: AddToEncounter) -> Card:
    scene = encounters.require(context, action.serial)
    game = turns.game_in(scene)
    rules = turns.rules_of(game)
    if action.side:
        context.require_gm("choose a side")
    if context.is_gm and not (action.character or action.picked):
        waiting = list(filter(is_ready, reversed(characters.on_stage(context, game.sheet))))
        if not waiting:
            raise Refusal(f"There is nobody to bring in. {command(rules.foe_command)} makes foes.")
        return views.picker("Who joins?", replace(action, serial=scene.token), waiting)
    joining = _theirs(context, game.sheet, action, is_ready)
    if already := [each for each in joining if each.ref in scene.state.refs]:
        raise Refusal(f"Already in the encounter: {groups.listed(already)}.")
    encounters.require_can_join(joining)
    scene.save(rules.join(scene, {each: action.side or _side(scene, each) for each in joining}))
    card = views.joined(scene, joining)
    return card if scene.state.up else card.plus(also=[turns.pass_turn(scene, scene.state)])


def _side(scene: Scene[Any], character: Character[Any]) -> Side:
    """One who returns is on the side that they left."""
    earlier = scene.state.fighter(character.ref)
    return earlier.side if earlier else encounters.usual_side(character)


@handles(RemoveFromEncounter, prefetch=[encounters.prefetch, characters.whole_table])
def remove(context: Context, action: RemoveFromEncounter) -> Card:
    scene = None
    if action.character and not action.serial:
        named = groups.named(context, Model, action.character, lambda _character: True)
        named.sort(key=lambda each: not each.is_in_scene_at(context.caller.channel))
        scene = encounters.holding(context, named)
    scene = scene or encounters.require(context, action.serial)
    inside = scene.state.refs
    if context.is_gm and not (action.character or action.picked):
        if not inside:
            raise Refusal(f"Nobody is in it. {command('encounter end')} ends it.")
        among = characters.by_refs(context, Model, inside)
        return views.picker("Who leaves?", replace(action, serial=scene.token), among)
    leaving = _theirs(context, turns.game_in(scene).sheet, action, lambda c: c.ref in inside)
    if absent := [each for each in leaving if each.ref not in inside]:
        raise Refusal(f"Not in the encounter: {groups.listed(absent)}.")
    return views.left(scene, leaving).plus(also=turns.take_out(scene, leaving))


def _theirs(
    context: Context,
    sheet: type[Model],
    action: AddToEncounter | RemoveFromEncounter,
    fits: Callable[[Character[Any]], bool],
) -> list[Character[Any]]:
    """Whoever was named or picked, if the caller may play them all; or the caller's own."""
    if not (action.character or action.picked):
        own = characters.chosen(context, sheet, None)
        if own.table_id != context.table_id:
            raise Refusal(f"{own.name} is not seated here. {command('character use')} first.")
        return [characters.acting(context, sheet, own.ref)]
    found = groups.named(context, sheet, action.character, fits) if action.character else []
    found = list(dict.fromkeys([*found, *groups.picked(context, sheet, action.picked)]))
    if not all(permissions.may_play(context, each) for each in found):
        context.require_gm("move other people's characters in or out of an encounter")
    return found
