"""The file that holds one character."""

import json
from typing import Any, Final, Literal, TypeVar

from pydantic import Field, ValidationError

from bot.engine.character import Character
from bot.engine.games import Game, game_of, games
from bot.engine.versions import UNREADABLE
from bot.features.characters import untrusted
from rules.model import Model, Name, Note
from rules.refusal import Refusal
from rules.text import fold, listing

S = TypeVar("S", bound=Model)

FORMAT: Final = "derring-character"
VERSION: Final = 2
MOST_BYTES = 1_048_576

_NOT_OURS = "That is not a character file. /character export writes one."
_NEWER = "That file is from a newer Derring. Whoever hosts this one can upgrade it."


class CharacterFile(Model):
    """One character, as `/character export` writes it and `/character import` reads it."""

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


def contents(hero: Character[Any]) -> dict[str, Any]:
    file = CharacterFile(
        format=FORMAT,
        version=VERSION,
        game=hero.profile.game,
        name=hero.plain_name,
        note=hero.profile.note,
        npc=hero.is_npc,
        sheet_version=hero.sheet_type.shape.version,
        sheet=game_of(hero).portable(hero.sheet),
    )
    return file.model_dump(mode="json")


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
    sheet = read_sheet(game, file.sheet, file.sheet_version)
    return file.but(game=game.key, sheet=sheet, sheet_version=game.sheet_type.shape.version)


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
