"""Lost dice, defeat, and the end of a fight."""

from collections.abc import Sequence

from rules.refusal import Refusal
from rules.risus import blood
from rules.risus.fight.melee import Melee
from rules.risus.fight.state import Fight
from rules.risus.rolls import lose_dice
from rules.risus.sheet import Cliche

DISBANDING_COST = 1


def lose(melee: Melee, ref: str, dice: int) -> Melee:
    """Take dice from the cliché in use, the free dice first. `fall_if_spent` comes next."""
    fighter, sheet = melee.fighter(ref), melee.sheet(ref)
    if free := min(fighter.free, dice):
        melee = melee.with_fighter(ref, free=fighter.free - free).tell("loses free", ref, free)
    if dice > free and (cliche := melee.cliche(ref)):
        melee = melee.with_sheet(ref, lose_dice(sheet, cliche, dice - free))
    return melee


def fall_if_spent(melee: Melee, refs: Sequence[str]) -> Melee:
    for ref in refs:
        if melee.fighter(ref).state == "up" and melee.dice(ref) == 0:
            melee = fall(melee, ref)
    return melee


def fall(melee: Melee, ref: str, *, for_good: bool = False) -> Melee:
    """Defeat a fighter. A team that loses its leader must disband."""
    has_a_way_back = melee.sheet(ref).blood > 0 and melee.cliche(ref) is not None
    if melee.heal_at_zero and has_a_way_back and not for_good and not melee.characters.is_npc(ref):
        melee = melee.with_fighter(ref, state="down").tell("down", ref)
    else:
        melee = melee.with_fighter(ref, state="out").tell("defeated", ref)
    leader, *helpers = melee.fight.unit(ref)
    melee = detach(melee, ref)
    return break_up(melee, helpers, ref) if ref == leader and helpers else melee


def break_up(melee: Melee, members: Sequence[str], leader: str) -> Melee:
    """Disband a team, at a die from each of these members."""
    melee = melee.with_team(melee.fight.team_of(members[0]), None).tell("disbands", leader)
    if exchange := melee.fight.exchange_of(members[0]):
        melee = call_off(melee, exchange.attackers[0])
    for ref in members:
        melee = lose(melee, ref, DISBANDING_COST)
    return fall_if_spent(melee, members)


def call_off(melee: Melee, ref: str) -> Melee:
    """Drop the exchange that this one is in. Nothing was spent on it."""
    exchange = melee.fight.exchange_of(ref)
    others = [each for each in melee.fight.exchanges if each != exchange]
    return melee.but(exchanges=others).tell("called off", exchange.by) if exchange else melee


def detach(melee: Melee, ref: str) -> Melee:
    """Take one out of its team and its round. The round goes on if both sides still have anyone."""

    def without(refs: Sequence[str]) -> list[str]:
        return [each for each in refs if each != ref]

    if team := melee.fight.team_of(ref):
        melee = melee.with_team(team, team.but(members=without(team.members)))
    if old := melee.fight.exchange_of(ref):
        new = old.but(attackers=without(old.attackers), defenders=without(old.defenders))
        if new.attackers and new.defenders:
            melee = melee.but(exchanges=[new if e == old else e for e in melee.fight.exchanges])
        else:
            melee = call_off(melee, ref)
    hits = [hit.but(members=without(hit.members)) for hit in melee.fight.hits]
    return melee.but(hits=[hit for hit in hits if hit.members])


def can_heal(fight: Fight | None, ref: str, cliche: Cliche) -> bool:
    """The cliché of one who is defeated stays at 0 until that fight is over."""
    fighter = fight.fighters.get(ref) if fight and not fight.over else None
    return cliche.dice > 0 or fighter is None or fighter.state != "out"


def heal(melee: Melee, ref: str, cliche: Cliche) -> Melee:
    healed = blood.heal(melee.sheet(ref), cliche)
    if not can_heal(melee.fight, ref, cliche):
        raise Refusal(f"{cliche.name} fell to 0, so blood cannot heal it until the fight is over.")
    melee = melee.with_sheet(ref, healed)
    fighter = melee.fight.fighters.get(ref)
    if fighter and fighter.state == "down" and melee.dice(ref):
        return melee.with_fighter(ref, state="up").tell("rescued", ref)
    return melee


def settle(melee: Melee) -> Melee:
    """End the fight if no more than one side is left in it."""
    fight = melee.fight
    if fight.contested:
        return melee if fight.joined else melee.but(joined=True)
    return end(melee) if fight.joined and not fight.hits else melee


def end(melee: Melee) -> Melee:
    return melee.but(over=True, exchanges=(), hits=(), teams=())
