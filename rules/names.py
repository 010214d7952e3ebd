"""Finding the thing that someone meant from what they typed."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from rules.refusal import Refusal
from rules.text import abridged, clip, fold, listing, loose, quoted

T = TypeVar("T")

_NEAR_ENOUGH = 60  # RapidFuzz's score, out of 100
_A_SLIP = 80  # the same, for whole names: about one wrong letter in five
_MOST_LISTED = 8


def whole_matches(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """The things with that name. Bjorn finds Bjørn, unless there is a Bjorn."""
    wanted = loose(typed)
    alike = [thing for thing in things if loose(name(thing)) == wanted]
    return [thing for thing in alike if fold(name(thing)) == fold(typed)] or alike


def matches(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """Return the things with that name, or else those with a word that starts with `typed`."""
    things = list(things)
    if whole := whole_matches(typed, things, name):
        return whole
    wanted = loose(typed)
    start = wanted.removesuffix("...").rstrip()  # a long suggestion arrives clipped
    if not start:
        return []
    # "Goon 1" must never find Goon 12.
    needle = f" {start} " if start[-1].isdigit() and start == wanted else f" {start}"
    return [thing for thing in things if needle in f" {loose(name(thing))} "]


def find(typed: str, things: Sequence[T], what: str, name: Callable[[T], str] = str) -> T:
    """The one thing that matches, or a refusal that offers the likely ones. `what` is a noun."""
    found = matches(typed, things, name)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could be {_either(map(name, found))}. Which one?")
    raise unknown(typed, [name(thing) for thing in things], what)


def unknown(typed: str, names: Sequence[str], what: str) -> Refusal:
    """The refusal for a name that matched nothing."""
    missing = f"There is no {what} called {quoted(typed)}."
    if near := nearest(typed, names):
        return Refusal(f"{missing} Did you mean {near}?")
    return Refusal(f"{missing} Choose {_either(names)}." if names else missing)


def nearest(typed: str, names: Sequence[str], at_least: int = _NEAR_ENOUGH) -> str | None:
    """The name that is a slip away, or else the one that best matches some part of the text."""
    from rapidfuzz import fuzz, process  # slow to import, and needed only after a slip

    best = partial(process.extractOne, typed[:200], processor=loose)
    near = best(names, scorer=fuzz.ratio, score_cutoff=max(at_least, _A_SLIP))
    # A name of one letter is part of almost anything.
    near = near or best([name for name in names if len(name) > 1], score_cutoff=at_least)
    return near[0] if near else None


def narrow(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """The things whose names hold what has been typed so far, those that begin with it first."""
    wanted = loose(typed)
    if not wanted:
        return list(things)
    places = [(loose(name(thing)).find(wanted), thing) for thing in things]
    return [thing for at, thing in places if at == 0] + [thing for at, thing in places if at > 0]


def _either(names: Iterable[str]) -> str:
    shown = [clip(name, 80) for name in names]
    return listing(abridged(shown, _MOST_LISTED, "one of {} more"), "or")
