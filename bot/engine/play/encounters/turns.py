"""Passing the turn and calling whoever is up, by the rules of the encounter's game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from bot.cards.card import Button, Card, Waiting
from bot.cards.markup import command, member
from bot.engine.cast import characters, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.live.waits import Wait
from bot.engine.play.encounters import controls
from bot.engine.play.encounters.actions import EndTurn, ShowTurn
from bot.engine.play.games import Game, Scenes, games
from bot.engine.play.scenes import Scene
from bot.engine.play.turn_rules import TurnRules
from rules import conditions, turn_order
from rules.model import Model
from rules.refusal import Refusal
from rules.turn_order import Side, TurnOrder

T = TypeVar("T", bound=TurnOrder)

_BEATEN: dict[Side, str] = {
    "foes": "No foe is left standing",
    "agents": "None of the party is left standing",
}


def turn_based() -> list[Game[Any]]:
    return [game for game in games().values() if game.scenes and game.scenes.turns]


def game_in(scene: Scene[T]) -> Game[Any]:
    return next(game for game in turn_based() if scenes_of(game).type is scene.type)


def scenes_of(game: Game[Any]) -> Scenes[Any, Any]:
    return cast("Scenes[Any, Any]", game.scenes)


def rules_of(game: Game[Any]) -> TurnRules[Any, Any]:
    return cast("TurnRules[Any, Any]", scenes_of(game).turns)


def who_is_up(scene: Scene[T]) -> Character[Any] | None:
    return characters.by_ref(scene.context, Model, scene.state.up) if scene.state.up else None


def require_turn(scene: Scene[T], during: str, up: str | None) -> None:
    """Refuse a control that was made for an earlier turn."""
    scene.require_round(during)
    if up != scene.state.up:
        raise Refusal(f"That turn is over. {command('encounter show')} shows who is up.")


def pass_turn(scene: Scene[T], state: T) -> Card:
    """Save this state with the turn passed on, and give the card that calls whoever is next."""
    characters.preload(scene.context, state.refs)
    advanced = turn_order.advance(state, lambda ref: _takes_turns(scene, ref))
    if advanced.round != state.round:
        scene.begin_round()
    _count_turns(scene, advanced)
    scene.state = advanced.but(since=scene.context.now)
    scene.save(rules_of(game_in(scene)).turn_passed(scene, state))
    return turn_card(scene)


def end_group_turn(
    scene: Scene[T], acted: Sequence[str], result: Card, news: Sequence[str]
) -> Card:
    """Pass the turns of whoever is up and of those who `acted` with them, and call the next.

    The result takes the place of the turn's card, which saves a write. So `news` that the table
    must get in a new message, such as a fall, goes with the call.
    """
    others = [ref for ref in acted if ref != scene.state.up]
    called = pass_turn(scene, turn_order.count_as_done(scene.state, others)).plus(lines=news)
    if isinstance(called.waiting, Waiting):
        called = replace(called, waiting=called.waiting._replace(news=news))
    return replace(result, replace=True, also=[called])


def _count_turns(scene: Scene[T], after: T) -> None:
    """Run conditions down for each turn that has ended, been passed over, or begun."""
    before = scene.state
    passed = list(after.done) if after.round == before.round else after.refs
    passed = [ref for ref in passed if ref not in (*before.done, before.up)]
    if after.round != before.round:
        passed += after.done
    scene.run_down(conditions.as_turn_ends, [ref for ref in after.refs if ref == before.up])
    scene.run_down(conditions.after_round, [ref for ref in passed if ref in after.refs])
    scene.run_down(conditions.as_turn_begins, [after.up] if after.up else [])


def progress_of(context: Context, character: Character[Any]) -> tuple[bool, bool]:
    """Return whether it is a character's turn, and whether they have acted in it."""
    for game in turn_based():
        scene = scenes_of(game).type.of(context, character)
        if scene and scene.state.up == character.ref:
            return True, rules_of(game).has_acted(scene, character)
    return False, False


def turn_card(scene: Scene[T]) -> Card:
    """Return the card that pings whoever is up."""
    game, character = game_in(scene), who_is_up(scene)
    if character is None or character.damaged:
        return Card("Nobody is able to act", controls=[controls.end_encounter(scene)])
    ending = [controls.end_turn(scene)]
    following = turn_order.foes_follow(scene.state)
    if character.is_npc and any(_takes_turns(scene, ref) for ref in following):
        skip = EndTurn(during=scene.round_token(), up=character.ref, skip_foes=True)
        ending.append(Button("End the foes' turns", skip))
    if beaten_side(scene):
        ending.append(controls.end_encounter(scene))
    own = rules_of(game).turn_card(scene, character)
    called = permissions.deciders(scene.context, character) if character.owner else []
    return replace(
        own,
        title=f"Round {scene.state.round}: {character.name} is up",
        lines=[*map(member, called), *own.lines],
        accent=game.accent,
        controls=[*own.controls, ending],
        ping=called,
        waiting=Waiting("", _show_turn(scene, character), ended="This turn is over"),
    )


def beaten_side(scene: Scene[T]) -> Side | None:
    """A side that took part, and has nobody left who can act."""
    took_part = {fighter.side for fighter in (*scene.state.order, *scene.state.left)}
    for side in _BEATEN:
        refs = scene.state.on_side(side)
        if side in took_part and not any(_takes_turns(scene, ref) for ref in refs):
            return side
    return None


def outcome(scene: Scene[T] | None) -> list[Card]:
    """Return a card that offers to end the encounter, if one side is beaten."""
    side = beaten_side(scene) if scene else None
    if scene is None or side is None:
        return []
    card = Card(_BEATEN[side], accent=game_in(scene).accent)
    return [controls.offering_this_turn(card, scene, controls.end_encounter(scene))]


def take_out(scene: Scene[T], leaving: Sequence[Character[Any]]) -> list[Card]:
    """Remove characters, and return the cards that follow. The turn passes if one was up."""
    refs, was_decided = [each.ref for each in leaving], beaten_side(scene)
    state = turn_order.remove(rules_of(game_in(scene)).leave(scene, leaving), refs)
    if state.up in refs:
        called = [pass_turn(scene, state)]
    else:
        scene.save(state)
        called = []
    return called if was_decided else called + outcome(scene)


def remove(scene: Scene[T], character: Character[Any]) -> list[Card]:
    return take_out(scene, [character])


def turn_cards(scene: Scene[T]) -> list[Card]:
    return [turn_card(scene)]


def waits(scene: Scene[T]) -> list[Wait]:
    character = who_is_up(scene)
    if character is None:
        return []
    wait = Wait(
        character=character,
        what=f"take a turn in round {scene.state.round}",
        since=scene.state.since,
        channel=scene.channel,
        answer=_show_turn(scene, character),
        skip=controls.end_turn(scene).action,
        draw=lambda: turn_card(scene),
    )
    return [wait]


def _show_turn(scene: Scene[T], character: Character[Any]) -> ShowTurn:
    return ShowTurn(character=character.ref, during=scene.round_token())


def _takes_turns(scene: Scene[T], ref: str) -> bool:
    found = characters.readable(characters.by_refs(scene.context, Model, [ref]))
    return any(map(rules_of(game_in(scene)).takes_turns, found))
