"""Lost dice, defeat, and the end of a fight."""

from collections.abc import Sequence

from rules.refusal import Refusal
from rules.risus import blood
from rules.risus.fight.combat import Combat
from rules.risus.fight.state import Fight
from rules.risus.rolls import lose_dice
from rules.risus.sheet import Cliche

DISBANDING_COST = 1


def lose(combat: Combat, ref: str, dice: int) -> Combat:
    """Take dice from a fighter, free dice first. Call `fall_if_spent` afterwards to defeat it."""
    fighter, sheet = combat.fighter(ref), combat.sheet(ref)
    if free := min(fighter.free, dice):
        combat = combat.with_fighter(ref, free=fighter.free - free).tell("loses free", ref, free)
    if dice > free and (cliche := combat.cliche(ref)):
        combat = combat.with_sheet(ref, lose_dice(sheet, cliche, dice - free))
    return combat


def fall_if_spent(combat: Combat, refs: Sequence[str]) -> Combat:
    for ref in refs:
        if combat.fighter(ref).state == "up" and combat.dice(ref) == 0:
            combat = fall(combat, ref)
    return combat


def fall(combat: Combat, ref: str, *, for_good: bool = False) -> Combat:
    """Defeat a fighter, or leave it down if blood may yet rescue it. A leader's team disbands."""
    has_a_way_back = combat.sheet(ref).blood > 0 and combat.cliche(ref) is not None
    if (
        combat.heal_at_zero
        and has_a_way_back
        and not for_good
        and not combat.characters.is_npc(ref)
    ):
        combat = combat.with_fighter(ref, state="down").tell("down", ref)
    else:
        combat = combat.with_fighter(ref, state="out").tell("defeated", ref)
    leader, *helpers = combat.fight.unit(ref)
    combat = detach(combat, ref)
    return break_up(combat, helpers, ref) if ref == leader and helpers else combat


def break_up(combat: Combat, members: Sequence[str], leader: str) -> Combat:
    """Disband a team. Each of `members` loses a die."""
    combat = combat.with_team(combat.fight.team_of(members[0]), None).tell("disbands", leader)
    if exchange := combat.fight.exchange_of(members[0]):
        combat = call_off(combat, exchange.attackers[0])
    for ref in members:
        combat = lose(combat, ref, DISBANDING_COST)
    return fall_if_spent(combat, members)


def call_off(combat: Combat, ref: str) -> Combat:
    """Cancel the unanswered attack that `ref` is part of, if any. It costs nothing."""
    exchange = combat.fight.exchange_of(ref)
    others = [each for each in combat.fight.exchanges if each != exchange]
    return combat.but(exchanges=others).tell("called off", exchange.by) if exchange else combat


def detach(combat: Combat, ref: str) -> Combat:
    """Take `ref` out of its team and any unanswered attack, which ends if a side is empty."""

    def without(refs: Sequence[str]) -> list[str]:
        return [each for each in refs if each != ref]

    if team := combat.fight.team_of(ref):
        combat = combat.with_team(team, team.but(members=without(team.members)))
    if old := combat.fight.exchange_of(ref):
        new = old.but(attackers=without(old.attackers), defenders=without(old.defenders))
        if new.attackers and new.defenders:
            combat = combat.but(exchanges=[new if e == old else e for e in combat.fight.exchanges])
        else:
            combat = call_off(combat, ref)
    hits = [hit.but(members=without(hit.members)) for hit in combat.fight.hits]
    return combat.but(hits=[hit for hit in hits if hit.members])


def can_heal(fight: Fight | None, ref: str, cliche: Cliche) -> bool:
    """Whether blood may heal a cliché. A defeated fighter's stays at 0 until the fight ends."""
    fighter = fight.fighters.get(ref) if fight and not fight.over else None
    return cliche.dice > 0 or fighter is None or fighter.state != "out"


def heal(combat: Combat, ref: str, cliche: Cliche) -> Combat:
    healed = blood.heal(combat.sheet(ref), cliche)
    if not can_heal(combat.fight, ref, cliche):
        raise Refusal(f"{cliche.name} fell to 0, so blood cannot heal it until the fight is over.")
    combat = combat.with_sheet(ref, healed)
    fighter = combat.fight.fighters.get(ref)
    if fighter and fighter.state == "down" and combat.dice(ref):
        return combat.with_fighter(ref, state="up").tell("rescued", ref)
    return combat


def settle(combat: Combat) -> Combat:
    """End the fight if no more than one side is left in it."""
    fight = combat.fight
    if fight.contested:
        return combat if fight.joined else combat.but(joined=True)
    return end(combat) if fight.joined and not fight.hits else combat


def end(combat: Combat) -> Combat:
    return combat.but(over=True, exchanges=(), hits=(), teams=())
