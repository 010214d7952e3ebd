"""Which words may be a label. Nothing that could be meant as notation is ever taken for one."""

import re

from rules.dice.cursor import Cursor
from rules.dice.spellings import COMPARISON, DIFFICULTY, FUNCTION, LEVEL, VERSUS, D
from rules.text import is_blank, tidy

_MODIFIER_WORD = r"(?:[kdp][hl]|km|r[aorg]|i[er]g?|c[sf]|df|sf|ms|mt|min?|max?|xo)"

_ANYWHERE = [
    rf"(?<![^\W_])[0-9]*{D}(?:[0-9]|f\b|%)",
    rf"\b(?:{_MODIFIER_WORD}|[kertfxb]){COMPARISON}?[0-9]",
    rf"\b(?:{VERSUS}|{DIFFICULTY})[:=]? ?[-+]?[0-9]",
    r"\b(?:plus|minus|times|mod|modifier|bonus|keep|drop|best|worst|m(?:in|ax)(?:imum)?) ?[0-9]",
    r"\b(?:keep|drop|take) (?:the )?(?:high|low|best|worst|middle)|\b(?:highest|lowest)\b",
    r"\b(?:adv|dis|adva?n?t[a-z]*|disad[a-z]*)\b",
    r"\b(?:re-?roll(?:ing)? (?:[0-9]|ones|any|all)|explod(?:e|ing)\b|[0-9]+[- ]again\b)",
    r"\b(?:compounding|penetrating|open-ended|acing)(?: dice| die|$)",
    rf"\b{FUNCTION}",
]
_ARITHMETIC = [rf"(?:[-+*/]|{COMPARISON}) ?[-+(]?(?:[0-9]|d[0-9])", r"^\W ?[0-9]"]
_AS_FIRST_WORD = [
    r"^[a-z]{1,2}[<>=]*[0-9]",
    rf"^(?:[dekrtfxu]|{_MODIFIER_WORD}(?<!max)|u[lo]|nr|avd|dsi)(?!['-]?[^\W0-9_])",
    r"^(?:vs|[cm]|max|even|odd|re-?roll|rote|cpr|wng)$",
]
_LOOKS_LIKE_DICE = re.compile("|".join(_ANYWHERE + _ARITHMETIC + _AS_FIRST_WORD))
_LOOKS_LIKE_A_MODIFIER = re.compile("|".join([*_ANYWHERE[1:], r"^(?:[-+*/]|x) ?[0-9]+$|^!+$"]))
_LADDER_WORD = re.compile(rf"\b{LEVEL}")
_BELONGS_TO_DICE = re.compile(rf"!(?:$|[!0-9]|{COMPARISON}|p\b|[a-z]{{1,2}}[0-9])")
_PUNCTUATION = re.compile(r", ?|: ")
_BRACKETED = re.compile(r"\([^()]*\)")


def checked_words(cursor: Cursor, start: int, end: int, *, after_fudge: bool) -> str:
    """The words after a roll, as its label."""
    if punctuation := _PUNCTUATION.match(cursor.text, start, end):
        start = punctuation.end()
    words = cursor.text[start:end].rstrip()
    if found := _LOOKS_LIKE_DICE.search(words):
        raise cursor.stuck(at=start + found.start())
    if after_fudge and (found := _LADDER_WORD.search(words)):
        why = "To roll from that level, put it right after the dice. For a label, put # first."
        raise cursor.stuck(why, at=start + found.start())
    label = cursor.as_typed(start, end).rstrip(", ")
    return label[1:-1] if _BRACKETED.fullmatch(label) else label


def checked_tag(cursor: Cursor, start: int, end: int) -> str:
    """A tag's text. It may describe dice, as [1d6 fire] does, but not seem to change them."""
    if found := _LOOKS_LIKE_A_MODIFIER.search(cursor.text[start:end]):
        why = "A tag changes nothing. Take that out of the brackets, or put it after #."
        raise cursor.stuck(why, at=start + found.start())
    return cursor.as_typed(start, end)


def check_comment(cursor: Cursor) -> None:
    """An explosion that was typed after a space must not become a label."""
    if cursor.sees(_BELONGS_TO_DICE):
        raise cursor.stuck()


def tidied(label: str) -> str:
    return "" if not label or is_blank(label) else tidy(label, "A label")
