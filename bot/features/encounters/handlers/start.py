"""Starting an encounter: in which game, and with whom on each side."""

from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import groups
from bot.engine.play.encounters import turns
from bot.engine.play.encounters.actions import StartEncounter
from bot.engine.play.games import Game, game_of
from bot.engine.play.scenes import MOST_MEMBERS, whereabouts
from bot.features.encounters import scene as encounters
from bot.features.encounters import views
from bot.features.encounters.scene import is_ready, usual_side
from rules.model import Model
from rules.refusal import Refusal
from rules.text import listing
from rules.turn_order import Side


@handles(StartEncounter, prefetch=[encounters.prefetch, characters.whole_table])
def start(context: Context, action: StartEncounter) -> Card:
    context.require_gm("start an encounter")
    if encounters.here(context):
        raise Refusal(f"An encounter is on here already. {command('encounter end')} ends it.")
    games = _likely_games(context, action)
    if len(games) > 1:
        return views.which_game(action, games)
    sides = _sides(context, games[0], action) if games else {}
    encounters.require_can_join(sides)
    if all(character.unable for character in sides):
        party = characters.party(context, Model)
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
            raise Refusal(f"{named[0].name} plays {game.title}, which has no turns to take.")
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
    party = characters.party(context, game.sheet)
    barred = turns.rules_of(game).barred
    expected = [each for each in party if each.damaged or not barred(each.sheet)]
    return {each: reason for each in expected if (reason := encounters.hindrance(each))}
