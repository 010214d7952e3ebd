"""What a game gives for its fights to be forecast, and the button that asks for one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.cards.card import Button
from bot.engine.core.actions import action
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from rules.forecast import Fight
from rules.model import Model

S = TypeVar("S", bound=Model)


@action("forecast")
class ShowForecast:
    foes: str | None = None
    picked: list[str] | None = None  # the foes, by ref
    more: int = 0  # of the commonest foe; below 0, fewer
    redraw: bool = False


@dataclass(frozen=True, kw_only=True)
class Forecasting(Generic[S]):
    # Of the party and the foes, who are all able to act; a foe may be listed more than once. The
    # fight is played in a thread, so it keeps sheets and house rules, and never the context.
    prepare: Callable[[Context, Sequence[Character[S]], Sequence[Character[S]]], Fight]
    policy: str  # a sentence on how everyone fights in it


def button(foes: Sequence[Character[Any]]) -> Button:
    return Button("Forecast", ShowForecast(picked=[foe.ref for foe in foes]))
