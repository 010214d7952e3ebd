"""A character's document: the profile that every game shares, and one game's sheet.

Parsed characters are cached by their stored text, so none can go stale. They are shared between
commands, which is why a sheet is never altered in place.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import orjson

from bot.engine.core.profile import PROFILE, Profile
from bot.engine.core.versions import UNREADABLE, Shape, Upgrade
from rules.model import Model
from storage.documents import Document

S = TypeVar("S", bound=Model)

_MOST_KEPT = 3_000_000  # characters of JSON; their models take about ten times that in bytes


def _no_reason(_sheet: Model) -> str:
    return ""


class SheetType(Generic[S]):
    """How one game's sheets are stored, and when one cannot be played.

    An upgrade is given the character's whole body, whose "sheet" is the game's. `unfinished` gives
    a sentence on what is left to do, and `unable` a word such as "unconscious"; or else nothing.
    `to_choose` is what a finished sheet offers its owner, such as "a pick to make", for `/todo`.
    """

    def __init__(
        self,
        key: str,
        title: str,
        model: type[S],
        *,
        upgrades: Sequence[Upgrade] = (),
        unfinished: Callable[[S], str] = _no_reason,
        unable: Callable[[S], str] = _no_reason,
        to_choose: Callable[[S], str] = _no_reason,
    ) -> None:
        self.key, self.title, self.model = key, title, model
        self.unfinished, self.unable, self.to_choose = unfinished, unable, to_choose
        self.shape = Shape(f"sheet.{key}", model, upgrades)
        SHEET_TYPES[key] = _BY_MODEL[model] = self


SHEET_TYPES: dict[str, SheetType[Any]] = {}

_BY_MODEL: dict[type[Model], SheetType[Any]] = {}


def sheet_type_of(model: type[S]) -> SheetType[S]:
    return _BY_MODEL[model]


@dataclass(slots=True)
class Parsed:
    body: str
    profile: Profile
    json: object = None  # the sheet, until it is first asked for
    model: Any = None  # and from then on

    def sheet(self) -> Any:
        if self.model is None:
            self.model = SHEET_TYPES[self.profile.game].model.model_validate(self.json)
            self.json = None
        return self.model


class _Recent:
    def __init__(self) -> None:
        self.kept: dict[str, Parsed] = {}
        self._size = 0

    def parse(self, document: Document) -> Parsed | None:
        """The character in a document, unless even its profile is unreadable."""
        known = self.kept.get(document.key)
        if known and known.body == document.body:
            return known
        try:
            parsed = parse(document)
        except UNREADABLE:
            return None
        self._keep(document.key, parsed)
        return parsed

    def write(self, key: str, profile: Profile, was: Parsed, sheet: Model | None = None) -> str:
        """Return a character's JSON, and cache it. Without `sheet`, it keeps the old one."""
        model = sheet or was.model
        fields = {
            "version": PROFILE.version,
            **profile.__dict__,
            "sheet_version": SHEET_TYPES[profile.game].shape.version,
            "sheet": model or was.json,
        }
        body = orjson.dumps(fields, default=_as_json).decode()
        self._keep(key, Parsed(body, profile, None if model else was.json, model))
        return body

    def _keep(self, key: str, parsed: Parsed) -> None:
        known = self.kept.get(key)
        self._size += len(parsed.body) - len(known.body if known else "")
        if self._size > _MOST_KEPT:
            self.kept.clear()
            self._size = len(parsed.body)
        self.kept[key] = parsed


def parse(document: Document) -> Parsed:
    body = orjson.loads(document.body or "")
    version, sheet_version = body.pop("version", 1), body.pop("sheet_version", 1)
    body = PROFILE.upgraded(body, version, document.table_id)
    body = SHEET_TYPES[body["game"]].shape.upgraded(body, sheet_version, document.table_id)
    contents = body.pop("sheet")
    return Parsed(document.body or "", Profile.model_validate(body), contents)


def upgraded(document: Document) -> str | None:
    """Return a character's JSON at today's version, or unchanged if it is unreadable."""
    parsed = RECENT.parse(document)
    return RECENT.write(document.key, parsed.profile, parsed) if parsed else document.body


def _as_json(model: Model) -> orjson.Fragment:
    return orjson.Fragment(model.__pydantic_serializer__.to_json(model))


RECENT = _Recent()
