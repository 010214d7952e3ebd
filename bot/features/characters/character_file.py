"""The file that holds one character."""

import base64
import json
from typing import Any, Final, Literal, TypeVar

from pydantic import Field, ValidationError, field_validator

from bot.cards.markup import command
from bot.engine.cast import portraits
from bot.engine.core.character import Character
from bot.engine.core.versions import UNREADABLE
from bot.engine.play import belongings, counters
from bot.engine.play.games import Game, game_of, games
from bot.features.characters import secret_notes, untrusted
from bot.features.pictures import uploads
from rules.belongings import MOST_EQUIPPED, MOST_ITEMS, Item, Items
from rules.conditions import MOST_CONDITIONS, Conditions
from rules.counters import Counters
from rules.model import Model, Name, Note
from rules.refusal import Refusal
from rules.text import fold, listing

S = TypeVar("S", bound=Model)

FORMAT: Final = "derring-character"
VERSION: Final = 2
MOST_MEGABYTES = 1

_NOT_OURS = f"That is not a character file. {command('character export')} writes one."
_NEWER = "That file is from a newer Derring. Whoever hosts this one can upgrade it."


class Extras(Model):
    """What a character of any game may have beside its sheet."""

    secret_note: Note = Field(default="", description="Only a GM's export holds it")
    secret_additions: tuple[Note, ...] = Field(default=(), description="The owner's, to that note")
    conditions: Conditions = Field(default=(), max_length=MOST_CONDITIONS)
    counters: Counters = ()
    items: Items = Field(default=(), max_length=MOST_ITEMS)
    portrait: portraits.Encoded = Field(default="", description="A picture, in base64")

    @field_validator("conditions", "items")
    @classmethod
    def _named_apart(cls, things: Conditions | Items) -> Conditions | Items:
        if len({fold(each.name) for each in things} - {""}) < len(things):
            raise ValueError("each needs a name of its own")
        return things

    @field_validator("items")
    @classmethod
    def _within_reach(cls, items: Items) -> Items:
        equipped = [item for item in items if item.equipped]
        if len(equipped) > MOST_EQUIPPED or sum(bool(item.damage) for item in equipped) > 1:
            raise ValueError(f"one weapon, and {MOST_EQUIPPED} things in all, can be equipped")
        return items


class _Character(Model):
    format: Literal["derring-character"]
    version: Literal[2]
    game: str
    name: Name
    note: Note = ""
    npc: bool = Field(
        default=False, description="A GM's import makes it an NPC, with secret numbers"
    )
    sheet_version: int = Field(ge=1)
    sheet: Any


class CharacterFile(Extras, _Character):
    """One character, as `/character export` writes it and `/character import` reads it."""


def contents(hero: Character[Any]) -> dict[str, Any]:
    """What the character's own document holds, less its secret notes. It reads nothing more."""
    return _as_json(hero, Extras(conditions=hero.profile.conditions, items=hero.profile.equipped))


def whole(hero: Character[Any], *, with_secret_note: bool) -> dict[str, Any]:
    note, *additions = secret_notes.parts(hero) if with_secret_note else [""]
    extras = Extras(
        secret_note=note,
        secret_additions=tuple(additions),
        conditions=hero.profile.conditions,
        counters=counters.of(hero),
        items=belongings.of(hero),
        portrait=portraits.encoded(hero),
    )
    return _as_json(hero, extras)


def _as_json(hero: Character[Any], extras: Extras) -> dict[str, Any]:
    character = _Character(
        format=FORMAT,
        version=VERSION,
        game=hero.profile.game,
        name=hero.plain_name,
        note=hero.profile.note,
        npc=hero.is_npc,
        sheet_version=hero.sheet_type.shape.version,
        sheet=game_of(hero).portable(hero.sheet),
    )
    return character.model_dump(mode="json") | extras.model_dump(mode="json", exclude_defaults=True)


def written(data: object) -> bytes:
    """JSON for people to read and edit."""
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()


def read(content: bytes | str) -> CharacterFile:
    """The character in a file of any version, or a refusal that names the fault."""
    data = _json(content)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(_NOT_OURS)
    data.pop("$schema", None)  # editors add it, to check the file as it is typed
    try:
        file = CharacterFile.model_validate(_upgraded(data))
    except ValidationError as error:
        raise illegal(untrusted.faults(error)) from None
    game = games().get(fold(file.game))
    if game is None:
        raise illegal(f"game: it must be {listing(games(), 'or')}.")
    return file.but(
        game=game.key,
        sheet=read_sheet(game, file.sheet, file.sheet_version),
        sheet_version=game.sheet_type.shape.version,
        items=[_item(game, item, number) for number, item in enumerate(file.items, 1)],
        portrait=file.portrait and _portrait(file.portrait),
    )


def _item(game: Game[Any], item: Item, number: int) -> Item:
    try:
        return belongings.fitted(game, item)
    except Refusal as refusal:
        raise illegal(f"items › item {number}: {refusal}") from None


def _portrait(encoded: str) -> str:
    try:
        return uploads.portrait_from(base64.b64decode(encoded))
    except ValueError:
        raise illegal("portrait: it must be a picture in base64.") from None
    except Refusal as refusal:
        raise illegal(f"portrait: {refusal}") from None


def read_sheet(game: Game[S], sheet: Any, version: int) -> S:
    """A sheet from a file, through the same upgrades as a stored one."""
    shape = game.sheet_type.shape
    if version > shape.version:
        raise Refusal(_NEWER)
    try:
        sheet = shape.upgraded({"game": game.key, "sheet": sheet}, version)["sheet"]
    except UNREADABLE:
        _validated(game, sheet)  # which most likely names the field
        raise illegal("sheet: it does not match the version that the file gives.") from None
    return game.portable(_validated(game, sheet))


def _validated(game: Game[S], sheet: Any) -> S:
    try:
        return game.sheet.model_validate(sheet)
    except ValidationError as error:
        raise illegal(untrusted.faults(error, "sheet")) from None


def illegal(faults: str) -> Refusal:
    return Refusal(f"That file cannot be imported.\n{faults}")


def _upgraded(data: dict[str, Any]) -> dict[str, Any]:
    version = data.get("version")
    if version in ("1", "2"):  # quoted, as every other number may be
        version = int(version)
    if type(version) is int and version > VERSION:
        raise Refusal(_NEWER)
    if version == 1:
        return {"sheet_version": 1} | data | {"version": VERSION}
    return data | {"version": version}


def _json(content: bytes | str) -> Any:
    try:
        return untrusted.parse(content, "That file")
    except UnicodeDecodeError:
        raise Refusal("That file is not text in UTF-8. Save it with the UTF-8 encoding.") from None
    except json.JSONDecodeError as error:
        if FORMAT not in error.doc:
            raise Refusal(_NOT_OURS) from None
        raise Refusal(
            f"That file is not valid JSON, at line {error.lineno}, column {error.colno}:"
            f" {error.msg.removesuffix(' at')}. Look for a stray comma, comment or curly quote."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal(_NOT_OURS) from None
