"""Any game's sheet as a tree of named fields, read from its model."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from bot.cards.markup import command
from bot.engine.typed import spaced, word
from rules import names
from rules.refusal import Refusal
from rules.text import clip, listing, printable

NEW = "new"  # the last word in the label of a list's next item

_NAME_IN_LABEL, _LABEL = 28, 100
_MOST_LISTED = 6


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


class Node(NamedTuple):
    """One field, or one group of them."""

    label: str  # such as "cliches Fence dice"
    path: tuple[Any, ...]
    value: Any
    kind: Kind
    removable: bool = False  # it is an item of a list or a mapping

    def parts(self) -> list["Node"]:
        value, kind = self.value, self.kind
        if isinstance(value, BaseModel):
            return [
                self.part(name.replace("_", " "), name, getattr(value, name), each)
                for name, each in kinds_in(type(value)).items()
            ]
        if isinstance(value, Mapping):
            keys, held = dict.fromkeys([*value, *kind_of(kind.mapping[0]).choices]), kind.mapping[1]
            return [self.part(word(k), k, value.get(k), kind_of(held), k in value) for k in keys]
        if not (isinstance(value, tuple | list) and kind.is_group):
            return []
        called = [clip(_name(item), _NAME_IN_LABEL) for item in value]
        taken = Counter([NEW, "", *map(spaced, called)])
        found = [
            self.part(
                name if taken[spaced(name)] == 1 else f"{place + 1} {name}".strip(),
                *(place, value[place], item_kind(kind, place), True),
            )
            for place, name in enumerate(called)
        ]
        return [*found, self.part(NEW, len(value), None, item_kind(kind, len(value)))]

    def part(self, name: str, step: Any, value: Any, kind: Kind, item: bool = False) -> "Node":
        label = clip(f"{self.label} {name}".lstrip(), _LABEL)
        return Node(label, (*self.path, step), value, kind, item)

    def below(self) -> Iterator["Node"]:
        """Every field under this one, the shallowest first."""
        found = self.parts()
        for node in found:  # which grows as it is read
            yield node
            found += node.parts()


def _name(item: Any) -> str:
    """What an item of a list is called: its name, or else its first piece of text."""
    values = [getattr(item, "name", None), *getattr(item, "__dict__", {}).values()]
    texts = (word(value) for value in values if isinstance(value, str | Enum))
    return next((text for text in texts if text and text[0] != "#"), "")


def root(sheet: BaseModel) -> Node:
    return Node("", (), sheet, kind_of(type(sheet)))


def find(sheet: BaseModel, typed: str) -> Node:
    """The field with that label or path, or else the only one that has all of those words."""
    wanted = spaced(typed)
    on_the_way = list(_towards(root(sheet), wanted))
    if exact := [node for node in on_the_way if spaced(node.label) == wanted]:
        return next((node for node in exact if node.label == typed), exact[0])
    if wanted in ("name", "note"):
        how = command("character rename" if wanted == "name" else "character note")
        raise Refusal(f"A character's {wanted} is changed with {how}.")
    nodes, words = list(root(sheet).below()), set(wanted.split())
    found = [node for node in nodes if words and words <= set(spaced(node.label).split())]
    found = found or names.matches(wanted, nodes, lambda node: spaced(node.label))
    groups = {node.path for node in found}
    found = [node for node in found if node.path[:-1] not in groups]
    if not found and on_the_way and (holder := on_the_way[-1]).kind.mapping:
        key = " ".join(wanted.split()[len(spaced(holder.label).split()) :]).title()
        return holder.part(key, key, None, kind_of(holder.kind.mapping[1]))  # one that it lacks
    if len(found) > 1:
        either = listing([node.label for node in found[:_MOST_LISTED]], "or")
        raise Refusal(f"“{clip(typed, 60)}” could be {either}. Pick one from the suggestions.")
    if not found:
        raise names.unknown(typed, [node.label for node in nodes], "field on that sheet")
    return found[0]


def _towards(node: Node, wanted: str) -> Iterator[Node]:
    """The fields whose labels begin the wanted one. This spares a large sheet a whole search."""
    for part in node.parts():
        if f"{wanted} ".startswith(f"{spaced(part.label)} "):
            yield part
            yield from _towards(part, wanted)


def shown(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, BaseModel | Mapping):
        pairs = value.items() if isinstance(value, Mapping) else value.__dict__.items()
        return ", ".join(f"{word(key).replace('_', ' ')}: {shown(v)}" for key, v in pairs) or "none"
    if isinstance(value, tuple | list | frozenset):
        return (
            ", ".join((isinstance(v, BaseModel) and _name(v)) or shown(v) for v in value) or "none"
        )
    return " ".join(word(value).split()) or "none"


def faults(error: ValidationError, *within: str) -> str:
    """Which fields are wrong and why. Items are counted from 1."""
    errors = error.errors(include_url=False)
    # A list whose only item is illegal is also reported as too short.
    errors = [each for each in errors if each["type"] != "too_short"] or errors
    lines = []
    for each in errors[:3]:
        steps = [f"item {s + 1}" if isinstance(s, int) else s for s in (*within, *each["loc"])]
        reason = _REASONS.get(each["type"]) or each["msg"].removeprefix("Value error, ")
        reason = reason.replace("Input should", "it must").rstrip(".")
        if each["type"] == "literal_error" and type(given := each["input"]) is str:
            reason += ", with no quotes around a number" * given.isdigit()
        lines.append(
            printable(f"{clip(' › '.join(steps), 120) or 'The sheet'}: {clip(reason, 400)}.")
        )
    return "\n".join(lines).encode(errors="replace").decode()


_REASONS = {
    "missing": "it is missing",
    "extra_forbidden": "there is no such field",
    "string_pattern_mismatch": "it holds a line break or another character that is not allowed",
    "string_too_short": "it cannot be blank",
    "tuple_type": "it must be a list",
    "model_type": "it must be a group of fields",
}
