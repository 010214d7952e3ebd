"""An encounter from start to end: its sides, who joins and leaves, and its turns."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import fights, groups
from bot.engine.play.encounters import turns
from bot.engine.play.encounters.actions import (
    AddToEncounter,
    EndEncounter,
    EndTurn,
    RemoveFromEncounter,
    ShowEncounter,
    ShowTurn,
    StartEncounter,
)
from bot.engine.play.games import Game, game_of
from bot.engine.play.scenes import MOST_MEMBERS, Scene, whereabouts
from bot.features.encounters import scene as encounters
from bot.features.encounters import views
from bot.features.encounters.scene import is_ready, usual_side
from rules import turn_order
from rules.model import Model
from rules.refusal import Refusal
from rules.text import listing
from rules.turn_order import Side


@handles(StartEncounter, prefetch=[encounters.prefetch, characters.whole_table])
def start(context: Context, action: StartEncounter) -> Card:
    context.require_gm("start an encounter")
    typed = () if action.picked or action.game else (action.agents, action.foes)
    if typed and (other := fights.to_start_instead(context, "encounter", *typed)):
        return other.start(context, *typed)
    if encounters.here(context):
        raise Refusal(f"An encounter is on here already. {command('encounter end')} ends it.")
    games = _likely_games(context, action)
    if len(games) > 1:
        return views.which_game(action, games)
    sides = _sides(context, games[0], action) if games else {}
    encounters.require_can_join(sides)
    if all(character.unable for character in sides):
        party = characters.party(context, Model, companions=True)
        if busy := [each for each in party if each.profile.scene]:
            raise Refusal(f"Nobody here is free. {busy[0].name} is in {whereabouts(busy[0])}.")
        making = [command(turns.rules_of(game).foe_command) for game in games or turns.turn_based()]
        raise Refusal(
            f"Nobody here can fight yet. {command('help')} shows how to make a character, and"
            f" {listing(making, 'or')} makes foes."
        )
    if len(sides) > MOST_MEMBERS:
        raise Refusal(
            f"An encounter holds {MOST_MEMBERS} characters at most. Name who takes part in the"
            " agents and foes options."
        )
    [game] = games
    scenes = turns.scenes_of(game)
    absent = {} if action.agents else _absent(context, game)
    scene = scenes.type.begin(context, turns.rules_of(game).begin(context, sides))
    called = turns.pass_turn(scene, scene.state)
    following = [views.left_out(scene, absent), called] if absent else [called]
    return replace(scenes.live_card(scene), logged_as="An encounter starts", also=following)


def _likely_games(context: Context, action: StartEncounter) -> list[Game[Any]]:
    """The game of whoever is named; or else those with both sides ready, or failing that one."""
    if action.game:
        return [game for game in turns.turn_based() if game.key == action.game]
    named = groups.picked(context, Model, action.picked)
    if typed := action.foes or action.agents:
        named += groups.named(context, Model, typed, is_ready)
    if named:
        game = game_of(named[0])
        if game not in turns.turn_based():
            raise Refusal(
                f"{named[0].name} plays {game.title}, which has no turns to take."
                f" {command('gm ask')} asks for its rolls."
            )
        return [game]
    ready = {
        game.key: {usual_side(c) for c in characters.on_stage(context, game.sheet) if is_ready(c)}
        for game in turns.turn_based()
    }
    most = max(map(len, ready.values()))
    return [game for game in turns.turn_based() if most and len(ready[game.key]) == most]


def _sides(context: Context, game: Game[Any], action: StartEncounter) -> dict[Character[Any], Side]:
    """Whoever is named is on that side. A side that is left out gets the rest of its usual kind."""
    named: dict[Side, list[Character[Any]]] = {"agents": [], "foes": []}
    if action.agents:
        named["agents"] = groups.named(context, game.sheet, action.agents, is_ready)
    if action.foes:
        named["foes"] = groups.named(context, game.sheet, action.foes, is_ready)
    named["foes"] += groups.picked(context, game.sheet, action.picked)
    sides: dict[Character[Any], Side] = {}
    for side, fighters in named.items():
        for character in fighters:
            if sides.setdefault(character, side) != side:
                raise Refusal(f"{character.name} is named on both sides. Choose one.")
    for character in characters.on_stage(context, game.sheet):
        if not (named[usual_side(character)] or character.offstage) and is_ready(character):
            sides.setdefault(character, usual_side(character))
    return sides


def _absent(context: Context, game: Game[Any]) -> dict[Character[Any], str]:
    """Those of the party who cannot come just now, and why. Nobody expects the dead."""
    party = characters.party(context, game.sheet, companions=True)
    barred = turns.rules_of(game).barred
    expected = [each for each in party if each.damaged or not barred(each.sheet)]
    return {each: reason for each in expected if (reason := encounters.hindrance(each))}


@handles(AddToEncounter, prefetch=[encounters.prefetch, characters.whole_table])
@fights.or_else("encounter", fights.joining)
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
@fights.or_else("encounter", fights.removing)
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


@handles(EndTurn, prefetch=[encounters.prefetch])
@fights.or_else("encounter", fights.naming_the_command)
def end_turn(context: Context, action: EndTurn) -> Card:
    scene = encounters.require(context, action.during)
    if action.during:
        turns.require_turn(scene, action.during, action.up)
    up = turns.who_is_up(scene)
    if not context.is_gm and (up is None or up.owner != context.user):
        who = permissions.owner_or_gm(up.owner if up else None)
        raise Refusal(f"Only {who} can end this turn.")
    settled = turns.rules_of(turns.game_in(scene)).turn_ending(scene)
    state = scene.state
    if action.skip_foes:
        state = turn_order.count_as_done(state, turn_order.foes_follow(state))
    first, *rest = *settled, turns.pass_turn(scene, state)
    if state.up is None and scene.state.up is None:
        raise Refusal(f"Nobody is able to act. Heal someone, or {command('encounter end')}.")
    logged_as = f"End of {up.name}'s turn in round {state.round}" if up else first.logged_as
    return replace(first.plus(also=rest), logged_as=logged_as)


@handles(ShowEncounter, read_only=True, prefetch=[encounters.prefetch, characters.whole_table])
@fights.or_else("encounter", fights.showing)
def show(context: Context, _action: ShowEncounter) -> Card:
    scene = encounters.require(context)
    card = turns.scenes_of(turns.game_in(scene)).live_card(scene)
    # The live card stays where the encounter is played.
    return card if scene.is_in_sight else replace(card, live="", private=True)


@handles(ShowTurn, read_only=True)
def show_turn(context: Context, action: ShowTurn) -> Card:
    character = characters.acting(context, Model, action.character)
    scene = encounters.require(context, action.during)
    turns.require_turn(scene, action.during, character.ref)
    return replace(turns.turn_card(scene), private=True, ping=(), waiting=None)


@handles(EndEncounter, prefetch=[encounters.prefetch, characters.whole_table])
@fights.or_else("encounter", fights.ending)
def end(context: Context, action: EndEncounter) -> Card:
    context.require_gm("end an encounter")
    scene = encounters.require(context, action.serial)
    foes = [each.ref for each in (*scene.state.order, *scene.state.left) if each.side == "foes"]
    found = characters.readable(characters.by_refs(context, Model, foes))
    card = views.ended(scene, [each for each in found if each.is_npc and each.unable])
    following = turns.rules_of(turns.game_in(scene)).finish(scene)
    scene.save(scene.state, over=True)
    return card.plus(also=following)
