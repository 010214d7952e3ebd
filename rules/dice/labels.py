"""Which words may be a label. Nothing that could be meant as notation is ever taken for one."""

import re

from rules.dice.draft import Cursor
from rules.dice.hints import hint_for_suffix
from rules.dice.spellings import (
    COMPARISON,
    DIFFICULTY,
    FATE_LEVEL,
    FUNCTION,
    LEVEL,
    NUMBER_WORD,
    VERSUS,
    D,
)
from rules.text import is_blank, tidy

_MODIFIER_WORD = r"(?:[kdp][hl]|km|r[aorg]|i[er]g?|c[sf]|df|sf|ms|mt|min?|max?|xo)"
_NUMBER = rf"(?:[0-9]|{NUMBER_WORD})"
_ABILITY = r"(?:str|dex|con|int|wis|cha|prof(?:iciency)?|mod(?:ifier)?|bonus)\b"

_ANYWHERE = [
    rf"(?<![^\W_])[0-9]*{D}(?:[0-9]|f\b|%)",
    rf"\b(?:{_MODIFIER_WORD}|[kertfxb]){COMPARISON}?[0-9]",
    rf"\b(?:{VERSUS}|{DIFFICULTY})[:=]? ?[-+]?[0-9]",
    rf"\b{DIFFICULTY}[:=]? {NUMBER_WORD}",
    rf"\b(?:plus|minus|times|mod|modifier|bonus|m(?:in|ax)(?:imum)?) ?{_NUMBER}",
    rf"\b(?:plus|minus) (?:my )?{_ABILITY}",
    rf"\b(?:keep|drop|best|worst|top|bottom)(?: of| the)? ?{_NUMBER}",
    rf"\b(?:under|over|below|above|beat|needs?|needing|at (?:least|most)) {_NUMBER}+\W*$",
    rf"\b(?:count(?:ing)?|success(?:es)?|hits?|threshold) (?:(?:on|at) )?{_NUMBER}+s?\+?$",
    r"\b(?:keep|drop|take) (?:the )?(?:high|low|best|worst|middle)|\b(?:highest|lowest)\b",
    r"\b(?:adv|dis|adva?n?t[a-z]*|disad[a-z]*)\b",
    r"\bre-?roll(?:ing)? (?:[0-9]|ones|twos|sixes|tens|any|all|once|low)",
    r"\b(?:explod(?:e[ds]?|ing)|[0-9]+[- ]again)\b",
    r"\b(?:compounding|penetrating|open-ended|acing)(?: dice| die|$)",
    rf"\b{FUNCTION}",
]
_ARITHMETIC = [rf"(?:[-+*/]|{COMPARISON}) ?[-+(]?(?:[0-9]|d[0-9])", r"^\W ?[0-9]"]
_AS_FIRST_WORD = [
    r"^[a-z]{1,2}[<>=]*[0-9]",
    rf"^(?:[dekrtfxu]|{_MODIFIER_WORD}(?<!max)|u[lo]|nr|avd|dsi)(?!['-]?[^\W0-9_])",
    r"^(?:vs|[cm]|max|even|odd|re-?roll|rote|cpr|wng)$",
]
_AS_ALL_OF_IT = [  # "half" is an instruction, and "half dragon" a label
    r"^(?:[hlp]|(?:or )?(?:high|low)(?:er)?|best|worst|unique|re-?rolled)$",
    rf"^(?:half|halved?|doubled?|tripled?|twice|thrice|{NUMBER_WORD} times|[¼½¾])$",
    r"^(?:count )?(?:successes|hits)$|^(?:at|v) [0-9]+$",
]
_LOOKS_LIKE_DICE = re.compile("|".join(_ANYWHERE + _ARITHMETIC + _AS_FIRST_WORD + _AS_ALL_OF_IT))
_LOOKS_LIKE_A_MODIFIER = re.compile(
    "|".join([*_ANYWHERE[1:], *_AS_ALL_OF_IT, r"^(?:[-+*/]|x) ?[0-9]+$|^!+$"])
)
_ONLY_A_LEVEL = re.compile(rf"^(?:{LEVEL}|{FATE_LEVEL})$")
_LADDER_WORD = re.compile(rf"\b{LEVEL}")
_BELONGS_TO_DICE = re.compile(rf"!(?:$| ?;|[!0-9]|{COMPARISON}|p\b|[a-z]{{1,2}}[0-9])")
_PUNCTUATION = re.compile(r", ?|: ")
_BRACKETED = re.compile(r"\([^()]*\)")
_STRAY_LEVEL = "To roll from that level, put it right after the dice. For a label, put # first."


def checked_words(cursor: Cursor, start: int, end: int, *, after_fudge: bool) -> str:
    """Return the words after a roll as its label, refusing any that look like notation."""
    if punctuation := _PUNCTUATION.match(cursor.text, start, end):
        start = punctuation.end()
    words = cursor.text[start:end].rstrip()
    if advice := hint_for_suffix(cursor.text[:start], words):
        raise cursor.stuck(advice, at=start)
    if found := _LOOKS_LIKE_DICE.search(words):
        raise cursor.stuck(at=start + found.start())
    if after_fudge and (found := _LADDER_WORD.search(words)):
        raise cursor.stuck(_STRAY_LEVEL, at=start + found.start())
    label = cursor.as_typed(start, end).rstrip(", ")
    return label[1:-1] if _BRACKETED.fullmatch(label) else label


def checked_tag(cursor: Cursor, start: int, end: int, *, after_fudge: bool = False) -> str:
    """Return a tag's text. It may describe dice, as [1d6 fire] does, but not alter them."""
    if found := _LOOKS_LIKE_A_MODIFIER.search(cursor.text[start:end]):
        why = "A tag changes nothing. Take that out of the brackets, or put it after #."
        raise cursor.stuck(why, at=start + found.start())
    if after_fudge and _ONLY_A_LEVEL.match(cursor.text[start:end]):
        raise cursor.stuck(_STRAY_LEVEL, at=start)
    return cursor.as_typed(start, end)


def check_comment(cursor: Cursor) -> None:
    """Refuse a closing comment that was probably meant as a modifier, as in "4d6 !"."""
    if cursor.sees(_BELONGS_TO_DICE):
        raise cursor.stuck()


def tidied(label: str) -> str:
    return "" if not label or is_blank(label) else tidy(label, "A label")
