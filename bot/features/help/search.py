"""Finding a page or a rule from a name, an abbreviation, or words in its text."""

import re
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.cards.markup import plain
from rules.refusal import Refusal
from rules.text import fold, quoted

T = TypeVar("T")

_CLOSE = 80  # RapidFuzz's ratio, out of 100: about one slip in five letters
_LONGEST = 100  # characters of a query that are read
_FILLERS = (
    "a about an and are bot can do does for get how i in is it me my of on our please the"
    " there this to want we what when where who with work you your"
)


def _words(text: str) -> list[str]:
    """The words of a text, with no case, accents, punctuation or plural s."""
    found = re.findall(r"[^\W_]+", fold(plain(text)).replace("'", ""))
    return [word.removesuffix("s") if len(word) > 3 else word for word in found]


def _keywords(typed: str) -> list[str]:
    """The words that say what is wanted: "erase" and "data", of "how do I erase my data?"."""
    words, fillers = _words(typed[:_LONGEST]), _words(_FILLERS)
    return [word for word in words if word not in fillers] or words


def _needles(words: Sequence[str]) -> list[str]:
    """A short word is an abbreviation, which must stand alone: "AC" is not in "Activation"."""
    return [f" {word} " if len(word) < 3 else f" {word}" for word in words]


class Entry(NamedTuple, Generic[T]):
    thing: T
    names: Sequence[str]
    text: str


class Index(Generic[T]):
    def __init__(self, entries: Iterable[Entry[T]]) -> None:
        self._named: dict[str, list[T]] = {}
        self._spellings: dict[str, str] = {}
        self._texts: list[tuple[T, str, str]] = []
        for thing, names, text in entries:
            for key, name in {"".join(_words(name)): name for name in names}.items():
                self._named.setdefault(key, []).append(thing)
                self._spellings.setdefault(key, name)
            self._texts.append((thing, _spaced(" ".join(names)), _spaced(text)))

    def named(self, typed: str) -> list[T]:
        """The things with just that name, however it is spaced or hyphenated."""
        return self._named.get("".join(_words(typed[:_LONGEST])), [])

    def find(self, typed: str) -> list[T]:
        """By name; else by words of a name; else by text, the most mentions first."""
        if not (words := _keywords(typed)):
            return []
        wanted = _needles(words)
        if found := self.named(typed) or self.named(" ".join(words)):
            return found
        if found := [thing for thing, names, _ in self._texts if _has_all(names, wanted)]:
            return found
        mentions = [
            (sum(map(text.count, wanted)), thing)
            for thing, names, text in self._texts
            if _has_all(names + text, wanted)
        ]
        mentions.sort(key=lambda each: -each[0])
        return [thing for _, thing in mentions]

    def find_roughly(self, typed: str) -> list[T]:
        """The things that best match half of the words or more. One in a name counts double."""
        wanted = _needles(_keywords(typed))
        scored = [
            (sum(2 if each in names else each in text for each in wanted), thing)
            for thing, names, text in self._texts
            if 2 * sum(each in names + text for each in wanted) >= len(wanted)
        ]
        best = max((score for score, _ in scored), default=0)
        return [thing for score, thing in scored if score == best > 1]

    def guess(self, typed: str) -> str | None:
        """A name that is only a slip away."""
        from rapidfuzz import fuzz, process  # slow to import, and needed only after a slip

        key = "".join(_words(typed[:_LONGEST]))
        near = process.extractOne(key, list(self._spellings), scorer=fuzz.ratio)
        return self._spellings[near[0]] if near and near[1] >= _CLOSE else None


def not_found(typed: str, guess: str | None, otherwise: str) -> Refusal:
    advice = f"Did you mean {guess}?" if guess else otherwise
    return Refusal(f"Nothing here mentions {quoted(typed)}. {advice}")


def _spaced(text: str) -> str:
    return f" {' '.join(_words(text))} "


def _has_all(text: str, wanted: Sequence[str]) -> bool:
    return all(each in text for each in wanted)
