"""What a fighter does when nobody chooses for it. Play and the forecast both ask here."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules.modifiers import NO_MODIFIERS, Modifiers
from rules.sparks import combat, d10, purposes, rolls
from rules.sparks.combat import Attack, Defence
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import Machine
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.weapons import FIST, Weapon


class Status:
    """A sheet with what tactics ask of it worked out once, as a forecast asks very often."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.clanks, self.is_down = sheet, sheet.clanks, sheet.wounds.incapacitated
        self.hurt = sheet.wounds.total / sheet.wounds.boxes


Team = Mapping[str, Status]  # one side of a fight, by ref, in initiative order


class Combatant(NamedTuple):
    """A sheet with its belongings. `modifiers` gives what conditions and items add to a roll."""

    sheet: Sheet
    weapons: Sequence[Weapon] = (FIST,)
    armour: Modifiers = NO_MODIFIERS
    modifiers: Callable[..., Modifiers] = lambda *_roll: NO_MODIFIERS

    def modified(self, attempt: Attempt) -> Attempt:
        return attempt.modified(self.modifiers(*attempt.traits, *attempt.kinds))

    def can_roll(self, attempt: Attempt) -> bool:
        return 1 <= self.modified(attempt).dice <= d10.MOST_DICE


def best_attack(fighter: Combatant, rules: HouseRules) -> tuple[Attack, str] | None:
    """Return the attack that does most harm on average, and the name of any machine it uses."""
    sheet, strength = fighter.sheet, fighter.sheet.rating("Strength")
    arms = [(Attack(combat.weapon_roll(sheet, each), each), "") for each in fighter.weapons] + [
        (Attack(rolls.activation(machine.design), effect), machine.name)
        for machine in sheet.machines
        if machine.state == "working" and not machine.deployed
        for effect in machine.design.effects
        if effect.purpose == "weapon"
    ]
    usable = [
        (Attack(fighter.modified(attempt), each.weapon, strength), machine)
        for each, machine in arms
        if fighter.can_roll(attempt := each.attempt.as_attack())
    ]
    return max(usable, key=lambda u: combat.odds(u[0], Defence(), rules).levels.mean, default=None)


def target(foes: Team, last: str) -> tuple[str, str] | None:
    """Return whom to attack: `last` while they stand, or else the most hurt foe who does.

    Once all are down it is one of their Clanks, and the second value is its name.
    """
    if last in foes and not foes[last].is_down:
        return last, ""
    if standing := {ref: each.hurt for ref, each in foes.items() if not each.is_down}:
        return _most_hurt(standing), ""
    return next(((ref, clank.name) for ref, each in foes.items() for clank in each.clanks), None)


def dodge(fighter: Combatant, earlier: int) -> Attempt | None:
    """Return the dodge, before modifiers, of anyone who is standing and has dice left for one."""
    attempt = combat.dodge_roll(fighter.sheet, earlier)
    return attempt if fighter.can_roll(attempt) and not fighter.sheet.wounds.incapacitated else None


def clank_plan(
    clank: Machine, owner: str, allies: Team, foes: Team, last: str
) -> tuple[int, str, str] | None:
    """Return the index of a Clank's first Effect that has work to do, and then its `target`.

    `last` is whom its owner last attacked. Healing goes to the most hurt ally, and a shield to
    the first who has none, its owner before the others.
    """
    friends = {owner: allies[owner], **allies}
    for at, effect in enumerate(clank.design.effects):
        if effect.purpose == "weapon" and (aimed := target(foes, last)):
            return at, *aimed
        if effect.purpose == "healing":
            patients = friends if effect.heals_others else {owner: allies[owner]}
            if hurt := {
                r: s.hurt for r, s in patients.items() if purposes.can_heal(effect, s.sheet)
            }:
                return at, _most_hurt(hurt), ""
        if effect.purpose == "shield":
            for ref, each in friends.items():
                if not (each.sheet.shield or each.is_down):
                    return at, ref, ""
    return None


def fights_on(sheet: Sheet) -> bool:
    """Whether a character takes turns: they stand, or have a Clank that attacks or heals them."""
    return not sheet.wounds.incapacitated or any(
        effect.purpose == "weapon"
        or (effect.purpose == "healing" and purposes.can_heal(effect, sheet))
        for clank in sheet.clanks
        for effect in clank.design.effects
    )


def _most_hurt(shares_lost: Mapping[str, float]) -> str:
    return max(shares_lost, key=shares_lost.__getitem__)
