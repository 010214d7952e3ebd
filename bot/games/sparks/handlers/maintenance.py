"""The rest of a machine's life: mending, damage, giving and scrapping.

`target` is a machine's holder, where that may be someone else.
"""

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.games.sparks.actions.machines import (
    DamageMachine,
    GiveMachine,
    RebuildMachine,
    RepairMachine,
    ScrapMachine,
)
from bot.games.sparks.handlers.building import handled, keeps_time, require_price
from bot.games.sparks.scene import codes, finding
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import machines, wording
from bot.games.sparks.views import maintenance as views
from rules.refusal import Refusal
from rules.sparks import workshop
from rules.sparks.machine import Machine, damaged
from rules.sparks.sheet import Sheet


@handles(RepairMachine)
def repair(context: Context, action: RepairMachine) -> Card:
    hero, holder, machine = _mending(context, action.character, action.machine, action.target)
    repaired, whose = workshop.repaired(machine), _whose(hero, holder, machine)
    state = f"{wording.status(holder.sheet, machine).capitalize()} · Stability {machine.stability}"
    asking = f"{hero.name} asks to repair {whose}"
    require_approval(context, asking, details=[state], pinned=_exactly(machine, holder))
    holder.save(holder.sheet.with_machine(repaired))
    return machines.mended(context, f"{hero.name} repairs {whose}", hero, holder, repaired)


@handles(RebuildMachine)
def rebuild(context: Context, action: RebuildMachine) -> Card:
    hero, holder, machine = _mending(context, action.character, action.machine, action.target)
    sheet, rebuilt = workshop.rebuild(hero.sheet, machine, house_rules(context))
    cost, whose = hero.sheet.machine_points - sheet.machine_points, _whose(hero, holder, machine)
    require_price(cost, action.quoted)
    if holder is not hero:
        offer, pinned = f"{hero.name} offers to rebuild {whose}", _exactly(machine, holder)
        require_approval(context, offer, owner=holder.owner, pinned=pinned | {"quoted": cost})
    hero.save(sheet)
    if keeps_time(context):
        rebuilt = workshop.rebuilding(holder.sheet, rebuilt)
    holder.save(holder.sheet.with_machine(rebuilt))
    title = f"{hero.name} rebuilds {whose} for {cost} MP"
    return machines.mended(context, title, hero, holder, rebuilt)


@handles(DamageMachine)
def damage(context: Context, action: DamageMachine) -> Card:
    hero, machine = finding.in_hand(context, action.character, action.machine)
    struck = damaged(machine, action.amount)
    hero.save(hero.sheet.with_machine(struck))
    return views.damaged(context, hero, struck, action.amount, was_deployed=machine.deployed)


@handles(GiveMachine)
def give(context: Context, action: GiveMachine) -> Card:
    hero, machine = handled(context, action.character, action.machine)
    taker = characters.target(context, Sheet, action.target)
    if taker is hero:
        raise Refusal(f"{hero.name} holds {machine.name} already. Name someone else.")
    machine.require_built()
    if not taker.secret:  # that an NPC's hands are full is for the GM to find
        workshop.receive(taker.sheet, machine, giver=hero.ref, taker=taker.ref)
    offer = f"{hero.name} offers {machine.name} to {taker.name}"
    require_approval(context, offer, owner=taker.owner, pinned=_exactly(machine, taker))
    theirs, gift = workshop.receive(taker.sheet, machine, giver=hero.ref, taker=taker.ref)
    parting = workshop.part_with(hero.sheet, machine)
    taker.save(theirs)
    hero.save(parting.sheet)
    return views.given(context, (hero, machine), (taker, gift), parting.forgotten)


@handles(ScrapMachine)
def scrap(context: Context, action: ScrapMachine) -> Card:
    hero, machine = handled(context, action.character, action.machine)
    parting = workshop.part_with(hero.sheet, machine)
    hero.save(parting.sheet)
    if payer := characters.by_ref(context, Sheet, machine.paid_by or hero.ref):
        payer.save(workshop.salvage(payer.sheet, machine, house_rules(context)))
    return views.scrapped(hero, machine, parting.forgotten)


def _mending(
    context: Context, character: str | None, machine: str, target: str | None
) -> tuple[Hero, Hero, Machine]:
    """Who does the work, who holds the machine, and the machine."""
    if not character and context.is_gm and not characters.mine(context, Sheet):
        character = finding.in_sight(context, None, target, machine)[0].ref
    elif not character and target and target.startswith("#"):
        holder = characters.by_ref(context, Sheet, target)
        is_own = holder and (holder.owner == context.user or (holder.is_npc and context.is_gm))
        character = target if is_own else None
    hero = finding.able_hero(context, character)
    return hero, *finding.in_sight(context, hero, target, machine)


def _whose(hero: Hero, holder: Hero, machine: Machine) -> str:
    return machine.name if holder is hero else f"{holder.name}'s {holder.its(machine.name)}"


def _exactly(machine: Machine, target: Hero) -> dict[str, str | int]:
    """What a request holds, as typed words could mean another machine by the time of its answer."""
    return {"machine": codes.ref(machine), "target": target.ref}
