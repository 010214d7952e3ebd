"""Machines in play: looking at them and setting them off."""

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.markup import bold, command, small
from bot.cards.words import pool
from bot.engine import characters
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions import (
    CopyMachine,
    DuplicateMachine,
    ListMachines,
    RebuildMachine,
    RepairMachine,
    ShowMachine,
    UseMachine,
)
from bot.games.sparks.handlers import finding, specs
from bot.games.sparks.handlers.rolls import make, optional_hero, roll_card
from bot.games.sparks.views.wording import ACCENT, house_rules
from rules.refusal import Refusal
from rules.sparks import d10
from rules.sparks.design import duplicate_price, price
from rules.sparks.machine import BOTCH_FAILURES, BOTCH_USES, Machine, worn
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.text import clip, count

_LISTED_IN_FULL = 12


def status(machine: Machine) -> str:
    if machine.state != "working":
        return machine.state
    left = machine.uses_left
    return "unlimited uses" if left is None else f"{left}/{machine.design.uses} uses"


def options(sheet: Sheet) -> list[Option]:
    return [
        Option(machine.name, finding.ref(machine), f"{status(machine)} · {machine.design.effect}")
        for machine in sheet.machines
    ]


def new_machine_card(hero: Character[Sheet], machine: Machine, verb: str, takes: str) -> Card:
    design = machine.design
    return Card(
        f"{hero.name} {verb} {machine.name} for {machine.paid} MP",
        [
            design.effect,
            f"{specs.activation_of(design)} · {status(machine)}",
            specs.size_of(design),
            specs.body_of(design),
        ],
        footnote=takes,
        accent=ACCENT,
        controls=use_buttons(hero, machine),
        about=hero,
    )


def use_buttons(hero: Character[Sheet], machine: Machine, label: str = "Use") -> list[Control]:
    """Setting it off, plainly or with all the Daring-Do that would help."""
    sheet, ref = hero.sheet, finding.ref(machine)
    room = min(sheet.spark, machine.design.difficulty - d10.EASIEST) - sheet.lowered
    most = 0 if hero.secret else min(room, sheet.daring_do)
    return [
        Button(label, UseMachine(character=hero.ref, machine=ref), "primary"),
        *(
            Button(
                f"With {steps} Daring-Do", UseMachine(character=hero.ref, machine=ref, daring=steps)
            )
            for steps in sorted({1, most})
            if most > 0
        ),
    ]


def next_steps(
    context: Context, hero: Character[Sheet], machine: Machine, label: str
) -> list[Control]:
    ref = finding.ref(machine)
    if machine.state == "working":
        return use_buttons(hero, machine, label)
    if machine.state == "needs repair":
        return [
            Button(
                "Repair",
                RepairMachine(character=None, machine=ref, target=hero.ref),
                "primary",
                once="m",
            )
        ]
    cost = duplicate_price(machine.design, house_rules(context))
    rebuilding = RebuildMachine(character=None, machine=ref, target=hero.ref, quoted=cost)
    return [Button(f"Rebuild ({cost} MP)", rebuilding, "primary", once="m")]


def wear_lines(machine: Machine) -> list[str]:
    failed = f"{count(machine.failures, 'failure')} in {machine.design.uses} uses"
    if not machine.stability:
        return [f"{bold('Broken')}: it has no Stability left, and must be rebuilt."]
    if machine.state == "broken":
        return [f"{bold('Broken')}: {failed} is over half. It must be rebuilt."]
    if machine.state == "needs repair":
        return [f"{bold('Run dry')}, with {failed}. It needs repair."]
    if machine.doomed:
        return [f"{failed}: it will break when it runs dry, unless it is repaired first."]
    return [small(f"{count(machine.failures, 'failure')} so far")] * bool(machine.failures)


