"""Reading lines of names and numbers, such as `int 4, wits 3` or `Forces 3 + Prime 2`."""

import re
import unicodedata
from typing import NamedTuple

from rules.refusal import Refusal
from rules.text import clip

_GAP = re.compile(r"(?:[\s,;.+&/|·•\"“”]|[-–—](?=\s)|and\b)*+", re.IGNORECASE)
_RATED = re.compile(
    r"(?P<name>[^\W\d_](?:[^\W\d_]|[\s'’:.]|-(?=[^\W\d_]))*+)(?:[=(\[]|[-–—](?=\s))?\s*+"
    r"(?P<sign>\+\s*|(?<=\s)[-−–])?(?P<number>\d{1,4})(?!\d|\.\d)[)\]]?"
)

_FULL, _EMPTY = "●•⬤◉⚫■▪★◆", "○◦◯⚪□▫☆◇"
# Dots as a sheet draws them, after a name on the same line: ●●○○○, XXOOO or **.
_DOTS = re.compile(
    rf"(?<=[^\W\d_]|[:.)=])[^\S\n]*+(?:[-–—][^\S\n]++)?"
    rf"(?:(?:[{_FULL}{_EMPTY}][^\S\n]?)++|(?<=\s)(?:[Xx]++[Oo]*+|[Oo]{{3,}}+)(?![\w'’])(?!\s*\d))"
)
_STARS = re.compile(r"(?<=[^\S\n])\*++(?=[^\S\n]*+(?:[,;\n]|$))")
_DECORATION = re.compile(r"[*_`~#>\ufe0e\ufe0f]|^[^\S\n]*+[-–—•·](?=\s)", re.MULTILINE)
_SPECIALTY = re.compile(r"[(\[][^\W\d_][^()\[\]\d\n]*+[)\]]")
_OUT_OF = re.compile(r"(?<=\d) ?/ ?(?:5|10)\b|(?<=\d) dots?\b")


class Rated(NamedTuple):
    name: str
    number: int
    relative: bool  # written with a sign, as a change


def read_ratings(text: str, example: str) -> list[Rated]:
    """Parse a line into names, each with its number. Refuse a line with anything else in it."""
    found: list[Rated] = []
    at = _past_gap(text, 0)
    while at < len(text) or not found:
        rated = _RATED.match(text, at)
        if rated is None:
            problem = f"“{clip(text[at:].strip(), 40)}” is not" if at < len(text) else "That needs"
            raise Refusal(f"{problem} a name and then a number. Write it like this: {example}")
        sign, number = (rated["sign"] or "").strip(), int(rated["number"])
        name = " ".join(rated["name"].split()).rstrip(":. ")
        found.append(Rated(name, number if sign in ("", "+") else -number, bool(sign)))
        at = _past_gap(text, rated.end())
    return found


def from_pasted_sheet(text: str) -> str:
    """The text with drawn dots as numbers, and without Markdown, specialties or "out of 5"."""
    text = unicodedata.normalize("NFKC", text)
    text = _DECORATION.sub("", _STARS.sub(lambda stars: str(len(stars[0])), text))
    text = _DOTS.sub(lambda dots: f" {sum(mark in f'{_FULL}Xx' for mark in dots[0])} ", text)
    return _OUT_OF.sub("", _SPECIALTY.sub("", text))


def _past_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at
