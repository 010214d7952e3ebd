"""The clans, and the Disciplines that come with each."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from rules import names
from rules.homebrew import Addition, OwnName, Part, read_name
from rules.model import Name
from rules.refusal import Refusal
from rules.text import fold, listing


class Clan(StrEnum):
    ASSAMITE = "Assamite"
    BRUJAH = "Brujah"
    SETITE = "Setite"
    GANGREL = "Gangrel"
    GIOVANNI = "Giovanni"
    LASOMBRA = "Lasombra"
    MALKAVIAN = "Malkavian"
    NOSFERATU = "Nosferatu"
    RAVNOS = "Ravnos"
    TOREADOR = "Toreador"
    TREMERE = "Tremere"
    TZIMISCE = "Tzimisce"
    VENTRUE = "Ventrue"
    CAITIFF = "Caitiff"


class Discipline(StrEnum):
    ANIMALISM = "Animalism"
    AUSPEX = "Auspex"
    CELERITY = "Celerity"
    CHIMERSTRY = "Chimerstry"
    DEMENTATION = "Dementation"
    DOMINATE = "Dominate"
    FORTITUDE = "Fortitude"
    NECROMANCY = "Necromancy"
    OBFUSCATE = "Obfuscate"
    OBTENEBRATION = "Obtenebration"
    POTENCE = "Potence"
    PRESENCE = "Presence"
    PROTEAN = "Protean"
    QUIETUS = "Quietus"
    SERPENTIS = "Serpentis"
    THAUMATURGY = "Thaumaturgy"
    VICISSITUDE = "Vicissitude"


# A listed one, or else the name of a table's own.
AnyClan = Annotated[Clan | Name, Field(union_mode="left_to_right")]
AnyDiscipline = Annotated[Discipline | OwnName, Field(union_mode="left_to_right")]

CAITIFF_PICKS, MOST_DISCIPLINES = 3, 5

DISCIPLINES: dict[str, tuple[Discipline, ...]] = {
    Clan.ASSAMITE: (Discipline.CELERITY, Discipline.OBFUSCATE, Discipline.QUIETUS),
    Clan.BRUJAH: (Discipline.CELERITY, Discipline.POTENCE, Discipline.PRESENCE),
    Clan.SETITE: (Discipline.OBFUSCATE, Discipline.PRESENCE, Discipline.SERPENTIS),
    Clan.GANGREL: (Discipline.ANIMALISM, Discipline.FORTITUDE, Discipline.PROTEAN),
    Clan.GIOVANNI: (Discipline.DOMINATE, Discipline.NECROMANCY, Discipline.POTENCE),
    Clan.LASOMBRA: (Discipline.DOMINATE, Discipline.OBTENEBRATION, Discipline.POTENCE),
    Clan.MALKAVIAN: (Discipline.AUSPEX, Discipline.DEMENTATION, Discipline.OBFUSCATE),
    Clan.NOSFERATU: (Discipline.ANIMALISM, Discipline.OBFUSCATE, Discipline.POTENCE),
    Clan.RAVNOS: (Discipline.ANIMALISM, Discipline.CHIMERSTRY, Discipline.FORTITUDE),
    Clan.TOREADOR: (Discipline.AUSPEX, Discipline.CELERITY, Discipline.PRESENCE),
    Clan.TREMERE: (Discipline.AUSPEX, Discipline.DOMINATE, Discipline.THAUMATURGY),
    Clan.TZIMISCE: (Discipline.ANIMALISM, Discipline.AUSPEX, Discipline.VICISSITUDE),
    Clan.VENTRUE: (Discipline.DOMINATE, Discipline.FORTITUDE, Discipline.PRESENCE),
    Clan.CAITIFF: (),
}

# Those that work through the body. Blood is for physical actions, so others need the GM's leave.
PHYSICAL = (
    Discipline.CELERITY,
    Discipline.FORTITUDE,
    Discipline.POTENCE,
    Discipline.PROTEAN,
    Discipline.QUIETUS,
    Discipline.SERPENTIS,
    Discipline.VICISSITUDE,
)

OTHER_NAMES = {
    "Banu Haqim": Clan.ASSAMITE,
    "Followers of Set": Clan.SETITE,
    "Ministry": Clan.SETITE,
    "Hecata": Clan.GIOVANNI,
}


_PHYSICAL_MARK = re.compile(r"\(\s*physical\s*\)", re.IGNORECASE)


class OwnClan(Addition):
    kind = "clan"
    asks = (Part("Its Disciplines, new ones too", "Auspex, Fortitude, Bonecraft (physical)"),)
    taken = (*Clan, *OTHER_NAMES, "None")

    disciplines: tuple[AnyDiscipline, ...] = Field(min_length=1, max_length=MOST_DISCIPLINES)
    physical: tuple[OwnName, ...] = Field(default=(), max_length=MOST_DISCIPLINES)  # of the new

    @classmethod
    def from_parts(cls, name: str, parts: Sequence[str]) -> Self:
        is_physical: dict[str, bool] = {}
        for piece in filter(str.strip, re.split(r"[,;+&/\n]|\band\b", parts[0].rstrip("."))):
            typed, marks = _PHYSICAL_MARK.subn("", piece)
            known = names.whole_matches(typed, [*Discipline, *is_physical])
            discipline = known[0] if known else read_name(typed, "A Discipline's name")
            is_physical.setdefault(discipline, bool(marks) and not known)
        if not 1 <= len(is_physical) <= MOST_DISCIPLINES:
            raise Refusal(f"A clan has 1 to {MOST_DISCIPLINES} Disciplines, with commas between.")
        physical = tuple(filter(is_physical.get, is_physical))
        return cls(name=name, disciplines=tuple(is_physical), physical=physical)

    @property
    def new_disciplines(self) -> list[str]:
        return [each for each in self.disciplines if not isinstance(each, Discipline)]

    @property
    def parts(self) -> Sequence[str]:
        marked = (f"{d} (physical)" if d in self.physical else d for d in self.disciplines)
        return [", ".join(marked)]

    @property
    def text(self) -> str:
        new = f" New to the game: {listing(self.new_disciplines)}." if self.new_disciplines else ""
        return f"Its Disciplines are {listing(self.disciplines)}.{new}"

    def coined(self) -> dict[str, Sequence[str]]:
        return dict.fromkeys(self.new_disciplines, tuple(Discipline))

    def topics(self) -> list[tuple[str, str, str]]:
        how = f"Roll a cliché against a target that the GM sets. It belongs to {self.name}."
        return [*super().topics(), *((each, "Discipline", how) for each in self.new_disciplines)]


def every_clan(own: Sequence[OwnClan]) -> list[str]:
    return [*(clan.name for clan in own), *Clan]


def every_discipline(own: Sequence[OwnClan]) -> list[str]:
    return list(dict.fromkeys([*Discipline, *(each for clan in own for each in clan.disciplines)]))


def is_physical(discipline: str, own: Sequence[OwnClan]) -> bool:
    return discipline in PHYSICAL or any(discipline in clan.physical for clan in own)


def read_clan(typed: str, own: Sequence[OwnClan] = ()) -> str:
    name = names.find(typed, [*every_clan(own), *OTHER_NAMES], "clan")
    return OTHER_NAMES.get(name, name)


def read_discipline(typed: str, own: Sequence[OwnClan] = ()) -> str:
    return names.find(typed, every_discipline(own), "Discipline")


def mentioned_in(text: str, own: Sequence[OwnClan] = ()) -> str | None:
    """The clan that a cliché names, if it names one."""
    named = (c for c in every_clan(own) if re.search(rf"\b{re.escape(fold(c))}\b", fold(text)))
    return next(named, None)
