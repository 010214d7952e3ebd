"""Taking one member out of what is someone else's. It follows ids, and never looks for a name."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

import orjson

from bot.cards.markup import NAME, NAME_END, NAME_TEXT, member
from bot.engine.core.sheets import SHEET_TYPES
from bot.engine.core.versions import SHAPES
from bot.engine.pipeline.history import characters_in
from storage.delta import Delta

ERASED = "(erased)"

_REFERENCE = re.compile(f"{NAME}([0-9a-z]+){NAME_TEXT}[^{NAME}{NAME_END}\n]*{NAME_END}?")
_REF = re.compile("#[0-9a-z]{14,15}")
# Keys and Discord's ids. In JSON, the code that opens a reference is written as \u0012.
_ID = re.compile(r"(?:\\u[0-9a-f]{4})?([0-9a-z]+)")


# The fields that say whose move, attack or speech a record is.
_AUTHORS = ("by", "attacker", "character")


def character_keys(keys: Iterable[str]) -> tuple[str, ...]:
    """Every other document's key begins with its kind and a colon."""
    return tuple(key for key in keys if ":" not in key)


class Scrubber:
    def __init__(self, user: int, keys: Collection[str]) -> None:
        self.user, self.keys = user, set(keys)
        self._ids = {str(user), *keys}

    def is_in(self, text: str) -> bool:
        """Whether a key or some JSON holds the id of the member, or of one of their characters."""
        if len(self._ids) < 20:
            return any(each in text for each in self._ids)
        return not self._ids.isdisjoint(_ID.findall(text))

    def owns_key(self, key: str) -> bool:
        return not self._ids.isdisjoint(key.split(":"))

    def entry(self, text: str) -> str:
        """An entry's text, without the lines that are about their characters alone."""
        title, *lines = text.split("\n")
        kept = [line for line in lines if not self._is_all_theirs(line)]
        return self._text("\n".join([title, *kept]))

    def their_lines(self, text: str) -> str:
        """What `entry` takes out."""
        return "\n".join(filter(self._is_all_theirs, text.split("\n")[1:]))

    def body(self, body: str) -> str:
        try:
            value = orjson.loads(body)
        except orjson.JSONDecodeError:
            return body
        scrubbed = self._value(value, theirs=False)
        return body if scrubbed == value else orjson.dumps(scrubbed).decode()

    def delta(self, delta: Delta, *, theirs: bool = False) -> Delta:
        """It leads between the scrubbed bodies as it did between the originals."""
        if isinstance(delta, list):
            return [*delta[:-1], self._value(delta[-1], theirs=theirs)] if delta else []
        theirs = theirs or self._is_by_them(delta)
        return {
            key: self.delta(inner, theirs=theirs or self._is_their_ref(key))
            for key, inner in delta.items()
            if key != str(self.user)
        }

    def _value(self, value: Any, *, theirs: bool) -> Any:
        """`theirs` is set for what is filed under one of their characters' refs, or is by one."""
        if isinstance(value, dict):
            theirs = theirs or self._is_by_them(value)
            return {
                key: self._value(inner, theirs=theirs or self._is_their_ref(key))
                for key, inner in value.items()
                if key != str(self.user)
            }
        if isinstance(value, list):
            if all(type(each) is int for each in value):
                return [each for each in value if each != self.user]
            return [self._value(each, theirs=theirs) for each in value]
        if isinstance(value, str):
            is_free_text = theirs and value and value not in _codes() and not _REF.fullmatch(value)
            return ERASED if is_free_text else self._text(value)
        return 0 if value == self.user else value

    def _text(self, text: str) -> str:
        for mention in (member(self.user), f"<@{self.user}>", f"<@!{self.user}>"):
            text = text.replace(mention, ERASED)
        return _REFERENCE.sub(lambda name: ERASED if name[1] in self.keys else name[0], text)

    def _is_all_theirs(self, line: str) -> bool:
        named = characters_in(line)
        return bool(named) and self.keys.issuperset(named)

    def _is_by_them(self, record: dict[str, Any]) -> bool:
        """In a delta, a field's value is in a list of one."""
        found = [record.get(field) for field in _AUTHORS]
        refs = [each[0] if isinstance(each, list) and each else each for each in found]
        return any(isinstance(ref, str) and self._is_their_ref(ref) for ref in refs)

    def _is_their_ref(self, key: str) -> bool:
        return key.startswith("#") and key[1:] in self.keys


@cache
def _codes() -> frozenset[str]:
    """The fixed choices of every stored shape. They say nothing of anyone, and must stay valid."""
    models = [shape.model for shape in SHAPES.values()]
    models += [sheet_type.model for sheet_type in SHEET_TYPES.values()]
    parts: list[Any] = [model.model_json_schema() for model in models]
    codes = set()
    while parts:
        part = parts.pop()
        if isinstance(part, dict):
            choices = [part.get("const"), *part.get("enum", ())]
            codes |= {choice for choice in choices if isinstance(choice, str)}
            parts += part.values()
        elif isinstance(part, list):
            parts += part
    return frozenset(codes)
