"""Making a character: ten dice, and what they buy."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.refusal import Refusal
from rules.risus.clans import CAITIFF_PICKS, Clan, Discipline, read_clan
from rules.risus.line import read_cliches
from rules.risus.sheet import Sheet
from rules.text import NOTE_LIMIT, count_dice, listing, tidy

STARTING_DICE, STARTING_CAP = 10, 4
SHOTS_PER_DIE = 3


class ReadyMade(NamedTuple):
    name: str
    cliches: str
    clan: Clan


READY_MADE = (
    ReadyMade("Vesna", "Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)", Clan.TOREADOR),
    ReadyMade(
        "Brannock", "Dockside Brawler (4), Union Rep (3), Card Sharp (2), Poet (1)", Clan.BRUJAH
    ),
    ReadyMade(
        "Odile", "Sewer Mapmaker (4), Gossip Broker (3), Locksmith (2), Nurse (1)", Clan.NOSFERATU
    ),
)


def new_sheet(
    cliches: str,
    clan: str | None = None,
    hook: str = "",
    tale: str = "",
    lucky_dice: int = 0,
    *,
    npc: bool = False,
) -> Sheet:
    """A sheet from what was typed, before its blood is rolled."""
    to_spend = None if npc else _starting_dice(hook, tale) - lucky_dice
    return Sheet(
        cliches=read_cliches(cliches, to_spend),
        clan=read_clan(clan) if clan else None,
        hook=hook and tidy(hook, "A Hook"),
        tale=tale and tidy(tale, "A Tale", NOTE_LIMIT),
        lucky_shots=lucky_dice * SHOTS_PER_DIE,
        full_lucky_shots=lucky_dice * SHOTS_PER_DIE,
    )


def budget(sheet: Sheet) -> int:
    return _starting_dice(sheet.hook, sheet.tale)


def _starting_dice(hook: str, tale: str) -> int:
    return STARTING_DICE + bool(hook) + bool(tale)


def cost(sheet: Sheet) -> int:
    return sum(cliche.cost for cliche in sheet.cliches) + sheet.full_lucky_shots // SHOTS_PER_DIE


def over_the_limits(sheet: Sheet) -> str:
    """Why this is too much for a new character, if it is."""
    for cliche in sheet.cliches:
        if cliche.full > STARTING_CAP:
            return (
                f"{cliche.name} has {cliche.full} dice, and a new character's clichés have"
                f" {STARTING_CAP} at most."
            )
    if cost(sheet) <= budget(sheet):
        return ""
    reasons = []
    if any(cliche.double_pump for cliche in sheet.cliches):
        reasons.append("double for [double-pump] clichés")
    if shots := sheet.full_lucky_shots:
        reasons.append(f"{count_dice(shots // SHOTS_PER_DIE)} for {shots} Lucky Shots")
    counting = f", counting {listing(reasons)}" if reasons else ""
    more = "" if sheet.hook and sheet.tale else " A Hook and a Tale add one die each."
    return f"That costs {cost(sheet)} dice{counting}, and there are {budget(sheet)} to spend.{more}"


def choose_disciplines(sheet: Sheet, picks: Sequence[Discipline]) -> Sheet:
    if sheet.clan is not Clan.CAITIFF:
        raise Refusal("Only a Caitiff chooses Disciplines. The others have their clan's.")
    if sheet.disciplines:
        raise Refusal(f"The Disciplines are already chosen: {listing(sheet.disciplines)}.")
    if not len(picks) == len(set(picks)) == CAITIFF_PICKS:
        raise Refusal(f"A Caitiff chooses {CAITIFF_PICKS} different Disciplines.")
    return sheet.but(caitiff_disciplines=sorted(picks))
