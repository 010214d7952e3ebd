"""What a field of a model may hold, read from its annotation."""

from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel


class Kind(NamedTuple):
    """What a field may hold."""

    choices: tuple[Any, ...] = ()  # an enumeration's values, or yes and no
    plain: tuple[type, ...] = ()  # int, float or str
    models: tuple[type[BaseModel], ...] = ()
    items: tuple[Any, ...] = ()  # the arguments of a tuple's or set's type
    mapping: tuple[Any, ...] = ()  # the types of a mapping's keys and values
    optional: bool = False

    @property
    def is_group(self) -> bool:
        """Whether it has parts with fields of their own. A list of plain values is one field."""
        return bool(self.models or self.mapping) or any(
            kind_of(item).is_group or kind_of(item).items for item in self.items if item is not ...
        )


def _alternatives(annotation: Any) -> Iterator[Any]:
    origin = get_origin(annotation)
    if origin is Annotated:
        yield from _alternatives(get_args(annotation)[0])
    elif origin in (Union, UnionType):
        for each in get_args(annotation):
            yield from _alternatives(each)
    else:
        yield annotation


@cache
def kind_of(annotation: Any) -> Kind:
    kind = Kind()
    for each in _alternatives(annotation):
        origin, args = get_origin(each), get_args(each)
        if each is NoneType:
            kind = kind._replace(optional=True)
        elif origin is Literal or each is bool:
            kind = kind._replace(choices=kind.choices + (args or (True, False)))
        elif origin:
            is_mapping = issubclass(origin, Mapping)
            kind = kind._replace(mapping=args) if is_mapping else kind._replace(items=args)
        elif issubclass(each, Enum):
            kind = kind._replace(choices=(*kind.choices, *each))
        elif issubclass(each, BaseModel):
            kind = kind._replace(models=(*kind.models, each))
        else:
            kind = kind._replace(plain=(*kind.plain, each))
    return kind


@cache
def kinds_in(model: type[BaseModel]) -> dict[str, Kind]:
    """A frozen field is a game's own bookkeeping, and is left out."""
    declared = model.model_fields.items()
    hints: dict[str, Any] = {name: field.annotation for name, field in declared if not field.frozen}
    return {name: kind_of(hint) for name, hint in hints.items()}


def item_kind(kind: Kind, place: int) -> Kind:
    """What a list holds at that place."""
    return kind_of(kind.items[0 if ... in kind.items else min(place, len(kind.items) - 1)])
