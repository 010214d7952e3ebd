"""Text as people type it: tidied, limited, and folded for comparison."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules.refusal import Refusal

NAME_LIMIT, PHRASE_LIMIT, NOTE_LIMIT = 60, 200, 1500

# Control codes but the line feed, zero-width spaces, and marks that reorder the text around them.
UNPRINTABLE = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060\u2066-\u2069\ufeff"

_UNPRINTABLE = re.compile(f"[{UNPRINTABLE}]")
# Hangul fillers, the empty Braille cell and the like, which Unicode counts as letters or symbols.
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"
_UNSEEN_KINDS = ("Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp")
_SPACES = str.maketrans("\t\v\f\r\x85\u2028\u2029", "    \n\n\n")
_PLAIN_LETTERS = str.maketrans(
    "øłđðħıŧŀĸŋəɓɗƙ", "olddhitlknebdk", _BLANK_LETTERS + "\ufe0f"
) | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})
_PHONE_MARKS = str.maketrans("‘’‚ʼ`´“”„‐‑–—−", "''''''\"\"\"-----")


def printable(text: str) -> str:
    """The text without its unprintable characters. Line breaks stay."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub("", text.replace("\r\n", "\n").translate(_SPACES))


def tidy(text: str, what: str, limit: int = PHRASE_LIMIT) -> str:
    """One line with single spaces, refused if it is blank or too long. `what` names it there."""
    line = " ".join(unicodedata.normalize("NFC", printable(text)).split())
    if len(line) > limit:
        raise Refusal(f"{what} can have {limit:,} characters at most; that one has {len(line):,}.")
    if is_blank(line):
        raise Refusal(f"{what} cannot be blank.")
    return line


def is_blank(text: str) -> bool:
    """Whether nothing in the text can be seen. A mark that has no letter to sit on is nothing."""
    if text.isascii():
        return not text.strip()
    return all(c in _BLANK_LETTERS or unicodedata.category(c) in _UNSEEN_KINDS for c in text)


def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, curly quotes or extra spaces."""
    if text.isascii() and "`" not in text:
        return " ".join(text.lower().split())
    return _fold_unicode(text)


@lru_cache(maxsize=1024)
def _fold_unicode(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_PHONE_MARKS)).casefold()
    # Only Latin-style accents go: in other scripts a combining mark makes another letter.
    kept = (c for c in letters if not "\u0300" <= c <= "\u036f" and unicodedata.category(c) != "Cf")
    return " ".join("".join(kept).split())


@lru_cache(maxsize=1024)
def loose(text: str) -> str:
    """The folded text as a plain keyboard types it: Bjørn is bjorn.

    `fold` must not do this, as the database holds names as it folded them.
    """
    folded = fold(text)
    return folded if folded.isascii() else " ".join(folded.translate(_PLAIN_LETTERS).split())


@lru_cache(maxsize=1024)
def are_distinct(names: tuple[str, ...]) -> bool:
    """Whether all names differ, ignoring case and accents. Cached, as every save asks."""
    return len(set(map(fold, names))) == len(names)


def clip(text: str, limit: int) -> str:
    """The text, cut with an ellipsis if it is longer than the limit."""
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def quoted(typed: str) -> str:
    """What someone typed, as a message repeats it."""
    return f"“{clip(typed, NAME_LIMIT)}”"


def upper_first(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def listing(words: Iterable[str], joiner: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def abridged(words: Sequence[str], most: int, rest: str = "{} more") -> list[str]:
    """No more than `most` items, the last of which counts any that were left out."""
    if len(words) <= most:
        return list(words)
    return [*words[: most - 1], rest.format(len(words) - most + 1)]


def count(number: int, one: str, many: str = "") -> str:
    """A number with its noun: "1 die", "3 dice"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def count_dice(number: int) -> str:
    return count(number, "die", "dice")
