"""Making a character: the starting dice, and what they buy."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.risus.blood import roll_for_the_night
from rules.risus.clans import CAITIFF_PICKS, Clan, OwnClan, read_clan, read_discipline
from rules.risus.house_rules import USUAL_RULES, HouseRules
from rules.risus.line import read_cliches, read_pasted
from rules.risus.sheet import MOST_LUCKY_SHOTS, Sheet
from rules.text import NOTE_LIMIT, count_dice, fold, listing, tidy

SHOTS_PER_DIE = 3

T = TypeVar("T", str, int)


class ReadyMade(NamedTuple):
    title: str
    name: str
    cliches: str
    clan: Clan | None


READY_MADE = (
    ReadyMade(
        "Toreador diva",
        "Vesna",
        "Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)",
        Clan.TOREADOR,
    ),
    ReadyMade(
        "Brujah brawler",
        "Brannock",
        "Dockside Brawler (4), Union Rep (3), Card Sharp (2), Poet (1)",
        Clan.BRUJAH,
    ),
    ReadyMade(
        "Nosferatu spy",
        "Odile",
        "Sewer Mapmaker (4), Gossip Broker (3), Locksmith (2), Nurse (1)",
        Clan.NOSFERATU,
    ),
    ReadyMade(
        "Mortal hunter",
        "Tamsin",
        "Defrocked Exorcist (4), Stunt Driver (3), Bad Liar (2), Barista (1)",
        None,
    ),
)


def ready_sheet(ready: ReadyMade, dice: Dice) -> Sheet:
    return roll_for_the_night(new_sheet(ready.cliches, ready.clan), dice)[0]


def new_sheet(
    cliches: str,
    clan: str | None = None,
    hook: str = "",
    tale: str = "",
    lucky_dice: int = 0,
    *,
    npc: bool = False,
    name: str = "",
    rules: HouseRules = USUAL_RULES,
    own: Sequence[OwnClan] = (),
) -> Sheet:
    """A sheet from what was typed or pasted, before its blood is rolled."""
    pasted = read_pasted(cliches, name)
    hook, tale = _once("Hook", hook, pasted.hook), _once("Tale", tale, pasted.tale)
    clan = _once("clan", clan or "", pasted.clan)
    shots = _once("number of Lucky Shots", lucky_dice * SHOTS_PER_DIE, pasted.lucky_shots)
    if shots % SHOTS_PER_DIE or shots > MOST_LUCKY_SHOTS:
        raise Refusal(
            f"A die buys {SHOTS_PER_DIE} Lucky Shots, so they come as 3, 6, 9 and so on up to"
            f" {MOST_LUCKY_SHOTS}, not {shots}."
        )
    to_spend = None if npc else _starting_dice(hook, tale, rules) - shots // SHOTS_PER_DIE
    clan = read_clan(clan, own) if clan else None
    return Sheet(
        cliches=read_cliches(pasted.cliches, to_spend),
        clan=clan,
        homebrew=tuple(each for each in own if each.name == clan),
        hook=hook and tidy(hook, "A Hook"),
        tale=tale and tidy(tale, "A Tale", NOTE_LIMIT),
        lucky_shots=shots,
        full_lucky_shots=shots,
    )


def _once(what: str, option: T, pasted: T) -> T:
    if option and pasted and fold(str(option)) != fold(str(pasted)):
        raise Refusal(f"The {what} is given twice: in its option and among the clichés. Keep one.")
    return option or pasted


def rewritten(sheet: Sheet, cliches: str) -> Sheet:
    """Replace a new character's clichés. It is refused once any has been rolled or hurt."""
    if any(cliche.tested for cliche in sheet.cliches) or sheet.hurt or sheet.advanced:
        raise Refusal("These clichés have been played, so only an edit can change them now.")
    fresh = sheet.but(cliches=read_cliches(read_pasted(cliches).cliches), blood=0)
    return fresh.but(blood=min(sheet.blood, fresh.blood_cap))


def budget(sheet: Sheet, rules: HouseRules) -> int:
    return _starting_dice(sheet.hook, sheet.tale, rules)


def _starting_dice(hook: str, tale: str, rules: HouseRules) -> int:
    return rules.starting_dice + (1 if hook else 0) + (1 if tale else 0)


def cost(sheet: Sheet) -> int:
    return sum(cliche.cost for cliche in sheet.cliches) + sheet.full_lucky_shots // SHOTS_PER_DIE


def over_the_limits(sheet: Sheet, rules: HouseRules = USUAL_RULES) -> str:
    """Return why a new character may not have this sheet, or "" if it may."""
    for cliche in sheet.cliches:
        if cliche.full > rules.most_in_a_cliche:
            return (
                f"{cliche.name} has {cliche.full} dice, and a new character's clichés have"
                f" {rules.most_in_a_cliche} at most."
            )
    spent, allowed = cost(sheet), budget(sheet, rules)
    if spent <= allowed:
        return ""
    reasons = []
    if any(cliche.double_pump for cliche in sheet.cliches):
        reasons.append("double for [double-pump] clichés")
    if shots := sheet.full_lucky_shots:
        reasons.append(f"{count_dice(shots // SHOTS_PER_DIE)} for {shots} Lucky Shots")
    counting = f", counting {listing(reasons)}" if reasons else ""
    more = "" if sheet.hook and sheet.tale else " A Hook and a Tale add one die each."
    return f"That costs {spent} dice{counting}, and there are {allowed} to spend.{more}"


def earned(sheet: Sheet, rules: HouseRules = USUAL_RULES) -> list[str]:
    """List how a sheet exceeds a new character's limits. The list is empty if it does not."""
    excess = over_the_limits(sheet, rules)
    return [excess] if excess else []


def ratings(sheet: Sheet) -> dict[str, int]:
    rated = {cliche.name: cliche.full for cliche in sheet.cliches}
    return rated | {"Lucky Shots bought": sheet.full_lucky_shots}


def choose_disciplines(sheet: Sheet, picks: Sequence[str]) -> Sheet:
    if sheet.clan is not Clan.CAITIFF:
        raise Refusal("Only a Caitiff chooses Disciplines. The others have their clan's.")
    if sheet.disciplines:
        raise Refusal(f"The Disciplines are already chosen: {listing(sheet.disciplines)}.")
    if not len(picks) == len(set(picks)) == CAITIFF_PICKS:
        raise Refusal(f"A Caitiff chooses {CAITIFF_PICKS} different Disciplines.")
    return sheet.but(caitiff_disciplines=sorted(read_discipline(p, sheet.homebrew) for p in picks))
