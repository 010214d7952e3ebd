"""Who is in a fight, and against whom."""

import itertools

from rules import names
from rules.refusal import Refusal
from rules.risus.fight import harm
from rules.risus.fight.combat import Combat
from rules.risus.fight.state import Fight, Fighter
from rules.risus.rolls import FREE_DICE
from rules.risus.sheet import Cliche
from rules.text import NAME_LIMIT, tidy

PARTY, OPPOSITION = "The party", "The opposition"


def known(fight: Fight) -> list[str]:
    """Return the names of the sides in use, followed by the two default names."""
    taken = [fighter.side for fighter in fight.fighters.values()]
    return list(dict.fromkeys([*taken, PARTY, OPPOSITION]))


def read_side(fight: Fight, typed: str) -> str:
    """Return the known side that matches what was typed, or else the text as a new side."""
    if names.matches(typed, known(fight)):
        return names.find(typed, known(fight), "side")
    return tidy(typed, "A side's name", NAME_LIMIT)


def join(combat: Combat, ref: str, side: str = "") -> Combat:
    """Bring a character in, or move one who is in to another side."""
    fight, name = combat.fight, combat.characters.name(ref)
    fighter, best = fight.fighters.get(ref), combat.sheet(ref).best
    if best.dice == 0 and not (fighter and (fighter.free or fighter.state == "down")):
        raise Refusal(f"{name} is defeated, and needs some dice back before fighting again.")
    if fighter is None:
        fighter = Fighter(
            side=side or (OPPOSITION if combat.characters.is_npc(ref) else PARTY),
            cliche=best.name,
            free=combat.free_dice(ref),
        )
        return combat.but(fighters=fight.fighters | {ref: fighter})
    if fighter.state != "up":
        if combat.dice(ref) == 0:
            fate = "is down, and must heal or yield" if fighter.state == "down" else "is defeated"
            raise Refusal(f"{name} {fate}.")
        combat = combat.with_fighter(ref, state="up")  # its dice have been restored since
    if side and side != fighter.side:
        combat.require_idle(ref)
        for member in fight.unit(ref):
            combat = combat.with_fighter(member, side=side)
    return combat


def truce(before: Combat, after: Combat, ref: str) -> Combat:
    """When the last opponents choose to unite, nobody has won, and the fight stays on."""
    if before.fight.contested and not after.fight.contested:
        return after.but(joined=False).tell("truce", ref)
    return after


def change_side(combat: Combat, ref: str, side: str) -> Combat:
    """Join a side. If no opponents remain, it is a truce, unless someone has been defeated."""
    joined = join(combat, ref, side)
    anyone_beaten = len(combat.fight.standing) < len(combat.fight.fighters)
    return joined if anyone_beaten else truce(combat, joined, ref)


def oppose(combat: Combat, attacker: str, target: str) -> Combat:
    """Bring two characters in, on different sides."""
    name, newcomer = combat.characters.name, target not in combat.fight.fighters
    if target in combat.fight.unit(attacker):
        who = "themselves" if target == attacker else f"{name(target)}, who is in the same team"
        raise Refusal(f"{name(attacker)} cannot attack {who}.")
    combat = join(join(combat, attacker), target)
    shared = combat.fighter(attacker).side
    if shared != combat.fighter(target).side:
        return combat
    parting = target if newcomer else attacker
    return join(combat, parting, _new_side(combat.fight))


def new_feud(combat: Combat, first: str, second: str) -> tuple[str, str] | None:
    """Return the pair, if both are players' characters who have yet to agree to fight."""
    feud = (min(first, second), max(first, second))
    return None if feud in combat.fight.feuds or any(map(combat.characters.is_npc, feud)) else feud


def _new_side(fight: Fight) -> str:
    numbered = (f"Side {number}" for number in itertools.count(2))
    return next(side for side in numbered if side not in known(fight))


def leave(combat: Combat, ref: str) -> Combat:
    """Withdraw. It is free for one who fights alone; dropping out of a team costs the cliché."""
    fighter = combat.fighter(ref)
    if fighter.state == "out":
        raise Refusal(f"{combat.characters.name(ref)} is out of the fight already.")
    if fighter.state == "up" and len(combat.fight.unit(ref)) == 1:
        return remove(combat, ref)
    return harm.fall(harm.lose(combat, ref, combat.dice(ref)), ref, for_good=True)


def remove(combat: Combat, ref: str) -> Combat:
    """Take a character out at no cost to anyone, as the GM may."""
    combat.fighter(ref)
    leader, *helpers = combat.fight.unit(ref)
    combat = harm.detach(combat, ref)
    if ref == leader and helpers:
        combat = combat.tell("leads", helpers[0])
    return combat.but(fighters={r: each for r, each in combat.fight.fighters.items() if r != ref})


def run_out(combat: Combat, ref: str, cliche: Cliche) -> Combat:
    """Defeat a fighter whose cliché fell to 0 outside a round, unless it has free dice left."""
    if combat.fighter(ref).state != "up":
        return combat
    return harm.fall_if_spent(combat.with_fighter(ref, cliche=cliche.name), [ref])


def grant_free_dice(combat: Combat) -> Combat:
    """Somebody has no fitting cliché, so everybody gets two more dice for this fight."""
    if combat.fight.free_dice:
        raise Refusal("Everyone in this fight has had their two free dice.")
    fighters = combat.fight.fighters
    given = {ref: each.but(free=FREE_DICE) for ref, each in fighters.items() if each.state == "up"}
    return combat.but(fighters=fighters | given, free_dice=True)
