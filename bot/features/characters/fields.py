"""Any game's sheet as a tree of named fields, and what each may hold, read from its model."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel

from bot.cards.markup import command
from bot.engine.core.typed import spaced, word
from rules import names
from rules.refusal import Refusal
from rules.text import clip, listing, quoted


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


def _kinds_on(value: BaseModel) -> dict[str, Kind]:
    """A model whose choices depend on its homebrew lists them in `field_choices`."""
    kinds = dict(kinds_in(type(value)))
    for name, choices in getattr(value, "field_choices", {}).items():
        if kinds[name].items:
            kinds[name] = Kind(items=(Literal[tuple(choices)], ...))
        else:
            kinds[name] = kinds[name]._replace(choices=tuple(choices), plain=())
    return kinds


def item_kind(kind: Kind, place: int) -> Kind:
    """What a list holds at that place."""
    return kind_of(kind.items[0 if ... in kind.items else min(place, len(kind.items) - 1)])


NEW = "new"  # the last word in the label of a list's next item

_NAME_IN_LABEL, _LABEL = 28, 100
_MOST_LISTED = 6


class Node(NamedTuple):
    """One field, or one group of them."""

    names: tuple[str, ...]  # from the sheet down to it
    path: tuple[Any, ...]
    value: Any
    kind: Kind
    removable: bool = False  # it is an item of a list or a mapping

    @property
    def label(self) -> str:
        """As it is typed: "cliches Fence dice"."""
        return clip(" ".join(self.names), _LABEL)

    @property
    def title(self) -> str:
        """As a card shows it, with its steps set apart. That can be typed too."""
        return " › ".join(self.names)

    def parts(self) -> list["Node"]:
        value, kind = self.value, self.kind
        if isinstance(value, BaseModel):
            return [
                self.part(name.replace("_", " "), name, getattr(value, name), each)
                for name, each in _kinds_on(value).items()
            ]
        if isinstance(value, Mapping):
            keys, held = dict.fromkeys([*value, *kind_of(kind.mapping[0]).choices]), kind.mapping[1]
            return [
                self.part(word(key), key, value.get(key), kind_of(held), removable=key in value)
                for key in keys
            ]
        if not (isinstance(value, tuple | list) and kind.is_group):
            return []
        called = [clip(_name(item), _NAME_IN_LABEL) for item in value]
        taken = Counter([NEW, "", *map(spaced, called)])
        found = [
            self.part(
                name if taken[spaced(name)] == 1 else f"{place + 1} {name}".strip(),
                place,
                value[place],
                item_kind(kind, place),
                removable=True,
            )
            for place, name in enumerate(called)
        ]
        return [*found, self.part(NEW, len(value), None, item_kind(kind, len(value)))]

    @property
    def choices(self) -> list[str]:
        """Every value that it can take, as typed, if there are only a few."""
        if self.kind.plain or not self.kind.choices:
            return []
        words = [word(each) for each in self.kind.choices]
        return list(dict.fromkeys([*words, "none"] if self.kind.optional else words))

    def part(
        self, name: str, step: Any, value: Any, kind: Kind, *, removable: bool = False
    ) -> "Node":
        return Node((*self.names, name), (*self.path, step), value, kind, removable)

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
    return Node((), (), sheet, kind_of(type(sheet)))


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
    labels = {node.path: spaced(node.label) for node in nodes}
    found = [node for node in nodes if words and words <= set(labels[node.path].split())]
    found = found or names.matches(wanted, nodes, lambda node: labels[node.path])
    groups = {node.path for node in found}
    found = [node for node in found if node.path[:-1] not in groups]
    if not found and on_the_way and (holder := on_the_way[-1]).kind.mapping:
        key = " ".join(wanted.split()[len(spaced(holder.label).split()) :]).title()
        return holder.part(key, key, None, kind_of(holder.kind.mapping[1]))  # one that it lacks
    if len(found) > 1:
        either = listing([node.label for node in found[:_MOST_LISTED]], "or")
        raise Refusal(f"{quoted(typed)} could be {either}. Pick one from the suggestions.")
    if not found:
        raise names.unknown(typed, [node.label for node in nodes], "field on that sheet")
    return found[0]


def _towards(node: Node, wanted: str) -> Iterator[Node]:
    """The fields whose labels begin the wanted one. This spares a large sheet a whole search."""
    for part in node.parts():
        if f"{wanted} ".startswith(f"{spaced(part.label)} "):
            yield part
            yield from _towards(part, wanted)


class Change(NamedTuple):
    title: str
    was: Any
    now: Any


def changes(old: Node, new: Node) -> Iterator[Change]:
    """Each field that differs."""
    if old.value == new.value:
        return
    before, after = old.parts(), new.parts()
    if before and [part.path for part in before] == [part.path for part in after]:
        for pair in zip(before, after, strict=True):
            yield from changes(*pair)
    elif before and after and isinstance(old.value, tuple):
        gone = [Change(p.title, p.value, None) for p in _items_not_in(before, new.value)]
        come = [Change(p.title, None, p.value) for p in _items_not_in(after, old.value)]
        yield from gone + come or [Change(old.title, old.value, new.value)]
    else:
        yield Change(old.title, old.value, new.value)


def _items_not_in(parts: list[Node], others: tuple[Any, ...]) -> list[Node]:
    return [part for part in parts if part.removable and part.value not in others]


def item_labels(sheet: BaseModel) -> set[str]:
    """The things on a sheet that have parts and can be removed, such as clichés and machines."""
    return {node.label for node in root(sheet).below() if node.removable and node.kind.is_group}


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
