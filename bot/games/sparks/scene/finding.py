"""The table as a Spark finds it: who fights and with what, and the machine or target meant."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.play import belongings, groups
from bot.engine.play.scenes import Scene
from bot.games.sparks.scene import codes
from bot.games.sparks.state import ENCOUNTER, Hero
from rules import names
from rules.refusal import Refusal
from rules.sparks.effects import Purpose
from rules.sparks.encounter import Encounter
from rules.sparks.machine import Blueprint, Machine
from rules.sparks.sheet import Sheet
from rules.sparks.tactics import Combatant, Status, Team
from rules.sparks.weapons import FIST, WEAPONS, Weapon, read_weapon
from rules.text import fold, listing, quoted

B = TypeVar("B", bound=Blueprint)
Held = tuple[Hero, Machine]
Fits = Callable[[Sheet], bool] | None


class Target(NamedTuple):
    """A character, or one of their machines."""

    character: Hero
    machine: Machine | None = None

    @staticmethod
    def of(character: Hero, machine: str) -> "Target":
        return Target(character, character.sheet.machine(machine) if machine else None)

    @property
    def name(self) -> str:
        who = self.character.name
        return f"{who}'s {self.character.its(self.machine.name)}" if self.machine else who

    @property
    def plain_name(self) -> str:
        who = self.character.plain_name
        return f"{who}'s {self.machine.name}" if self.machine else who

    @property
    def ref(self) -> str:
        who = self.character.ref
        return f"{codes.ref(self.machine)}@{who}" if self.machine else who


def optional_hero(context: Context, character: str | None, fits: Fits = None) -> Hero | None:
    """The acting Spark, for what also works without one."""
    if character or characters.mine(context, Sheet):
        return characters.acting(context, Sheet, character, fits)
    return None


def able_hero(context: Context, character: str | None, fits: Fits = None) -> Hero:
    hero = characters.acting(context, Sheet, character, fits)
    hero.require_able()
    return hero


def has_design(typed: str | None) -> Fits:
    """A test of whether a sheet has a machine or a design of that name, if one is typed."""

    def fits(sheet: Sheet) -> bool:
        kept = (*sheet.machines, *sheet.blueprints, *sheet.saved)
        return bool(names.matches(typed or "", kept, lambda each: each.name))

    return fits if typed else None


def among(machines: Sequence[B], typed: str, holder: Hero) -> B:
    if exact := [each for each in machines if each.name == typed]:
        return exact[0]
    if codes.is_ref(typed):
        if found := next((each for each in machines if codes.ref(each) == typed), None):
            return found
        raise Refusal(f"{holder.name} no longer holds that machine.")
    if not machines:
        raise Refusal(f"{holder.name} has no machines. {command('machine design')} makes one.")
    return names.find(typed, machines, f"machine of {holder.name}'s", lambda each: each.name)


def in_hand(context: Context, character: str | None, typed: str) -> Held:
    """A machine of the acting character's. If nobody is named, whoever holds it acts."""
    hero = characters.acting(context, Sheet, character or _likely_holder(context, typed))
    return hero, among(hero.sheet.machines, typed, hero)


def _likely_holder(context: Context, typed: str) -> str | None:
    """The caller's Spark with such a machine, the active one first; for a GM, anyone's."""
    own = characters.readable(characters.mine(context, Sheet))
    holders = [
        hero for hero in own if names.matches(typed, hero.sheet.machines, lambda each: each.name)
    ]
    if seated := [hero for hero in holders if hero.table_id == context.here]:
        return max(seated, key=lambda hero: characters.precedence(hero, context.caller)).ref
    if not holders:
        return in_sight(context, None, None, typed)[0].ref if context.is_gm else None
    if characters.has_seat(context, Sheet):
        raise Refusal(
            f"{holders[0].name} holds that machine, and is not seated here. Name them in the"
            " character option to use it at their own table."
        )
    return holders[0].ref if len(holders) == 1 else None


def in_sight(context: Context, hero: Hero | None, holder: str | None, typed: str) -> Held:
    """The named holder's machine; else the hero's own of that name; else any at the table."""
    if holder:
        owner = hero if hero and holder == hero.ref else characters.target(context, Sheet, holder)
        if owner.secret and not context.is_gm:
            raise Refusal(f"{owner.name}'s machines are secret until the GM reveals them.")
        return owner, among(owner.sheet.machines, typed, owner)
    own = [(hero, machine) for machine in hero.sheet.machines] if hero else []
    found = [held for held in own if fold(held[1].name) == fold(typed)]
    if not found:
        every = own + [held for held in at_table(context) if held[0] is not hero]
        found = names.matches(typed, every, lambda held: held[1].name)
        if not found:
            raise names.unknown(typed, [machine.name for _, machine in every], "machine here")
    if len(found) > 1:
        raise _ambiguous(typed, [Target(*held) for held in found])
    return found[0]


def at_table(context: Context) -> list[Held]:
    """The machines that the caller may know of."""
    is_gm = context.is_gm
    holders = [each for each in characters.on_stage(context, Sheet) if is_gm or not each.secret]
    return [(each, m) for each in characters.readable(holders) for m in each.sheet.machines]


