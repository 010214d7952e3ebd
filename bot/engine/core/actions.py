"""Actions: what a member asks for, as data that fits on a button or waits for approval."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from functools import cached_property
from typing import Annotated, Any, TypeVar, dataclass_transform, get_args, get_type_hints

from pydantic import BeforeValidator, TypeAdapter

from bot.cards.card import Action

T = TypeVar("T")

# A character's name as typed, or its ref. The engine loads it ahead of the handler, and swaps the
# name for the ref before an action is stored.
Acting = Annotated[str, "the character who acts"]
Aimed = Annotated[str, "a character who is aimed at"]

# Ties a control to a scene, or to one round of it. A control may hold it as a number.
RoundToken = Annotated[str, BeforeValidator(str)]


class ActionType:
    """An action's id and arguments.

    Messages in Discord hold the id and the arguments in order, and stored approvals hold their
    names. So a released action keeps all three, and takes new arguments only at the end.
    """

    def __init__(self, action_id: str, cls: type[Any]) -> None:
        self.id, self.cls = action_id, cls
        self.names = [field.name for field in fields(cls)]
        self.defaults = {f.name: f.default for f in fields(cls) if f.default is not MISSING}
        self._hints = get_type_hints(cls, include_extras=True)
        self.acting = next(iter(self._typed_as(Acting)), None)
        self.aimed = self._typed_as(Aimed)

    def arguments(self, action: Action) -> dict[str, Any]:
        return {name: getattr(action, name) for name in self.names}

    def values(self, action: Action) -> list[Any]:
        """Return the arguments in order, leaving off those at the end that are defaults."""
        values = [getattr(action, name) for name in self.names]
        while values and values[-1] == self.defaults.get(self.names[len(values) - 1], MISSING):
            values.pop()
        return values

    def build(self, arguments: Mapping[str, Any]) -> Action:
        """Return the action for arguments read from JSON, with their types restored."""
        typed = {name: self._adapters[name].validate_python(v) for name, v in arguments.items()}
        action: Action = self.cls(**typed)
        return action

    @cached_property
    def _adapters(self) -> dict[str, TypeAdapter[Any]]:
        return {name: TypeAdapter(hint) for name, hint in self._hints.items()}

    def _typed_as(self, alias: object) -> list[str]:
        return [name for name, hint in self._hints.items() if alias in (hint, *get_args(hint))]


ACTIONS: dict[str, ActionType] = {}

_BY_CLASS: dict[type[Any], ActionType] = {}


@dataclass_transform(kw_only_default=True, frozen_default=True)
def action(action_id: str) -> Callable[[type[T]], type[T]]:
    """Make a class a frozen, keyword-only dataclass that controls know by this id."""

    def register(declared: type[T]) -> type[T]:
        if action_id in ACTIONS:
            raise ValueError(f"two actions are called {action_id}")
        cls = dataclass(frozen=True, kw_only=True, slots=True)(declared)
        ACTIONS[action_id] = _BY_CLASS[cls] = ActionType(action_id, cls)
        return cls

    return register


def type_of(instance: Action) -> ActionType:
    return _BY_CLASS[type(instance)]
