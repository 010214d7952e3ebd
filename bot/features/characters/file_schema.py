"""The JSON Schema of a character file. Run this module to write it to a path."""

import sys
from functools import reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, TypeAdapter, create_model

from bot.engine.games import games
from bot.features.characters.character_file import CharacterFile, written


def schema() -> dict[str, Any]:
    literal: Any = Literal
    files = [
        create_model(
            f"{key.title()}File",
            __base__=CharacterFile,
            editor_schema=(str, Field("", alias="$schema", title="Schema")),
            game=(literal[key], ...),
            sheet_version=(literal[game.sheet_type.shape.version], ...),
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
