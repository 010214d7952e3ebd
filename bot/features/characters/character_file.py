"""The file that holds one character. Run this module to write its JSON Schema to a path."""

import json
import sys
from collections import Counter
from functools import reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, TypeAdapter, ValidationError, create_model

from bot.engine.character import Character
from bot.engine.games import game_of, games
from bot.features.characters.fields import faults
from rules.model import Model, Name, Note
from rules.refusal import Refusal
from rules.text import clip, fold, listing, printable

FORMAT, VERSION = "derring-character", 1
MOST_BYTES = 1_048_576

_NOT_OURS = "That is not a character file. /character export writes one."


class CharacterFile(Model):
    """One character, as `/character export` writes it and `/character import` reads it."""

    format: Literal["derring-character"]
    version: Literal[1]
    game: str
    name: Name
    note: Note = ""
    npc: bool = Field(
        default=False, description="A GM's import makes it an NPC, with secret numbers"
    )
    sheet: Any


def contents(hero: Character[Any]) -> dict[str, Any]:
    sheet = game_of(hero).portable(hero.sheet).model_dump(mode="json")
    about = {"game": hero.profile.game, "name": hero.plain_name, "note": hero.profile.note}
    return {"format": FORMAT, "version": VERSION, **about, "npc": hero.is_npc, "sheet": sheet}


def written(data: object) -> bytes:
    """JSON for people to read and edit."""
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()


def read(content: bytes | str) -> CharacterFile:
    """The character in a file, with its sheet validated, or a refusal that names the fault."""
    data = _json(content)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(_NOT_OURS)
    data.pop("$schema", None)  # editors add it, to check the file as it is typed
    version = data.get("version")
    if version == str(VERSION):  # as every other number may be
        data["version"] = VERSION
    if type(version) is int and version > VERSION:
        raise Refusal(f"That file is from a newer Derring. This one reads version {VERSION}.")
    try:
        file = CharacterFile.model_validate(data)
    except ValidationError as error:
        raise Refusal(f"That file cannot be imported.\n{faults(error)}") from None
    game = games().get(fold(file.game))
    if game is None:
        raise Refusal(f"That file cannot be imported.\ngame: it must be {listing(games(), 'or')}.")
    try:
        return file.but(game=game.key, sheet=game.portable(game.sheet.model_validate(file.sheet)))
    except ValidationError as error:
        raise Refusal(f"That file cannot be imported.\n{faults(error, 'sheet')}") from None


def _json(content: bytes | str) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)  # it reads UTF-16 and BOMs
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


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(name, _times)] = Counter(name for name, _ in pairs).most_common(1)
        shown = clip(printable(name), 60).encode(errors="replace").decode()
        raise Refusal(f"That file gives “{shown}” twice in one place. Keep only the right one.")
    return found


def schema() -> dict[str, Any]:
    literal: Any = Literal
    files = [
        create_model(
            f"{key.title()}File",
            __base__=CharacterFile,
            editor_schema=(str, Field("", alias="$schema", title="Schema")),
            game=(literal[key], ...),
            sheet=(game.sheet, ...),
        )
        for key, game in games().items()
    ]
    about = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Derring character",
    }
    return about | TypeAdapter(reduce(or_, files)).json_schema()


if __name__ == "__main__":
    import_module("bot.app.registry")
    Path(sys.argv[1]).write_bytes(written(schema()))
