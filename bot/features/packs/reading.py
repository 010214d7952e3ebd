"""Reading a file as a pack, within limits. It is slow, so call it away from the event loop."""

import json
import re
import tomllib
import unicodedata
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePath
from typing import Any

from pydantic import ValidationError

from bot.cards.markup import command
from bot.features.characters import untrusted
from bot.features.packs import entries, notes
from bot.features.packs.entries import FORMAT, VERSION, Pack
from bot.features.packs.faults import blaming, entry_name, illegal
from rules import random_tables
from rules.prose import BRACKETS
from rules.refusal import Refusal
from rules.text import clip, loose, printable

ONE_SHOTS = Path(__file__).with_name("one_shots")

_MOST_VALUES, _MOST_IN_ONE, _DEEPEST = 20_000, 2_000, 20
_MOST_TEXT = 300_000  # characters
_TOO_DEEP = "It is nested more deeply, or has a longer number, than any pack."
# Colours, cursor moves and links, in text that was copied from a terminal.
_TERMINAL_CODE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]|\x1b\][^\a\x1b\n]*+(?:\a|\x1b\\)|\x1b\(B"
)
_IS_PACK = re.compile(rf"^format *= *.{FORMAT}", re.MULTILINE)
# tomllib's time and memory grow with the square of the number of parts in a dotted key.
_LONG_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){10}""",
    re.MULTILINE,
)


def read(content: bytes, filename: str) -> Pack:
    """Return the pack in a TOML file, or the pages in a Markdown one. Refuse with the fault."""
    path, text = PurePath(printable(filename).lower()), _text(content)
    if path.suffix == ".toml" or (path.suffix == ".txt" and _IS_PACK.search(text)):
        data = _toml(text)
    elif path.suffix in (".md", ".markdown", ".txt"):
        data = notes.as_pack(text, PurePath(filename).stem)
    else:
        raise Refusal("Attach a pack, whose name ends in .toml, or notes that end in .md or .txt.")
    pack = _validated(data)
    if excess := over_the_limits(pack):
        raise illegal(f"{excess} Split it into several files.")
    _check_names(pack)
    _check_tables(pack)
    return pack


def as_json(pack: Pack) -> str:
    """Return it in ASCII, as the engine alters the unprintable characters in an action's text."""
    return json.dumps(pack.model_dump(mode="json", exclude_defaults=True))


@cache
def one_shots() -> dict[str, Pack]:
    """Return the adventures that come with the bot, by their games' keys."""
    return {path.stem: read(path.read_bytes(), path.name) for path in ONE_SHOTS.glob("*.toml")}


def over_the_limits(pack: Pack) -> str:
    """Say what the pack has too much of, if anything."""
    npcs = sum(npc.count for npc in pack.npc)
    if npcs > entries.MOST_NPCS:
        return f"One pack can add {entries.MOST_NPCS} NPCs at most, and this has {npcs:,}."
    size = sum(map(len, pack.lists.values()))
    if size > entries.MOST_ENTRIES:
        return f"One pack can add {entries.MOST_ENTRIES} entries at most, and this has {size:,}."
    # Text is decomposed for searching as it is added, and one character can become eighteen.
    if len(unicodedata.normalize("NFKD", pack.model_dump_json(exclude_defaults=True))) > _MOST_TEXT:
        return "It has more text than one pack can."
    return ""


def _text(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise Refusal("That file is not text in UTF-8. Save it with the UTF-8 encoding.") from None
    if "\0" in text:
        raise Refusal("That file is not text. Save it as plain text, with the UTF-8 encoding.")
    return re.sub("\r\n?", "\n", _TERMINAL_CODE.sub("", text))


def _toml(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise illegal(_TOO_DEEP)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise illegal(_syntax_fault(text, str(error))) from None
    except (ValueError, RecursionError):
        raise illegal(_TOO_DEEP) from None
    if data.get("format") != FORMAT or "version" not in data:
        raise Refusal(
            f'That is not a pack, which begins with the lines format = "{FORMAT}" and'
            f" version = {VERSION}. Export, on {command('gm pack')}, writes one."
        )
    if type(data["version"]) is int and data["version"] > VERSION:
        raise Refusal("That pack is from a newer Derring. Whoever hosts this one can upgrade it.")
    return data


def _syntax_fault(text: str, error: str) -> str:
    number = re.search(r"at line ([0-9]+), column [0-9]+\)$", error)
    line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
    advice = "Text goes between straight quotes, and text of several lines between three of them."
    said = [f"It is not valid TOML: {clip(error, 200)}.", clip(line, 100), advice]
    return printable("\n".join(filter(None, said)))


def _validated(data: dict[str, Any]) -> Pack:
    """Entries are tried one by one, so that a fault has a name and the faults are few."""
    _check_size(data)
    fields = Pack().lists
    for field in fields:
        listed = data.get(field, [])
        if not isinstance(listed, list):
            raise illegal(f"Begin each {field} with the line [[{field}]], in double brackets.")
        for number, entry in enumerate(listed, 1):
            try:
                Pack.model_validate({field: [entry]})
            except ValidationError as error:
                raise illegal(_entry_fault(field, number, entry, error)) from None
    try:
        return Pack.model_validate(data)
    except ValidationError as error:
        raise illegal(untrusted.faults(error)) from None


def _entry_fault(field: str, number: int, entry: Any, error: ValidationError) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    where = entry_name(field, name) if isinstance(name, str) else f"[[{field}]] number {number}"
    tags = "|".join(entries.NPC_FIELDS) if field == "npc" else "$^"
    path = re.compile(f"^{field} › item 1(?: › (?:{tags}))?", re.MULTILINE)
    faults = re.sub(" › <(?:name|more)>", "", untrusted.faults(error))
    return path.sub(lambda _found: where, faults)


def _check_size(data: dict[str, Any]) -> None:
    level: list[Any] = [data]
    values = 0
    for _ in range(_DEEPEST):
        groups = [each for each in level if isinstance(each, list | dict)]
        level = [v for each in groups for v in (each.values() if isinstance(each, dict) else each)]
        values += len(level)
        if any(isinstance(each, int) and abs(each) >= 2**63 for each in level):
            raise illegal(_TOO_DEEP)
        if values > _MOST_VALUES or any(len(each) > _MOST_IN_ONE for each in groups):
            raise illegal("It holds more values than one pack can. Split it into several files.")
    if level:
        raise illegal(_TOO_DEEP)


def _check_names(pack: Pack) -> None:
    seen = set[tuple[str, str]]()
    for field, listed in pack.lists.items():
        for name in (name for entry in listed for name in entry.names):
            key = ("page" if field == "table" else field, loose(name))
            if key in seen:
                raise illegal(f"{entry_name(field, name)}: an earlier entry has that name too.")
            seen.add(key)
    if not seen:
        raise illegal("There is nothing in it.")


def _check_tables(pack: Pack) -> None:
    """A loop that runs through a table outside the pack is refused when it is rolled."""
    by_title, leads_to = {loose(table.name): table for table in pack.table}, {}
    for title, table in by_title.items():
        text = "\n".join(table.entries)
        with blaming("table", table):
            random_tables.read(text)
        leads_to[title] = by_title.keys() & map(loose, BRACKETS.findall(text))
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        looping = entry_name("table", by_title[error.args[1][0]].name)
        raise illegal(f"{looping}: it makes a loop, as an entry leads back to it.") from None
