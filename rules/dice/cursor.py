"""A place in the text of a roll, which moves on as the text is read."""

import re
import string

from rules.dice.hints import hint
from rules.dice.limits import MOST_TOTAL, TOO_LARGE
from rules.refusal import Refusal

_SHOWN = 30  # characters on each side of a slip

# One character for one, so that a place in the lowered text is the same place in what was typed.
_LOWER = (
    str.maketrans(string.ascii_uppercase + "ДК", string.ascii_lowercase + "дк")
    | {wide: ord(chr(wide - 0xFEE0).lower()) for wide in range(0xFF01, 0xFF5F)}
    | str.maketrans("−‐‑–—×÷’", "-----*/'")
)
_SERVER_EMOJI = re.compile(r"<a?(:\w+:)[0-9]+>")


def lowered(typed: str) -> str:
    text = typed.lower() if typed.isascii() else typed.translate(_LOWER)
    if "<" in text:  # an emoji's name and id are no notation, whatever they look like
        text = _SERVER_EMOJI.sub(lambda found: "□" * len(found[0]), text)
    return text


class Cursor:
    """A position in a roll's text, which must be single-spaced. Moving it skips any space."""

    __slots__ = ("at", "notes", "text", "typed")

    def __init__(self, typed: str) -> None:
        self.typed, self.text, self.at = typed, lowered(typed), 0
        self.notes: list[str] = []  # on how the current roll was read

    @property
    def ended(self) -> bool:
        return self.at >= len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.move_to(found.end())
        return found

    def move_to(self, place: int) -> None:
        self.at = place + 1 if self.text.startswith(" ", place) else place

    def as_typed(self, start: int, end: int) -> str:
        return _SERVER_EMOJI.sub(r"\1", self.typed[start:end])

    def number(self, found: re.Match[str], group: int | str = 0) -> int:
        number = int(found[group].replace(" ", ""))
        if abs(number) > MOST_TOTAL:
            raise self.stuck(TOO_LARGE, at=found.start(group))
        return number

    def note_comparison(self, comparison: str, number: int | None) -> None:
        """Note for the card that > or < leaves the number out, since Roll20's include it."""
        if comparison in ("<", ">"):
            self.notes.append(
                f"{comparison}{number} leaves out {number}; {comparison}={number} includes it"
            )

    def stuck(self, why: str = "", *, at: int | None = None) -> Refusal:
        """Return a refusal that marks where reading stopped, with `why` or else a guessed hint."""
        at = self.at if at is None else at
        before, after = self.typed[:at], self.typed[at:]
        if len(before) > _SHOWN:
            before = f"…{before[-_SHOWN:]}"
        if len(after) > _SHOWN:
            after = f"{after[:_SHOWN]}…"
        return Refusal(f"Stuck at “{before}▸{after}”.\n{why or hint(self.text, at)}")