def exposed(holder: Hero, *, is_gm: bool = False) -> list[Target]:
    """The machines that can be aimed at. Of a secret NPC's, players know only the Clanks."""
    known = holder.sheet.clanks if holder.secret and not is_gm else holder.sheet.machines
    return [
        Target(holder, machine)
        for machine in known
        if machine.stability and not (machine.concealed or machine.project)
    ]


def exposed_at_table(context: Context) -> list[Target]:
    holders = characters.readable(characters.on_stage(context, Sheet))
    return [each for holder in holders for each in exposed(holder, is_gm=context.is_gm)]


def target(context: Context, typed: str) -> Target:
    """A character; or else a machine, by its name, as "Ottilie's Rifle", or by its ref."""
    machine_ref, at, holder_ref = typed.partition("@")
    if at and codes.is_ref(machine_ref):
        holder = characters.target(context, Sheet, holder_ref)
        for each in exposed(holder, is_gm=context.is_gm):
            if each.ref == typed:
                return each
        raise Refusal("That machine is no longer there to be hit.")
    try:
        return Target(characters.target(context, Sheet, typed))
    except Refusal:
        machines = exposed_at_table(context)
        found = names.matches(
            typed, machines, lambda each: each.machine.name if each.machine else ""
        )
        found = found or names.matches(typed, machines, lambda each: each.plain_name)
        if not found:
            _refuse_if_out_of_reach(context, typed)
            raise
    if len(found) > 1:
        raise _ambiguous(typed, found)
    return found[0]


def _refuse_if_out_of_reach(context: Context, typed: str) -> None:
    for holder, machine in names.matches(typed, at_table(context), lambda held: held[1].name):
        why = "concealed" if machine.concealed else machine.state
        raise Refusal(f"{Target(holder, machine).name} is {why}, and cannot be aimed at.")


def _ambiguous(typed: str, machines: Sequence[Target]) -> Refusal:
    either = listing([each.name for each in machines[:6]], "or")
    return Refusal(f"{quoted(typed)} could be {either}. Say which, and whose.")


EncounterScene = Scene[Encounter]


def fighters(scene: EncounterScene) -> dict[str, Hero]:
    """Everyone in an encounter, by ref, in its order."""
    found = characters.readable(characters.by_refs(scene.context, Sheet, scene.state.refs))
    return {each.ref: each for each in found}


def group_of(scene: EncounterScene, leader: Hero) -> list[Hero]:
    """Return an NPC, and its allies of that name who are yet to act in this round.

    One with Clanks takes its own turn, so that they can follow it.
    """
    state, name = scene.state, groups.group_name(leader.plain_name)
    waiting = set(state.allies(leader.ref)) - set(state.done) - {leader.ref}
    others = [each for ref, each in fighters(scene).items() if ref in waiting]
    return [
        each
        for each in (leader, *others)
        if each.is_npc and not (each.unable or each.sheet.clanks)
        if groups.group_name(each.plain_name) == name
    ]


def own_weapons(hero: Hero) -> list[Weapon]:
    """The fist, and those among their belongings."""
    items = belongings.of(hero)
    return [*(read_weapon(item.name, item.damage) for item in items if item.damage), FIST]


def weapons(hero: Hero) -> list[Weapon]:
    """Their own, and then any ordinary one, which may have been picked up in the story."""
    by_name: dict[str, Weapon] = {}
    for weapon in (*own_weapons(hero), *WEAPONS):
        by_name.setdefault(fold(weapon.name), weapon)
    return list(by_name.values())


def usual_weapon(context: Context, hero: Hero) -> Weapon:
    """The one that is equipped; else the one last used in this encounter; else a fist."""
    if (item := hero.weapon) and item.damage:
        return read_weapon(item.name, item.damage)
    scene = ENCOUNTER.of(context, hero)
    last = scene.state.weapons.get(hero.ref) if scene else None
    return next((weapon for weapon in WEAPONS if weapon.name == last), FIST)


def combatant(context: Context, hero: Hero) -> Combatant:
    arms = [usual_weapon(context, hero), *own_weapons(hero)]
    return Combatant(hero.sheet, arms, hero.armour, hero.modifiers)


def sides(scene: EncounterScene, hero: Hero) -> tuple[Team, Team]:
    """The hero's own side, and the other."""
    sheets = {ref: Status(each.sheet) for ref, each in fighters(scene).items()}
    allies = {ref: sheets.pop(ref) for ref in scene.state.allies(hero.ref) if ref in sheets}
    return allies, sheets


def targets(context: Context, hero: Hero, purpose: Purpose) -> list[Target]:
    """Whom something is likely to be used on: the other side, or one's own."""
    if scene := ENCOUNTER.of(context, hero):
        everyone = fighters(scene)
        allies = [everyone[ref] for ref in scene.state.allies(hero.ref) if ref in everyone]
        foes = [each for each in everyone.values() if each not in allies]
    else:
        present = characters.readable(characters.on_stage(context, Sheet))
        allies = [each for each in present if each.finished and each.is_npc == hero.is_npc]
        foes = [each for each in present if each.finished and each.is_npc != hero.is_npc]
    if purpose != "weapon":
        return [Target(each) for each in dict.fromkeys([hero, *allies])]
    clanks = [Target(foe, clank) for foe in foes for clank in foe.sheet.clanks]
    return [Target(foe) for foe in foes if not foe.unable] + clanks
