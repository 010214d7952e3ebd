"""A character as people post one: clichés among emphasis, labels, Lucky Shots and a Hook."""

import re
from typing import NamedTuple

from rules.refusal import Refusal

_EMPHASIS = re.compile(r"\*\*+|__+|~~|`+|(?<![\w*])[*_](?=\S)|(?<=\S)[*_](?![\w*])")
_QUOTE_MARKS = re.compile(r"^[ ]*(?:>+|#{1,3})[ ]", re.MULTILINE)
_LABEL = re.compile(
    r"(?<![^\s,;.|)\]])(name|description|clan|clich[eé]s?|hooks?|tale)[ ]?[:：]", re.IGNORECASE
)
_LUCKY_SHOTS = re.compile(
    r"""
    (?:^|(?<=[,;.|)\]\n]))[ ]?lucky[ ]shots?[ ]?:?[ ]?
    (?: (?P<boxes>(?:\[[ x]?\][ ]?){1,30}) | [(\[x×]?(?P<number>\d{1,3})[)\]]? )
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Pasted(NamedTuple):
    cliches: str
    lucky_shots: int = 0
    hook: str = ""
    tale: str = ""
    clan: str = ""
    description: str = ""


def read_pasted(text: str) -> Pasted:
    """The parts of a character. Whatever has no label is its clichés."""
    text = re.sub(r"[^\S\n]+", " ", _QUOTE_MARKS.sub("", _EMPHASIS.sub("", text)))
    shots = 0
    if lucky := _LUCKY_SHOTS.search(text):
        shots = int(lucky["number"]) if lucky["number"] else lucky["boxes"].count("[")
        text = f"{text[: lucky.start()]} {text[lucky.end() :]}"
    opening, *labelled = _LABEL.split(text)
    parts: dict[str, str] = {}
    for label, words in zip(labelled[::2], labelled[1::2], strict=True):
        part = label.lower().replace("é", "e").removesuffix("s")
        if part in parts:
            raise Refusal(f"“{label}” is there twice. Give it once.")
        parts[part] = words.strip(" \n,;|")
    # Before a label for the clichés there is only a heading, such as the character's name.
    has_ratings = "cliche" not in parts or re.search(r"[(\[]\d", opening)
    cliches = [opening if has_ratings else "", parts.get("cliche", "")]
    return Pasted(
        cliches="\n".join(filter(None, cliches)),
        lucky_shots=shots,
        hook=parts.get("hook", ""),
        tale=parts.get("tale", ""),
        clan=parts.get("clan", "").rstrip("."),
        description=parts.get("description", ""),
    )
