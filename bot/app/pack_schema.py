"""The JSON Schema of a pack. Run this module to write it to a path."""

import sys
from pathlib import Path
from typing import Any

from bot.features.characters.character_file import written
from bot.features.packs.entries import Pack


def schema() -> dict[str, Any]:
    about = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Derring pack"}
    return about | Pack.model_json_schema() | about | {"required": ["format", "version"]}


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(written(schema()))
