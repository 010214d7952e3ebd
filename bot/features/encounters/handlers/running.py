"""Ending a turn, showing the encounter, and ending it."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters, permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play.encounters import turns
from bot.engine.play.encounters.actions import EndEncounter, EndTurn, ShowEncounter, ShowTurn
from bot.features.encounters import scene as encounters
from bot.features.encounters import views
from rules import turn_order
from rules.model import Model
from rules.refusal import Refusal


@handles(EndTurn, prefetch=[encounters.prefetch])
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
def end(context: Context, action: EndEncounter) -> Card:
    context.require_gm("end an encounter")
    scene = encounters.require(context, action.serial)
    foes = [each.ref for each in (*scene.state.order, *scene.state.left) if each.side == "foes"]
    found = characters.readable(characters.by_refs(context, Model, foes))
    card = views.ended(scene, [each for each in found if each.is_npc and each.unable])
    following = turns.rules_of(turns.game_in(scene)).finish(scene)
    scene.save(scene.state, over=True)
    return card.plus(also=following)
