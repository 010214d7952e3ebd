"""The rest of a machine's life: mending, making more, damage, giving and scrapping.

`target` is a machine's holder, where that may be someone else. A button passes the price on its
label as `quoted`.
"""

from bot.cards.card import Accent, Card
from bot.cards.markup import command
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions import (
    CopyMachine,
    DamageMachine,
    DuplicateMachine,
    GiveMachine,
    RebuildMachine,
    RepairMachine,
    ScrapMachine,
)
from bot.games.sparks.handlers import finding, machines, specs
from bot.games.sparks.views.wording import ACCENT, house_rules
from rules.refusal import Refusal
from rules.sparks import workshop
from rules.sparks.design import HASTE, Design, duplicate_price, price
from rules.sparks.machine import Blueprint, Machine, damaged
from rules.sparks.sheet import Sheet
from rules.text import NAME_LIMIT, tidy

Hero = Character[Sheet]


def _mender(
    context: Context, character: str | None, machine: str, target: str | None
) -> tuple[Hero, Hero, Machine]:
    """Who does the work, who holds the machine, and the machine."""
    if not character and context.is_gm and not characters.mine(context, Sheet):
        character = finding.in_sight(context, None, target, machine)[0].ref
    elif not character and target and target.startswith("#"):
        holder = characters.by_ref(context, Sheet, target)
        own = holder and (holder.owner == context.user or (holder.is_npc and context.is_gm))
        character = target if own else None
    hero = characters.acting(context, Sheet, character)
    return hero, *finding.in_sight(context, hero, target, machine)


def _whose(hero: Hero, holder: Hero, machine: Machine) -> str:
    return machine.name if holder is hero else f"{holder.name}'s {machine.name}"


def _exactly(machine: Machine, target: Hero) -> dict[str, str | int]:
    """What a request holds, as typed words could mean another machine by the time of its answer."""
    return {"machine": finding.ref(machine), "target": target.ref}


def _mended(title: str, hero: Hero, holder: Hero, machine: Machine) -> Card:
    holder.save(holder.sheet.with_machine(machine))
    buttons = machines.use_buttons(holder, machine)
    return Card(
        title, accent=Accent.SUCCESS, controls=buttons, private=hero.secret or holder.secret
    )


def _check_price(cost: int, quoted: int | None) -> None:
    if quoted not in (None, cost):
        raise Refusal(f"That costs {cost} MP now. {command('machine show')} has a new button.")


def require_new(context: Context, hero: Hero, design: Design) -> None:
    """Nobody pays the full price for what they could duplicate."""
    if original := workshop.known(hero.sheet, design):
        cost = duplicate_price(design, house_rules(context))
        raise Refusal(
            f"{hero.name} has built this already, as {original.name}."
            f" {command('machine duplicate')} makes another for only {cost} MP."
        )


def _new_name(typed: str | None, like: Blueprint, sheet: Sheet) -> str:
    if typed:
        return tidy(typed, "A machine's name", NAME_LIMIT)
    return workshop.free_name(like.name, sheet.machines)


def _verb(verb: str, original: Blueprint, made: Machine) -> str:
    return verb if made.name == original.name else f"{verb} {original.name} as"


@handles(RepairMachine)
def repair(context: Context, action: RepairMachine) -> Card:
    hero, holder, held = _mender(context, action.character, action.machine, action.target)
    repaired, whose = workshop.repaired(held), _whose(hero, holder, held)
    state = f"{machines.status(held).capitalize()} · Stability {held.stability}"
    asking = f"{hero.name} asks to repair {whose}"
    require_approval(context, asking, details=[state], pinned=_exactly(held, holder))
    return _mended(f"{hero.name} repairs {whose}", hero, holder, repaired)


@handles(RebuildMachine)
def rebuild(context: Context, action: RebuildMachine) -> Card:
    hero, holder, held = _mender(context, action.character, action.machine, action.target)
    sheet, rebuilt = workshop.rebuild(hero.sheet, held, house_rules(context))
    cost, whose = hero.sheet.machine_points - sheet.machine_points, _whose(hero, holder, held)
    _check_price(cost, action.quoted)
    if holder is not hero:
        offer, pinned = f"{hero.name} offers to rebuild {whose}", _exactly(held, holder)
        require_approval(context, offer, owner=holder.owner, pinned=pinned | {"quoted": cost})
    hero.save(sheet)
    return _mended(f"{hero.name} rebuilds {whose} for {cost} MP", hero, holder, rebuilt)


