"""Looking at machines, saying what they are for, and deploying or concealing one."""

from bot.cards.card import Card, Form
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.games.sparks.actions.machines import (
    ConcealMachine,
    DeployMachine,
    DescribeMachine,
    ListMachines,
    OpenDescriptionForm,
    SetPurpose,
    ShowMachine,
)
from bot.games.sparks.handlers.building import handled, require_leave_to_arm
from bot.games.sparks.handlers.rolls import make_roll
from bot.games.sparks.scene import codes, finding
from bot.games.sparks.state import Hero
from bot.games.sparks.views import machines as views
from bot.games.sparks.views import maintenance
from rules.refusal import Refusal
from rules.sparks import rolls, workshop
from rules.sparks.design import Design, described
from rules.sparks.machine import Machine, recalled_if_idle
from rules.sparks.sheet import Sheet


@handles(ShowMachine, read_only=True)
def show(context: Context, action: ShowMachine) -> Card:
    hero, holder = None, action.target
    if action.character:
        hero = characters.viewed(context, Sheet, action.character)
        holder = holder or hero.ref
    elif not holder:
        hero = finding.optional_hero(context, None)
    return views.machine_card(context, *finding.in_sight(context, hero, holder, action.machine))


@handles(ListMachines, read_only=True)
def list_machines(context: Context, action: ListMachines) -> Card:
    return views.inventory(characters.viewed(context, Sheet, action.character))


@handles(SetPurpose)
def set_purpose(context: Context, action: SetPurpose) -> Card:
    hero, machine = handled(context, action.character, action.machine)
    design = codes.changed(machine.design, action.change)
    require_leave_to_arm(context, hero, machine, design)
    return _redesigned(hero, machine, design)


@handles(OpenDescriptionForm, read_only=True)
def open_description_form(context: Context, action: OpenDescriptionForm) -> Form:
    return views.description_form(*finding.in_hand(context, action.character, action.machine))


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
    return maintenance.deployed(hero, machine.but(deployed=action.deployed))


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
    return maintenance.concealed(hero, machine, attempt, rolled)


def _redesigned(hero: Hero, machine: Machine, design: Design) -> Card:
    changed = recalled_if_idle(machine.but(design=design))
    hero.save(hero.sheet.with_machine(changed))
    return maintenance.redesigned(hero, changed)
