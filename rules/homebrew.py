"""What a table can add to its game: a name, and details that are typed as text."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import AfterValidator

from rules import names
from rules.model import Model, Name
from rules.refusal import Refusal
from rules.text import listing, quoted, tidy

LONGEST_NAME = 30
MOST_HELD = 45  # by one sheet, counting what its table lends it
BETWEEN_PARTS = " | "

_NOT_IN_A_NAME = re.compile(r"^['-]|[\d!-&(-,./:-@\[-`{-~]|\band\b", re.IGNORECASE)
_NAME_RULE = "can have only letters, spaces, hyphens and apostrophes, and not the word “and”"


def read_name(typed: str, what: str) -> str:
    """Return a name that cannot be taken for a list or a rating. Lower case gets capitals."""
    name = tidy(typed.title() if typed.islower() else typed, what, LONGEST_NAME)
    if _NOT_IN_A_NAME.search(name):
        raise Refusal(f"{what} {_NAME_RULE}, so {quoted(name)} will not do.")
    return name


def _checked(name: str) -> str:
    if len(name) > LONGEST_NAME or _NOT_IN_A_NAME.search(name):
        raise ValueError(f"a homebrew name of up to {LONGEST_NAME} characters {_NAME_RULE}")
    return name


OwnName = Annotated[Name, AfterValidator(_checked)]


class Part(NamedTuple):
    """One of the details that a kind of homebrew asks for."""

    label: str
    example: str
    required: bool = True


class Addition(Model):
    """One piece of homebrew. Each subclass is a kind, such as a clan."""

    kind: ClassVar[str]
    asks: ClassVar[Sequence[Part]]  # four at most, the required ones first
    taken: ClassVar[Iterable[str]]  # the names that already mean something in its game

    name: OwnName

    @classmethod
    def read(cls, name: str, details: str) -> Self:
        """Read a typed name, and details whose parts have bars between them."""
        name = read_name(name, f"The {cls.kind}'s name")
        if taken := names.whole_matches(name, cls.taken):
            raise Refusal(f"{taken[0]} already means something in that game. Choose another name.")
        parts = [part.strip() for part in cls.split(details)]
        parts += [""] * (len(cls.asks) - len(parts))
        paired = zip(cls.asks, parts, strict=False)
        if len(parts) > len(cls.asks) or any(ask.required and not part for ask, part in paired):
            wanted = listing(f"“{ask.label}”" for ask in cls.asks)
            example = BETWEEN_PARTS.join(ask.example for ask in cls.asks)
            raise Refusal(f"The details of the {cls.kind} {name} are {wanted}, as in: {example}")
        return cls.from_parts(name, parts)

    @classmethod
    def split(cls, details: str) -> list[str]:
        return details.split("|")

    @classmethod
    @abstractmethod
    def from_parts(cls, name: str, parts: Sequence[str]) -> Self:
        """Read one typed part for each of `asks`. An optional one may be empty."""

    @property
    @abstractmethod
    def parts(self) -> Sequence[str]:
        """The parts that `from_parts` would read as this."""

    @property
    @abstractmethod
    def text(self) -> str:
        """What it is, for someone who looks it up."""

    @property
    def details(self) -> str:
        """The text that `read` would read as this."""
        return BETWEEN_PARTS.join(filter(None, self.parts))

    def coined(self) -> dict[str, Sequence[str]]:
        """Each new name in its details, with the listed names that it might be a slip for."""
        return {}

    def topics(self) -> list[tuple[str, str, str]]:
        """The name, kind and text of each rule that it brings."""
        return [(self.name, self.kind, self.text)]
