"""Who is in a fight, and against whom."""

import itertools

from rules import names
from rules.refusal import Refusal
from rules.risus.fight import harm
from rules.risus.fight.melee import Melee
from rules.risus.fight.state import Fight, Fighter
from rules.risus.rolls import FREE_DICE
from rules.risus.sheet import Cliche
from rules.text import NAME_LIMIT, tidy

PARTY, OPPOSITION = "The party", "The opposition"


def known(fight: Fight) -> list[str]:
    """The sides in a fight, and then the usual two."""
    taken = [fighter.side for fighter in fight.fighters.values()]
    return list(dict.fromkeys([*taken, PARTY, OPPOSITION]))


def read_side(fight: Fight, typed: str) -> str:
    """A side that is known, or else a new one of that name."""
    if names.matches(typed, known(fight)):
        return names.find(typed, known(fight), "side")
    return tidy(typed, "A side's name", NAME_LIMIT)


def join(melee: Melee, ref: str, side: str = "") -> Melee:
    """Bring a character in, or move one who is in to another side."""
    fight, name = melee.fight, melee.characters.name(ref)
    fighter, best = fight.fighters.get(ref), melee.sheet(ref).best
    if best.dice == 0 and not (fighter and (fighter.free or fighter.state == "down")):
        raise Refusal(f"{name} is defeated, and needs some dice back before fighting again.")
    if fighter is None:
        fighter = Fighter(
            side=side or (OPPOSITION if melee.characters.is_npc(ref) else PARTY),
            cliche=best.name,
            free=melee.free_dice(ref),
        )
        return melee.but(fighters=fight.fighters | {ref: fighter})
    if fighter.state != "up":
        if melee.dice(ref) == 0:
            fate = "is down, and must heal or yield" if fighter.state == "down" else "is defeated"
            raise Refusal(f"{name} {fate}.")
        melee = melee.with_fighter(ref, state="up")  # its dice have been restored since
    if side and side != fighter.side:
        melee.require_idle(ref)
        for member in fight.unit(ref):
            melee = melee.with_fighter(member, side=side)
    return melee


def truce(before: Melee, after: Melee, ref: str) -> Melee:
    """When the last opponents choose to unite, nobody has won, and the fight stays on."""
    if before.fight.contested and not after.fight.contested:
        return after.but(joined=False).tell("truce", ref)
    return after


def change_side(melee: Melee, ref: str, side: str) -> Melee:
    """Join a side. Once somebody has been beaten, those who unite have won."""
    joined = join(melee, ref, side)
    anyone_beaten = len(melee.fight.standing) < len(melee.fight.fighters)
    return joined if anyone_beaten else truce(melee, joined, ref)


def oppose(melee: Melee, attacker: str, target: str) -> Melee:
    """Bring two characters in, on different sides."""
    name, newcomer = melee.characters.name, target not in melee.fight.fighters
    if target in melee.fight.unit(attacker):
        who = "themselves" if target == attacker else f"{name(target)}, who is in the same team"
        raise Refusal(f"{name(attacker)} cannot attack {who}.")
    melee = join(join(melee, attacker), target)
    shared = melee.fighter(attacker).side
    if shared != melee.fighter(target).side:
        return melee
    parting = target if newcomer else attacker
    return join(melee, parting, _new_side(melee.fight))


def _new_side(fight: Fight) -> str:
    numbered = (f"Side {number}" for number in itertools.count(2))
    return next(side for side in numbered if side not in known(fight))


def leave(melee: Melee, ref: str) -> Melee:
    """Withdraw. It is free for one who fights alone; dropping out of a team costs the cliché."""
    fighter = melee.fighter(ref)
    if fighter.state == "out":
        raise Refusal(f"{melee.characters.name(ref)} is out of the fight already.")
    if fighter.state == "up" and len(melee.fight.unit(ref)) == 1:
        return remove(melee, ref)
    return harm.fall(harm.lose(melee, ref, melee.dice(ref)), ref, for_good=True)


def remove(melee: Melee, ref: str) -> Melee:
    """Take a character out at no cost to anyone, as the GM may."""
    melee.fighter(ref)
    leader, *helpers = melee.fight.unit(ref)
    melee = harm.detach(melee, ref)
    if ref == leader and helpers:
        melee = melee.tell("leads", helpers[0])
    return melee.but(fighters={r: each for r, each in melee.fight.fighters.items() if r != ref})


def run_out(melee: Melee, ref: str, cliche: Cliche) -> Melee:
    """A cliché fell to 0 outside an exchange, which is a defeat all the same."""
    if melee.fighter(ref).state != "up":
        return melee
    return harm.fall_if_spent(melee.with_fighter(ref, cliche=cliche.name), [ref])


def grant_free_dice(melee: Melee) -> Melee:
    """Somebody has no fitting cliché, so everybody gets two more dice for this fight."""
    if melee.fight.free_dice:
        raise Refusal("Everyone in this fight has had their two free dice.")
    fighters = melee.fight.fighters
    given = {ref: each.but(free=FREE_DICE) for ref, each in fighters.items() if each.state == "up"}
    return melee.but(fighters=fighters | given, free_dice=True)
