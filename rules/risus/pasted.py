"""Reading a character pasted from a post, with its Markdown and labels such as "Hook:"."""

import re
from typing import NamedTuple

from rules.refusal import Refusal

_EMPHASIS = re.compile(r"\*\*+|__+|~~|\|\||`+|(?<![\w*])[*_](?=\S)|(?<=\S)[*_](?![\w*])")
_LINK = re.compile(r"\[([^\[\]]+)\]\(<?https?://[^\s()]+\)")
_SERVER_EMOJI = re.compile(r"<a?:\w+:\d+>")
_DOTS = re.compile(r"([●•⬤]{2,30}|[●⬤])[○◦]*(?=[ ]*(?:[,;|\n]|$))")
_QUOTE_MARKS = re.compile(r"^[ ]*(?:>+|#{1,3})[ ]", re.MULTILINE)
_LABEL = re.compile(
    r"""
    (?: (?<![^\s,;.|)\]]) (?=\w+[ ]?[:：]) | (?:^|(?<=[,;.|)\]\n]))[ ]? )  # a dash needs a break
    (name|description|clan|clich[eé]s?|hooks?|tale) (?:[ ]?[:：]|[ ][-–—=][ ])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LUCKY_SHOTS = re.compile(
    r"""
    (?:^|(?<=[,;.|)\]\n]))[ ]?(?:(?:[-–—•/&+]|and|plus)[ ]?)?
    (?: (?P<count>\d{1,3})x?[ ]lucky[ ]shots?(?=[ ]?(?:[,;.|\n]|$|\w+:))
      | lucky[ ]shots?[ ]?[-:=]?[ ]?
        (?: (?P<boxes>(?:(?:\[[ x]?\]|[☐☑☒□■○●])[ ]?){1,30}) | [(\[x×]?(?P<number>\d{1,3})[)\]]? ) )
    """,
    re.IGNORECASE | re.VERBOSE,
)

_NO_CLICHE = re.compile(
    r"(?:^|[,;|)\]\n])[ ]?(?:[-•][ ])?(questing dice|blood dice|sidekick(?=[ ]?:))[ ]?[:(\[\d]",
    re.IGNORECASE,
)
_INSTEAD = {
    "questing dice": "Questing Dice are not supported. Lucky Shots are, as in Lucky Shots (3).",
    "blood dice": "Blood Dice are no cliché. Leave them out and give a clan, and they are rolled.",
    "sidekick": "Sidekicks are not supported. Leave it out, or make it a character of its own.",
}


class Pasted(NamedTuple):
    cliches: str
    lucky_shots: int = 0
    hook: str = ""
    tale: str = ""
    clan: str = ""
    description: str = ""


def read_pasted(text: str) -> Pasted:
    """Split pasted text into a character's parts. Text with no label is taken as its clichés."""
    text = _SERVER_EMOJI.sub("", _LINK.sub(r"\1", text))
    text = re.sub(r"[^\S\n]+", " ", _QUOTE_MARKS.sub("", _EMPHASIS.sub("", text)))
    shots = 0
    if lucky := _LUCKY_SHOTS.search(text):
        number = lucky["number"] or lucky["count"]
        shots = int(number) if number else len(re.findall(r"[^] xX]", lucky["boxes"]))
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
    cliches = "\n".join(filter(None, [opening if has_ratings else "", parts.get("cliche", "")]))
    if other := _NO_CLICHE.search(cliches):
        raise Refusal(_INSTEAD[other[1].lower()])
    return Pasted(
        cliches=_DOTS.sub(lambda dots: f"({len(dots[1])})", cliches),
        lucky_shots=shots,
        hook=parts.get("hook", ""),
        tale=parts.get("tale", ""),
        clan=parts.get("clan", "").rstrip("."),
        description=parts.get("description", ""),
    )
