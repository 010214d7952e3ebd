"""What a game says about its encounters, so that `/encounter` can run them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.cards.card import Card
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.scenes import Scene
from rules.model import Model
from rules.turn_order import Side, TurnOrder

S = TypeVar("S", bound=Model)
T = TypeVar("T", bound=TurnOrder)

Sides = Mapping[Character[S], Side]


@dataclass(frozen=True, kw_only=True)
class TurnRules(Generic[S, T]):
    """A game's hooks. The engine checks rights, names, members and the turn before each."""

    foe_command: str  # such as "agent foe"
    # Rolls initiative. Nobody is up yet.
    begin: Callable[[Context, Sides[S]], T]
    # The state with latecomers in its order. `state.fighter(ref)` knows those who are returning.
    join: Callable[[Scene[T], Sides[S]], T]
    # The lines and controls of whoever is up. The title, the ping and End turn are added to it.
    turn_card: Callable[[Scene[T], Character[S]], Card]
    # Returns the state without its data on the leavers. The engine takes them out of the order.
    leave: Callable[[Scene[T], Sequence[Character[S]]], T] = lambda scene, _leaving: scene.state
    # Before End turn takes effect. It may refuse, or settle what is pending and save the scene.
    turn_ending: Callable[[Scene[T]], Sequence[Card]] = lambda _scene: ()
    # The state once the turn has passed, given the state before: here a new round resets things.
    turn_passed: Callable[[Scene[T], T], T] = lambda scene, _before: scene.state
    # Tidies up while everyone is still in the scene, and gives cards to follow the last one.
    finish: Callable[[Scene[T]], Sequence[Card]] = lambda _scene: ()
    # Whether whoever is up has acted, so that this turn is not one of a new condition's rounds.
    has_acted: Callable[[Scene[T], Character[S]], bool] = lambda _scene, _character: False
    # Why a character cannot even join, such as "dead"; or else nothing.
    barred: Callable[[S], str] = lambda _sheet: ""
    takes_turns: Callable[[Character[S]], bool] = lambda character: not character.unable