@handles(UseMachine)
def use(context: Context, action: UseMachine) -> Card:
    hero, held = finding.in_hand(context, action.character, action.machine)
    if held.state != "working":
        state = "is broken" if held.state == "broken" else "has run dry"
        cure = command("machine rebuild" if held.state == "broken" else "machine repair")
        raise Refusal(f"{held.name} {state}. {cure} gets it going again.")
    design = held.design
    attempt, rolled = make(
        context, hero, Attempt((("", design.activation),), design.difficulty), action.daring
    )
    held = worn(held, rolled)
    hero.save(hero.sheet.with_machine(held))
    card = roll_card(f"{hero.name} uses {held.name}", attempt, rolled, secret=hero.secret)
    card.lines = [*card.lines, *_outcome_lines(context, held, rolled, secret=hero.secret)]
    card.controls = next_steps(context, hero, held, "Use again")
    if hero.secret:
        [aside] = card.also
        aside.lines = [*aside.lines, f"{held.name}: {status(held)}", *wear_lines(held)]
        aside.controls, card.controls = card.controls, []
    else:
        card.lines = [*card.lines, *wear_lines(held)]
    return card


def _outcome_lines(
    context: Context, machine: Machine, rolled: d10.Roll, *, secret: bool
) -> list[str]:
    if rolled.botched:
        costs = f"A botch costs {BOTCH_USES} uses and counts as {BOTCH_FAILURES} failures."
        wears = machine.uses_left is not None and not secret
        return [costs if wears else "The GM says what goes wrong."]
    effects, rules = machine.design.effects, house_rules(context)
    return [
        f"{effect if len(effects) > 1 and not secret else 'As a weapon'}:"
        f" {bold(f'{effect.damage(rolled.successes, rules)} {effect.wound}')} damage"
        for effect in effects
        if effect.wound and rolled.successes
    ]


@handles(ShowMachine, read_only=True)
def show(context: Context, action: ShowMachine) -> Card:
    target = action.target
    hero = characters.viewed(context, Sheet, action.character) if action.character else None
    if hero:
        target = target or hero.ref
    elif not target:
        hero = optional_hero(context, None)
    holder, held = finding.in_sight(context, hero, target, action.machine)
    design, ref, left = held.design, finding.ref(held), held.uses_left
    lines = [
        *specs.quote_lines(design),
        "",
        f"Uses {'unlimited' if left is None else pool(left, left + held.used)}",
        f"Stability {pool(held.stability, design.stability)}",
        *wear_lines(held),
        small(specs.body_of(design)),
    ]
    controls = next_steps(context, holder, held, "Use")
    if held.state == "working" and (held.used or held.damage):
        controls.append(
            Button(
                "Repair", RepairMachine(character=None, machine=ref, target=holder.ref), once="m"
            )
        )
    cost = duplicate_price(design, house_rules(context))
    more = [
        Button(
            f"Duplicate ({cost} MP)",
            DuplicateMachine(character=holder.ref, machine=ref, quoted=cost),
        )
    ]
    full = price(design)
    copying = Button(
        f"Copy ({full} MP)",
        CopyMachine(character=None, machine=ref, target=holder.ref, quoted=full),
    )
    return Card(
        f"{holder.name}'s {held.name}",
        lines,
        footnote=specs.works(design),
        accent=ACCENT,
        controls=[*controls, [*more * held.own_design, copying]],
        about=holder,
    )


@handles(ListMachines, read_only=True)
def inventory(context: Context, action: ListMachines) -> Card:
    hero = characters.viewed(context, Sheet, action.character)
    sheet = hero.sheet
    lines = []
    for machine in sheet.machines:
        if len(sheet.machines) > _LISTED_IN_FULL:
            lines.append(f"{clip(machine.name, 30)} · {status(machine)}")
        else:
            design = machine.design
            lines.append(f"{bold(machine.name)} · {status(machine)}")
            lines.append(small(f"{clip(design.effect, 80)} · {specs.activation_of(design)}"))
    lines = lines or [f"None yet. {command('machine design')} prices one for nothing."]
    if sheet.blueprints:
        kept = ", ".join(clip(each.name, 20) for each in sheet.blueprints)
        lines.append(small(f"Designs to duplicate: {kept}"))
    return Card(
        f"{hero.name}'s machines",
        lines,
        footnote=f"Machine Pool {sheet.machine_points}/{sheet.machine_pool}",
        accent=ACCENT,
        controls=[
            Select(
                "Look at a machine",
                ShowMachine(character=hero.ref, machine=""),
                "machine",
                options(sheet),
            )
        ],
        about=hero,
    )
