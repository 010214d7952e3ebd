"""The cards of `/encounter` that are the same in every game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Select
from bot.engine.core.character import Character
from bot.engine.play import groups
from bot.engine.play.encounters.actions import AddToEncounter, StartEncounter
from bot.engine.play.encounters.turns import game_in
from bot.engine.play.games import Game
from bot.engine.play.scenes import Scene
from rules.text import abridged

_MOST_OFFERED, _MOST_LEFT_OUT = 4 * MOST_OPTIONS, 10


def which_game(action: StartEncounter, games: Sequence[Game[Any]]) -> Card:
    buttons = [Button(game.title, replace(action, game=game.key), once="g") for game in games]
    return Card("Which game is this encounter in?", controls=buttons, private=True)


def picker(question: str, action: Action, among: Sequence[Character[Any]]) -> Card:
    options = groups.options(among[:_MOST_OFFERED])
    select = Select("Choose one or more", action, "picked", options, most=MOST_OPTIONS)
    return Card(question, controls=[select], private=True)


def left_out(scene: Scene[Any], reasons: Mapping[Character[Any], str]) -> Card:
    lines = [f"{groups.short(each)} is {reason}." for each, reason in reasons.items()]
    joining = AddToEncounter(character=None, serial=scene.token)
    return Card(
        "Left out of the encounter",
        abridged(lines, _MOST_LEFT_OUT, "And {} more."),
        accent=game_in(scene).accent,
        controls=[Button("Join when ready", joining)],
    )


def joined(scene: Scene[Any], joining: Sequence[Character[Any]]) -> Card:
    late = [each for each in joining if each.ref in scene.state.done]
    return Card(
        f"Joining the encounter: {groups.listed(joining)}",
        [f"From next round: {groups.listed(late)}"] if late else [],
        accent=game_in(scene).accent,
    )


def left(scene: Scene[Any], leaving: Sequence[Character[Any]]) -> Card:
    return Card(f"Leaving the encounter: {groups.listed(leaving)}", accent=game_in(scene).accent)


def ended(scene: Scene[Any], beaten: Sequence[Character[Any]]) -> Card:
    return Card(
        f"The encounter ends in round {scene.state.round}",
        [f"Beaten: {groups.listed(beaten)}"] if beaten else [],
        accent=game_in(scene).accent,
    )
