"""The JSON Schema of a character file. Run this module to write it to a path."""

import sys
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, TypeAdapter, create_model

from bot.app.registry import GAMES
from bot.engine.play.games import Game, games
from bot.features.characters.character_file import CharacterFile, written


def _file_of(game: Game[Any]) -> type[CharacterFile]:
    literal: Any = Literal
    return create_model(
        f"{game.key.title()}File",
        __base__=CharacterFile,
        editor_schema=(str, Field("", alias="$schema", title="Schema")),
        game=(literal[game.key], ...),
        sheet_version=(literal[game.sheet_type.shape.version], ...),
        sheet=(game.sheet, ...),
    )


def schema() -> dict[str, Any]:
    files: list[Any] = [_file_of(games()[key]) for key in GAMES]
    about = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Derring character",
    }
    return about | TypeAdapter(reduce(or_, files)).json_schema()


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(written(schema()))
