"""A built machine's life: looking at it, deploying, mending, giving and scrapping it.

`target` is a machine's holder, where that may be someone else.
"""

from bot.cards.card import Card, Form
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.games.sparks.actions.machines import (
    ConcealMachine,
    DamageMachine,
    DeployMachine,
    DescribeMachine,
    GiveMachine,
    ListMachines,
    OpenDescriptionForm,
    RebuildMachine,
    RepairMachine,
    ScrapMachine,
    SetPurpose,
    ShowMachine,
)
from bot.games.sparks.handlers.rolls import make_roll
from bot.games.sparks.handlers.workshop import (
    handled,
    keeps_time,
    require_leave_to_arm,
    require_price,
)
from bot.games.sparks.scene import codes, finding
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import machines, wording
from rules.refusal import Refusal
from rules.sparks import rolls, workshop
from rules.sparks.design import Design, described
from rules.sparks.machine import Machine, damaged, recalled_if_idle
from rules.sparks.sheet import Sheet


@handles(ShowMachine, read_only=True)
def show(context: Context, action: ShowMachine) -> Card:
    hero, holder = None, action.target
    if action.character:
        hero = characters.viewed(context, Sheet, action.character)
        holder = holder or hero.ref
    elif not holder:
        hero = finding.optional_hero(context, None)
    return machines.machine_card(context, *finding.in_sight(context, hero, holder, action.machine))


@handles(ListMachines, read_only=True)
def list_machines(context: Context, action: ListMachines) -> Card:
    return machines.inventory(characters.viewed(context, Sheet, action.character), action.page)


@handles(SetPurpose)
def set_purpose(context: Context, action: SetPurpose) -> Card:
    hero, machine = handled(context, action.character, action.machine)
    design = codes.changed(machine.design, action.change)
    require_leave_to_arm(context, hero, machine, design)
    return _redesigned(hero, machine, design)


@handles(OpenDescriptionForm, read_only=True)
def open_description_form(context: Context, action: OpenDescriptionForm) -> Form:
    return machines.description_form(*finding.in_hand(context, action.character, action.machine))


@handles(DescribeMachine)
def describe(context: Context, action: DescribeMachine) -> Card:
    hero, machine = finding.in_hand(context, action.character, action.machine)
    return _redesigned(hero, machine, described(machine.design, action.descriptions))


@handles(DeployMachine)
def deploy(context: Context, action: DeployMachine) -> Card:
    hero, machine = finding.in_hand(context, action.character, action.machine)
    hero.require_able()
    change = workshop.deploy if action.deployed else workshop.recall
    hero.save(change(hero.sheet, machine))
    return machines.deployed(hero, machine.but(deployed=action.deployed))


@handles(ConcealMachine)
def conceal(context: Context, action: ConcealMachine) -> Card:
    hero, machine = finding.in_hand(context, action.character, action.machine)
    hero.require_able()
    machine.require_built()
    if machine.deployed or machine.concealed:
        raise Refusal(
            f"{machine.name} is {'deployed' if machine.deployed else 'concealed already'}."
        )
    hiding = rolls.concealment(hero.sheet, machine.design)
    attempt, rolled = make_roll(context, hero, hiding)
    if rolled.successes:
        hero.save(hero.sheet.with_machine(machine.but(concealed=True)))
    return machines.concealed(hero, machine, attempt, rolled)


def _redesigned(hero: Hero, machine: Machine, design: Design) -> Card:
    changed = recalled_if_idle(machine.but(design=design))
    hero.save(hero.sheet.with_machine(changed))
    return machines.redesigned(hero, changed)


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
    return machines.damaged(context, hero, struck, action.amount, was_deployed=machine.deployed)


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
    return machines.given(context, (hero, machine), (taker, gift), parting.forgotten)


@handles(ScrapMachine)
def scrap(context: Context, action: ScrapMachine) -> Card:
    hero, machine = handled(context, action.character, action.machine)
    parting = workshop.part_with(hero.sheet, machine)
    hero.save(parting.sheet)
    if payer := characters.by_ref(context, Sheet, machine.paid_by or hero.ref):
        payer.save(workshop.salvage(payer.sheet, machine, house_rules(context)))
    return machines.scrapped(hero, machine, parting.forgotten)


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
