"""A Risus character: clichés, and for a vampire a clan and Blood Dice."""

import re
from string import ascii_lowercase
from typing import Self
from zlib import crc32

from pydantic import Field, model_validator

from rules import names
from rules.homebrew import MOST_HELD
from rules.model import Model, Note, Phrase
from rules.refusal import Refusal
from rules.risus.clans import (
    CAITIFF_PICKS,
    DISCIPLINES,
    AnyClan,
    AnyDiscipline,
    Clan,
    OwnClan,
    every_clan,
    every_discipline,
)
from rules.text import are_distinct, listing

MOST_CLICHES, MOST_DICE = 12, 50  # a grunt squad can be far larger than any hero
MOST_LUCKY_SHOTS = 30

_REF = re.compile(r"#\d\d?(?:[a-z]{2})?")


class Cliche(Model):
    name: Phrase
    full: int = Field(ge=1, le=MOST_DICE)  # its rating
    dice: int = Field(ge=0)  # what is left of that
    double_pump: bool = False
    tested: bool = False  # rolled since the last advancement
    just_advanced: bool = False  # its newest die may still start a new cliché instead

    @model_validator(mode="after")
    def _within_its_rating(self) -> Self:
        if self.dice > self.full:
            raise ValueError("a cliché cannot have more dice than its full rating")
        return self

    @property
    def cost(self) -> int:
        """How many of a new character's dice it costs."""
        return self.full * (2 if self.double_pump else 1)


class Sheet(Model):
    cliches: tuple[Cliche, ...] = Field(min_length=1, max_length=MOST_CLICHES)
    clan: AnyClan | None = None
    caitiff_disciplines: tuple[AnyDiscipline, ...] = ()
    blood: int = Field(default=0, ge=0)
    boost: bool = False  # a Blood Die has been spent, and waits for the next roll
    hook: Note = ""
    tale: Note = ""
    lucky_shots: int = Field(default=0, ge=0)
    full_lucky_shots: int = Field(default=0, ge=0, le=MOST_LUCKY_SHOTS)
    advanced: bool = False  # this adventure's advancement rolls have been made
    steered: bool = False  # for an NPC: the GM chooses its answers
    homebrew: tuple[OwnClan, ...] = Field(default=(), max_length=MOST_HELD, frozen=True)

    @model_validator(mode="after")
    def _legal(self) -> Self:
        if not are_distinct(tuple(self.cliche_names)):
            raise ValueError("two clichés cannot have the same name")
        if self.clan and self.clan not in DISCIPLINES and not self._own_clan:
            raise ValueError(f"a clan is one of {listing(every_clan(self.homebrew), 'or')}")
        if self.clan is None and (self.blood or self.boost):
            raise ValueError("a character with no clan has no blood")
        if self.blood > self.blood_cap:
            raise ValueError(f"blood cannot exceed the highest cliché, which is {self.blood_cap}")
        if self.lucky_shots > self.full_lucky_shots:
            raise ValueError("there cannot be more Lucky Shots than were bought")
        if picks := self.caitiff_disciplines:
            if self.clan is not Clan.CAITIFF:
                raise ValueError("only a Caitiff chooses Disciplines")
            if not len(picks) == len(set(picks)) == CAITIFF_PICKS:
                raise ValueError(f"a Caitiff has {CAITIFF_PICKS} different Disciplines")
            if unknown := set(picks).difference(every_discipline(self.homebrew)):
                raise ValueError(f"{min(unknown)} is not a Discipline")
        return self

    @property
    def _own_clan(self) -> OwnClan | None:
        return next((clan for clan in self.homebrew if clan.name == self.clan), None)

    @property
    def needed_homebrew(self) -> list[OwnClan]:
        """Its clan; or for a Caitiff, those that its new Disciplines come from."""
        picks = set(self.caitiff_disciplines)
        return [c for c in self.homebrew if c is self._own_clan or picks & set(c.new_disciplines)]

    @property
    def field_choices(self) -> dict[str, list[str]]:
        own = self.homebrew
        return {"clan": every_clan(own), "caitiff_disciplines": every_discipline(own)}

    @property
    def blood_cap(self) -> int:
        return max([cliche.full for cliche in self.cliches]) if self.clan else 0

    @property
    def in_frenzy(self) -> bool:
        return self.blood == 0 and self.clan is not None and not self.boost

    @property
    def can_boost(self) -> bool:
        return self.blood > 0 and not self.boost

    @property
    def cliche_names(self) -> list[str]:
        return [cliche.name for cliche in self.cliches]

    @property
    def disciplines(self) -> tuple[str, ...]:
        if self.clan not in DISCIPLINES and (own := self._own_clan):
            return own.disciplines
        return self.caitiff_disciplines or (DISCIPLINES[self.clan] if self.clan else ())

    @property
    def best(self) -> Cliche:
        """The cliché with the most dice left; of equals, the first."""
        return max(self.cliches, key=lambda cliche: cliche.dice)

    @property
    def hurt(self) -> list[Cliche]:
        return [cliche for cliche in self.cliches if cliche.dice < cliche.full]

    def emptied_since(self, old: "Sheet") -> Cliche | None:
        """Return a cliché that had dice on the `old` sheet and has none now, if there is one."""
        had_dice = {cliche.name for cliche in old.cliches if cliche.dice}
        return next((c for c in self.cliches if c.name in had_dice and not c.dice), None)

    def named(self, name: str | None) -> Cliche | None:
        for cliche in self.cliches:
            if cliche.name == name:
                return cliche
        return None

    def cliche(self, typed: str) -> Cliche:
        """A cliché by its `ref`, or by its name as someone typed it."""
        if cliche := self.named(typed):
            return cliche
        if not _REF.fullmatch(typed):
            return names.find(typed, self.cliches, "cliché", lambda c: c.name)
        for place, cliche in enumerate(self.cliches):
            if typed in (_ref(place, cliche), f"#{place + 1}"):
                return cliche
        raise Refusal("The clichés have been edited since then. Use the command again.")

    def has(self, typed: str) -> bool:
        """Whether any of its clichés goes by this name."""
        return bool(names.matches(typed, self.cliche_names))

    def ref(self, cliche: Cliche) -> str:
        """Return a short id for a cliché, such as "#2kq", that fits in a button."""
        return _ref(self.cliche_names.index(cliche.name), cliche)

    def with_cliche(self, changed: Cliche, **others: object) -> Self:
        cliches = [changed if cliche.name == changed.name else cliche for cliche in self.cliches]
        return self.but(cliches=cliches, **others)

    def rested(self) -> Self:
        """Return the sheet with every cliché back at its full rating."""
        return self.but(cliches=[cliche.but(dice=cliche.full) for cliche in self.cliches])


def _ref(place: int, cliche: Cliche) -> str:
    """Join a cliché's position to a checksum of its name, so an old button finds no other."""
    first, second = divmod(crc32(cliche.name.encode()) % 26**2, 26)
    return f"#{place + 1}{ascii_lowercase[first]}{ascii_lowercase[second]}"
