"""The six basic stunts, which everyone has, and what each outcome asks of the table."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules import names
from rules.fudge.outcomes import Outcome
from rules.fudge.traits import Approach, exactly
from rules.refusal import Refusal
from rules.text import PHRASE_LIMIT, fold, listing


class Prompts(NamedTuple):
    purpose: str
    full: str
    partial: str
    failure: str

    def after(self, outcome: Outcome) -> str:
        told = {Outcome.FULL: self.full, Outcome.PARTIAL: self.partial}
        return told.get(outcome, self.failure)

    @property
    def outcome_lines(self) -> list[str]:
        return [f"{outcome.capitalize()}: {self.after(outcome)}" for outcome in Outcome]


ATTACK, DEFEND, AID = "Attack", "Defend", "Aid"

BASIC = {
    ATTACK: Prompts(
        "Hurt someone, up close or from afar",
        "It lands just as you meant. Say how.",
        "A glancing hit, or you get hit back.",
        "You leave an opening. The GM acts.",
    ),
    DEFEND: Prompts(
        "Block or dodge harm, to you or another",
        "Nothing gets through. Say how.",
        "You stop some of it, or lose ground.",
        "It gets through. The GM acts.",
    ),
    "Focus": Prompts(
        "Hold steady under danger or pressure",
        "You hold steady and see it through.",
        "You manage, but late or shaken.",
        "You falter. The GM acts.",
    ),
    "Manipulate": Prompts(
        "Charm, bargain with or lean on someone",
        "They do as you want.",
        "They meet you halfway, or name a price.",
        "It backfires. The GM acts.",
    ),
    "Investigate": Prompts(
        "Search a place or read a situation",
        "You find it out. Ask the GM.",
        "You learn a part, or get noticed.",
        "Trouble finds you first. The GM acts.",
    ),
    AID: Prompts(
        "Help or hinder someone's next roll",
        "You step in at just the right time.",
        "It works, but you are now exposed.",
        "It comes to nothing. The GM acts.",
    ),
}

# For a roll with no stunt, and for a table's own stunts.
GENERAL = Prompts(
    "Anything else",
    "It goes just as you said.",
    "You get part of it, or pay a price.",
    "It goes wrong. The GM acts.",
)

OTHER_NAMES = {
    ATTACK: ("Deliver a Beatdown", "Hack and Slash", "Smoke His Ass", "Volley"),
    DEFEND: ("Take a Hit or Get Outta The Way", "Take a Hit", "Get Outta The Way"),
    "Focus": ("Keep Your Cool", "Defy Danger"),
    "Manipulate": ("Get In Their Face", "Getting What You Want", "Parley"),
    "Investigate": ("Scope out a Scene", "Discern Realities"),
    AID: ("Help a Brother or Sister Out", "Aid or Interfere", "Interfere"),
}

_MEANINGS = {name: stunt for stunt in BASIC for name in (stunt, *OTHER_NAMES[stunt])}
_FOLDED = {fold(name): stunt for name, stunt in _MEANINGS.items()}
_MISTYPED = 80  # how like one of those names a slip is, out of 100
_BETWEEN = r"[\s:,+/·–—-]+"
_FIRST_WORD = re.compile(rf"(\w+){_BETWEEN}(\w.*)")
_LAST_WORD = re.compile(rf"(.*\w){_BETWEEN}(\w+)")


def basic_named(typed: str) -> str | None:
    """Return the basic stunt with exactly this name or other name: "Volley" gives "Attack"."""
    return _FOLDED.get(fold(typed.replace("&", " and ").replace("-", " ")))


def read_stunt(typed: str, role_stunts: Sequence[str], what: str) -> str:
    """A basic stunt by any of its names, or one of these role stunts, whose names come first."""
    own = next((name for name in role_stunts if fold(name) == fold(typed)), None)
    if exact := own or basic_named(typed):
        return exact
    known = [*BASIC, *role_stunts]
    if not names.matches(typed, known):
        meant = {_MEANINGS[name] for name in names.matches(typed, _MEANINGS)}
        if len(meant) == 1:
            return meant.pop()
        if not meant and names.nearest(typed, [*known, *_MEANINGS], _MISTYPED):
            raise names.unknown(typed, [*known, *_MEANINGS], what)
    return names.find(typed, known, what)


def untangle(approach: str, stunt: str | None) -> tuple[str, str | None]:
    """Return the approach and the stunt, even if they were typed together or swapped."""
    approach = approach.strip()[:PHRASE_LIMIT]
    if stunt:
        pairs = [(approach, stunt), (stunt, approach)]
    else:
        first, last = _FIRST_WORD.fullmatch(approach), _LAST_WORD.fullmatch(approach)
        pairs = [(first[1], first[2])] if first else []
        pairs += [(last[2], last[1])] if last else []
    for how, deed in pairs:
        if exactly(how) is not None:
            return how, deed
    if basic := basic_named(approach):
        raise Refusal(
            f"{basic} is a stunt. Say how first, as in “Quick {basic}”: {listing(Approach, 'or')}."
        )
    return approach, stunt


def calls_for_harm(stunt: str | None, outcome: Outcome) -> bool:
    """Whether harm follows the roll: an Attack that lands, or a Defend short of a full success."""
    if stunt == ATTACK:
        return outcome is not Outcome.FAILURE
    return stunt == DEFEND and outcome is not Outcome.FULL


def prompt(stunt: str | None, outcome: Outcome, moves: Mapping[str, Prompts] | None = None) -> str:
    return {**BASIC, **(moves or {})}.get(stunt or "", GENERAL).after(outcome)


def means_hindering(typed: str) -> bool:
    return fold(typed) == "interfere"


def read_roll(typed: str, role_stunts: Sequence[str]) -> str | None:
    """A stunt by any of its names, with any approach: "quick volley" is "Quick Attack"."""
    if basic := basic_named(typed):
        return basic
    try:
        approach, stunt = untangle(typed, None)
        return f"{approach.title()} {read_stunt(stunt, role_stunts, 'stunt')}" if stunt else None
    except Refusal:
        return None
