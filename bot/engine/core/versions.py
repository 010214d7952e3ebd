"""The shape of what is stored, and the chain of upgrades that leads to it.

Upgrades run when a document is read, so one chain serves the database, undo and character files.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

import orjson

from rules.model import Model
from rules.refusal import Refusal
from storage.documents import Document

M = TypeVar("M", bound=Model)

Json = dict[str, Any]
Upgrade = Callable[[Json, int | None], Json]  # of a body and its table, to the next version's body

UNREADABLE = (ValueError, LookupError, AttributeError, TypeError)  # what damaged JSON can raise

_SHORT = 8000  # characters of JSON, which a scene fits in and a portrait does not

log = logging.getLogger(__name__)


class Unreadable(Refusal):
    """A stored document cannot be read. It is never taken for an absent one, or written over."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} is damaged, or was stored by a newer Derring. It is kept as it is. Whoever"
            " hosts the bot can upgrade it or restore a backup."
        )


def same(body: Json, _table_id: int | None) -> Json:
    """The upgrade for a version that only adds fields with defaults, or widens their limits."""
    return body


@dataclass(frozen=True, eq=False)
class Shape(Generic[M]):
    """One kind of stored JSON. Its version is one more than the number of its upgrades."""

    kind: str
    model: type[M]
    upgrades: Sequence[Upgrade] = ()

    def __post_init__(self) -> None:
        if SHAPES.setdefault(self.kind, self) is not self:
            raise ValueError(f"two kinds of document are called {self.kind}")

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def upgraded(self, body: Json, version: int, table_id: int | None = None) -> Json:
        """Return the body at today's version. The one passed in may be altered."""
        if not 1 <= version <= self.version:
            raise ValueError(f"there is no version {version} of {self.kind}")
        for upgrade in self.upgrades[version - 1 :]:
            body = upgrade(body, table_id)
        return body

    def read(self, document: Document) -> M:
        """Return a document's model, or raise `Unreadable`. It is cached: never alter it."""
        text = document.body or ""
        parsed = _short_parsed if len(text) <= _SHORT else _long_parsed
        try:
            value: M = parsed(self, text, document.table_id)
        except UNREADABLE as error:
            log.warning("The document %s cannot be read: %s", document.key, type(error).__name__)
            raise Unreadable(f"The stored “{self.kind}” record") from None
        return value

    def write(self, value: M) -> str:
        return orjson.dumps({"version": self.version, **value.model_dump(mode="json")}).decode()


def _parse(shape: Shape[Any], text: str, table_id: int | None) -> Any:
    body = orjson.loads(text)
    if not isinstance(body, dict):  # some released documents are a bare list or string
        body = {"value": body}
    version = body.pop("version", 1)
    return shape.model.model_validate(shape.upgraded(body, version, table_id))


# A command asks for its scene many times, and so do the redraw and the command that follow it.
_short_parsed, _long_parsed = lru_cache(256)(_parse), lru_cache(16)(_parse)

SHAPES: dict[str, Shape[Any]] = {}