@handles(DuplicateMachine)
def duplicate(context: Context, action: DuplicateMachine) -> Card:
    name = action.name
    hero = characters.acting(context, Sheet, action.character)
    sheet = hero.sheet
    original = finding.among([*sheet.machines, *sheet.blueprints], action.machine, hero)
    _check_price(duplicate_price(original.design, house_rules(context)), action.quoted)
    name = _new_name(name, original, sheet)
    sheet, made = workshop.duplicate(sheet, original, name, house_rules(context))
    hero.save(sheet)
    takes = f"It takes {HASTE[made.design.haste][1]} to build"
    return machines.new_machine_card(hero, made, _verb("duplicates", original, made), takes)


@handles(CopyMachine)
def copy(context: Context, action: CopyMachine) -> Card:
    name = action.name
    hero = characters.acting(context, Sheet, action.character)
    _, original = finding.in_sight(context, hero, action.target, action.machine)
    require_new(context, hero, original.design)
    _check_price(price(original.design), action.quoted)
    name = _new_name(name, original, hero.sheet)
    sheet, made = workshop.build(hero.sheet, name, original.design)
    hero.save(sheet)
    return machines.new_machine_card(
        hero, made, _verb("copies", original, made), specs.time_of(made.design)
    )


@handles(DamageMachine)
def damage(context: Context, action: DamageMachine) -> Card:
    hero, held = finding.in_hand(context, action.character, action.machine)
    held = damaged(held, action.amount)
    hero.save(hero.sheet.with_machine(held))
    card = Card(f"{hero.name}'s {held.name} takes {action.amount} damage", accent=Accent.FAILURE)
    if not held.stability:
        card.lines = machines.wear_lines(held)
        card.controls = machines.next_steps(context, hero, held, "Use")
    card.private = hero.secret
    return card


@handles(GiveMachine)
def give(context: Context, action: GiveMachine) -> Card:
    hero, held = finding.in_hand(context, action.character, action.machine)
    taker = characters.target(context, Sheet, action.target)
    if taker is hero:
        raise Refusal(f"{hero.name} holds {held.name} already. Name someone else.")
    payer = held.paid_by or hero.ref
    if not taker.secret:  # that an NPC's hands are full is for the GM to find
        workshop.receive(taker.sheet, held)
    offer = f"{hero.name} offers {held.name} to {taker.name}"
    require_approval(context, offer, owner=taker.owner, pinned=_exactly(held, taker))
    theirs, gift = workshop.receive(taker.sheet, held.but(paid_by=payer * (payer != taker.ref)))
    taker.save(theirs)
    lines = [f"It is called {gift.name} now."] * (gift.name != held.name and not taker.secret)
    lines += _part_with(hero, held)
    usable = gift.state == "working" and not taker.secret
    return Card(
        f"{hero.name} gives {held.name} to {taker.name}",
        lines,
        accent=ACCENT,
        controls=machines.use_buttons(taker, gift) if usable else [],
        private=hero.secret and taker.secret,
    )


@handles(ScrapMachine)
def scrap(context: Context, action: ScrapMachine) -> Card:
    hero, held = finding.in_hand(context, action.character, action.machine)
    lines = _part_with(hero, held)
    if payer := characters.by_ref(context, Sheet, held.paid_by) if held.paid_by else hero:
        payer.save(workshop.salvage(payer.sheet, held, house_rules(context)))
    return Card(f"{hero.name} scraps {held.name}", lines, accent=ACCENT, about=hero)


def _part_with(hero: Hero, machine: Machine) -> list[str]:
    sheet, forgotten = workshop.part_with(hero.sheet, machine)
    hero.save(sheet)
    lines = [f"{hero.name} keeps the design, and can still duplicate it."] * machine.own_design
    if forgotten:
        lines.append(f"The oldest kept design, {forgotten.name}, is dropped to make room.")
    return [] if hero.secret else lines
