"""Teams: a leader, helpers whose sixes count, and one member to take each hit."""

from rules.refusal import Refusal
from rules.risus import rolls
from rules.risus.fight import harm, sides
from rules.risus.fight.melee import Melee
from rules.risus.fight.state import Hit, Team
from rules.risus.rolls import Move

VOLUNTEER_FACTOR = 2


def team_up(melee: Melee, ref: str, move: Move, ally: str | None, *, lead: bool = False) -> Melee:
    """Join an ally's team, or open one, with a cliché. A member may change cliché this way too."""
    before, name, own = melee, melee.characters.name, melee.fight.team_of(ref)
    if ally:
        melee = sides.join(melee, ally)
        melee.require_idle(ally)
    team = (melee.fight.team_of(ally) or Team(members=(ally,))) if ally else own
    if own and own != team:
        if len(own.members) > 1:
            raise Refusal(f"{name(ref)} is in another team, which must disband first.")
        melee = melee.with_team(own, None)
    melee = sides.join(melee, ref, melee.fighter(ally).side if ally else "")
    melee.require_idle(ref)
    rolls.gather(melee.sheet(ref), move, melee.fighter(ref).free)
    melee = melee.with_fighter(ref, cliche=move.cliche, inappropriate=move.inappropriate)
    others = [member for member in team.members if member != ref] if team else []
    members = sorted([*others, ref], key=melee.dice, reverse=True)
    if lead:
        if melee.dice(ref) < melee.dice(members[0]):
            raise Refusal(f"{name(members[0])} has the highest cliché, and so leads the team.")
        members.sort(key=lambda member: member != ref)
    elif team and team.members[0] == ref and melee.dice(ref) == melee.dice(members[0]):
        members.sort(key=lambda member: member != ref)  # a leader keeps the lead on a tie
    vengeance = any(each and each.vengeance for each in (team, own))
    if len(members) > 1 and any(melee.fighter(member).heir for member in members):
        melee, vengeance = _claim_vengeance(melee, members[0]), True
    teamed = melee.with_team(team, Team(members=tuple(members), vengeance=vengeance))
    return sides.truce(before, teamed, ref)


def _claim_vengeance(melee: Melee, leader: str) -> Melee:
    side = melee.fighter(leader).side
    for ref, fighter in melee.fight.fighters.items():
        if fighter.heir and fighter.side == side:
            melee = melee.with_fighter(ref, heir=False)
    return melee.tell("vengeance", leader)


def disband(melee: Melee, ref: str) -> Melee:
    team = melee.fight.team_of(ref)
    if team is None:
        raise Refusal(f"{melee.characters.name(ref)} is not in a team.")
    melee.require_idle(ref)
    if len(team.members) == 1:  # nobody joined, or nobody else is left
        return melee.with_team(team, None)
    return harm.break_up(melee, team.members, team.members[0])


def take_hit(melee: Melee, ref: str, *, volunteer: bool) -> Melee:
    """One member takes the team's loss. A volunteer takes double, and earns the vengeance roll."""
    hit = melee.fight.hit_on(ref)
    if hit is None:
        raise Refusal(f"{melee.characters.name(ref)} is not in a team that has a hit to take.")
    dice = hit.dice * (VOLUNTEER_FACTOR if volunteer else 1)
    melee = melee.but(hits=[each for each in melee.fight.hits if each != hit])
    melee = harm.fall_if_spent(harm.lose(melee.tell("loses", ref, dice), ref, dice), [ref])
    if not volunteer:
        return melee
    survivors = [each for each in hit.members if melee.fighter(each).state == "up"]
    if survivors and (team := melee.fight.team_of(survivors[0])):
        return melee.with_team(team, team.but(vengeance=True)).tell("vengeance", team.members[0])
    for survivor in survivors:
        melee = melee.with_fighter(survivor, heir=True)
    return melee.tell("inherits", ref) if len(survivors) > 1 else melee


def settle_hit(melee: Melee, hit: Hit) -> Melee:
    """When nobody chooses, the one with most dice takes a hit: a helper before the leader."""
    return take_hit(melee, max(reversed(hit.members), key=melee.dice), volunteer=False)


def open_to(melee: Melee, ref: str) -> list[str]:
    """The leaders of the teams on this one's side, unless it has a team."""
    fight = sides.join(melee, ref).fight
    if fight.team_of(ref):
        return []
    leaders = [team.members[0] for team in fight.teams]
    return [each for each in leaders if fight.fighters[each].side == fight.fighters[ref].side]
