"""Which function carries out each action."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from bot.cards.card import Action, Answer
from bot.engine.core.context import Context
from bot.engine.core.tables import Caller
from storage.documents import Want

F = TypeVar("F", bound=Callable[[Context, Any], Answer])

Prefetch = Callable[[Caller, int], Iterable[Want]]  # of the caller and a table's id


class Handler(NamedTuple):
    function: Callable[[Context, Any], Answer]
    read_only: bool
    prefetch: Sequence[Prefetch]


_HANDLERS: dict[type[Action], Handler] = {}


def handles(
    action: type[Action], *, read_only: bool = False, prefetch: Sequence[Prefetch] = ()
) -> Callable[[F], F]:
    """Register an action's handler. A `read_only` one skips the writer, and is not logged.

    The table and the characters that the action names are loaded beforehand, and anything else
    costs a query when it is read. `prefetch` spares that query: add it where a benchmark gains.
    """

    def register(function: F) -> F:
        if action in _HANDLERS:
            raise ValueError(f"{action.__name__} has two handlers")
        _HANDLERS[action] = Handler(function, read_only, prefetch)
        return function

    return register


def handler_of(action: type[Action]) -> Handler:
    return _HANDLERS[action]


def run(context: Context, action: Action) -> Answer:
    """Carry out an action as part of the command that is under way."""
    return _HANDLERS[type(action)].function(context, action)
