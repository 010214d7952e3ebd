"""Teams: a leader, helpers whose sixes count, and one member to take each hit."""

from rules.refusal import Refusal
from rules.risus import rolls
from rules.risus.fight import harm, sides
from rules.risus.fight.combat import Combat
from rules.risus.fight.state import Hit, Team
from rules.risus.rolls import Move

VOLUNTEER_FACTOR = 2


def team_up(
    combat: Combat, ref: str, move: Move, ally: str | None, *, lead: bool = False
) -> Combat:
    """Join an ally's team, open one, or change cliché in one. With `lead`, `ref` wins a tie."""
    before, name, own = combat, combat.characters.name, combat.fight.team_of(ref)
    if ally:
        combat = sides.join(combat, ally)
        combat.require_idle(ally)
    team = (combat.fight.team_of(ally) or Team(members=(ally,))) if ally else own
    if own and own != team:
        if len(own.members) > 1:
            raise Refusal(f"{name(ref)} is in another team, which must disband first.")
        combat = combat.with_team(own, None)
    combat = sides.join(combat, ref, combat.fighter(ally).side if ally else "")
    combat.require_idle(ref)
    rolls.gather(combat.sheet(ref), move, combat.fighter(ref).free)
    combat = combat.with_fighter(ref, cliche=move.cliche, inappropriate=move.inappropriate)
    others = [member for member in team.members if member != ref] if team else []
    wins_a_tie = lead or (team and team.members[0] == ref)
    members = [ref, *others] if wins_a_tie else [*others, ref]
    members.sort(key=combat.dice, reverse=True)
    vengeance = any(each and each.vengeance for each in (team, own))
    if len(members) > 1 and any(combat.fighter(member).heir for member in members):
        combat, vengeance = _claim_vengeance(combat, members[0]), True
    teamed = combat.with_team(team, Team(members=tuple(members), vengeance=vengeance))
    return sides.truce(before, teamed, ref)


def _claim_vengeance(combat: Combat, leader: str) -> Combat:
    side = combat.fighter(leader).side
    for ref, fighter in combat.fight.fighters.items():
        if fighter.heir and fighter.side == side:
            combat = combat.with_fighter(ref, heir=False)
    return combat.tell("vengeance", leader)


def disband(combat: Combat, ref: str) -> Combat:
    team = combat.fight.team_of(ref)
    if team is None:
        raise Refusal(f"{combat.characters.name(ref)} is not in a team.")
    combat.require_idle(ref)
    if len(team.members) == 1:  # nobody joined, or nobody else is left
        return combat.with_team(team, None)
    return harm.break_up(combat, team.members, team.members[0])


def take_hit(combat: Combat, ref: str, *, volunteer: bool) -> Combat:
    """One member takes the team's loss. A volunteer takes double, and earns the vengeance roll."""
    hit = combat.fight.hit_on(ref)
    if hit is None:
        raise Refusal(f"{combat.characters.name(ref)} is not in a team that has a hit to take.")
    dice = hit.dice * (VOLUNTEER_FACTOR if volunteer else 1)
    combat = combat.but(hits=[each for each in combat.fight.hits if each != hit])
    combat = harm.fall_if_spent(harm.lose(combat.tell("loses", ref, dice), ref, dice), [ref])
    if not volunteer:
        return combat
    survivors = [each for each in hit.members if combat.fighter(each).state == "up"]
    if survivors and (team := combat.fight.team_of(survivors[0])):
        return combat.with_team(team, team.but(vengeance=True)).tell("vengeance", team.members[0])
    for survivor in survivors:
        combat = combat.with_fighter(survivor, heir=True)
    return combat.tell("inherits", ref) if len(survivors) > 1 else combat


def settle_hit(combat: Combat, hit: Hit) -> Combat:
    """Give a team's loss to the member with most dice. On a tie, the leader is spared."""
    return take_hit(combat, max(reversed(hit.members), key=combat.dice), volunteer=False)


def open_to(combat: Combat, ref: str) -> list[str]:
    """Return the leaders of the teams that `ref` could join: none, if it is in one already."""
    fight = sides.join(combat, ref).fight
    if fight.team_of(ref):
        return []
    leaders = [team.members[0] for team in fight.teams]
    return [each for each in leaders if fight.fighters[each].side == fight.fighters[ref].side]
