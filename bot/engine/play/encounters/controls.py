"""The buttons that every game's encounters have."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from bot.cards.card import Button, Card, Offer
from bot.engine.core.character import Character
from bot.engine.play.encounters.actions import (
    AddToEncounter,
    EndEncounter,
    EndTurn,
    ShowTurn,
    StartEncounter,
)
from bot.engine.play.scenes import Scene
from rules.turn_order import TurnOrder

T = TypeVar("T", bound=TurnOrder)


def end_turn(scene: Scene[T], label: str = "End turn") -> Button:
    """Return End turn. It holds the round and who is up, so two taps cannot skip anyone."""
    return Button(label, EndTurn(during=scene.round_token(), up=scene.state.up), "good")


def end_encounter(scene: Scene[T]) -> Button:
    return Button("End encounter", EndEncounter(serial=scene.token), "danger")


def offering_this_turn(card: Card, scene: Scene[T], button: Button) -> Card:
    """Return the card with this one button, which it loses when the turn passes."""
    up = scene.state.up
    offer = Offer(ShowTurn(character=up, during=scene.round_token())) if up else None
    return replace(card, controls=[replace(button, once="e")], waiting=offer)


def with_end_turn(card: Card, scene: Scene[T] | None, character: Character[Any]) -> Card:
    """Return the card with End turn, if this character is up and the reply is at their table.

    A private card gets none, as the bot could not take it away once the turn has passed.
    """
    if scene is None or scene.state.up != character.ref:
        return card
    context = scene.context
    if context.table_id != context.here or card.is_private or context.hidden:
        return card
    return offering_this_turn(card, scene, end_turn(scene))


def bring_in(scene: Scene[T] | None, foes: Sequence[Character[Any]]) -> Button:
    """Return a button that adds foes to the encounter, or starts one."""
    refs = [foe.ref for foe in foes]
    if scene is None:
        return Button("Start an encounter", StartEncounter(picked=refs), "primary")
    joining = AddToEncounter(character=None, picked=refs, serial=scene.token)
    return Button("Add to the encounter", joining, "primary")
