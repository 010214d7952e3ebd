"""The clans, and the Disciplines that come with each."""

import re
from enum import StrEnum

from rules import names
from rules.text import fold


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


CAITIFF_PICKS = 3

DISCIPLINES: dict[Clan, tuple[Discipline, ...]] = {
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


def read_clan(typed: str) -> Clan:
    name = names.find(typed, [*Clan, *OTHER_NAMES], "clan")
    return OTHER_NAMES.get(name) or Clan(name)


def read_discipline(typed: str) -> Discipline:
    return names.find(typed, list(Discipline), "Discipline")


def mentioned_in(text: str) -> Clan | None:
    """The clan that a cliché names, if it names one."""
    words = re.findall(r"\w+", fold(text))
    return next((clan for clan in Clan if fold(clan) in words), None)
