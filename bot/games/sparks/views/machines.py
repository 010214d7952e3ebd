"""Machines on cards: one in full, a Spark's list, what can be done next, and what became of one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import pages
from bot.cards.card import Accent, Button, Card, Control, Form, Option, Select
from bot.cards.faces import Pip, pool
from bot.cards.markup import bold, command, italic, secret, small
from bot.cards.words import dotted
from bot.engine.cast import permissions
from bot.engine.core.context import Context
from bot.games.sparks.actions.combat import Aim
from bot.games.sparks.actions.machines import (
    ConcealMachine,
    CopyMachine,
    DeployMachine,
    DescribeMachine,
    DesignMachine,
    DuplicateMachine,
    FinishProject,
    ListMachines,
    OpenDescriptionForm,
    OpenDesign,
    OpenSavedDesign,
    RebuildMachine,
    RepairMachine,
    SetPurpose,
    ShowMachine,
    UseMachine,
)
from bot.games.sparks.scene import codes
from bot.games.sparks.scene.finding import Held
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import specs
from bot.games.sparks.views.rolls import roll_card
from bot.games.sparks.views.wording import ACCENT, duration, status
from bot.games.sparks.views.workshop import descriptions_field
from rules.sparks import d10, daring, workshop
from rules.sparks.design import duplicate_price, price
from rules.sparks.machine import Blueprint, Machine
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.text import clip, count

_LISTED_IN_FULL = 6
_ON_A_PAGE = 14


def options(sheet: Sheet, machines: Sequence[Machine]) -> list[Option]:
    return [
        Option(each.name, codes.ref(each), f"{status(sheet, each)} · {each.design.effect}")
        for each in machines
    ]


def workshop_button(hero: Hero) -> Button:
    effect = "Forces 3" if hero.sheet.spark > 1 else "Forces 2"
    return Button("Workshop", DesignMachine(character=hero.ref, effect=effect))


def made(context: Context, hero: Hero, machine: Machine, verb: str, cost: int) -> Card:
    """`verb` is such as "builds", or "copies Rifle as"."""
    design = machine.design
    lines = [
        *map(specs.effect_of, design.effects),
        f"{specs.activation_of(design)} · {specs.uses_of(design)}",
        specs.size_of(design),
        specs.body_of(design),
    ]
    return Card(
        f"{hero.name} {verb} {machine.name} for {cost} MP",
        lines + wear_lines(hero.sheet, machine),
        accent=ACCENT,
        controls=[*next_steps(context, hero, machine), *deploy_button(hero, machine)],
        about=hero,
    )


def mended(context: Context, title: str, mender: Hero, holder: Hero, machine: Machine) -> Card:
    return Card(
        title,
        wear_lines(holder.sheet, machine),
        accent=Accent.SUCCESS,
        controls=[*next_steps(context, holder, machine), *deploy_button(holder, machine)],
        about=mender if mender.secret else holder,
    )


def next_steps(
    context: Context, hero: Hero, machine: Machine, last: UseMachine | None = None
) -> list[Button]:
    """`last` is a use that was just made, which can be made again."""
    ref = codes.ref(machine)
    if machine.state == "working":
        buttons = _use_buttons(hero, machine, last)
    elif machine.state == "being built":
        finish = FinishProject(character=hero.ref, machine=ref)
        buttons = [Button("GM: finish it now", finish, once="m")]
    elif machine.state == "needs repair":
        buttons = [_repair_button(hero, machine)]
    else:
        cost = duplicate_price(machine.design, house_rules(context))
        rebuild = RebuildMachine(character=None, machine=ref, target=hero.ref, quoted=cost)
        buttons = [Button(f"Rebuild ({cost} MP)", rebuild, "primary", once="m")]
    return [replace(button, about=hero) for button in buttons]


def deploy_button(hero: Hero, machine: Machine, once: str = "c") -> list[Button]:
    if not (machine.can_act or machine.deployed):
        return []
    action = DeployMachine(
        character=hero.ref, machine=codes.ref(machine), deployed=not machine.deployed
    )
    return [Button("Recall" if machine.deployed else "Deploy as a Clank", action, once=once)]


def wear_lines(sheet: Sheet, machine: Machine) -> list[str]:
    failed = f"{count(machine.failures, 'failure')} in {machine.design.uses} uses"
    if project := machine.project:
        left = duration(project.minutes - project.done)
        return [f"{bold('Being built')}: {status(sheet, machine)} · {left} of work to go"]
    if not machine.stability:
        return [f"{bold('Broken')}: it has no Stability left, and must be rebuilt."]
    if machine.state == "broken":
        return [f"{bold('Broken')}: {failed} is over half. It must be rebuilt."]
    if machine.state == "needs repair":
        return [f"{bold('Run dry')}, with {failed}. It needs repair."]
    if machine.doomed:
        return [f"{failed}: it will break when it runs dry, unless it is repaired first."]
    so_far = f"{machine.name} has had {count(machine.failures, 'failure')} so far"
    return [small(so_far)] if machine.failures else []


def machine_card(context: Context, holder: Hero, machine: Machine) -> Card:
    design, left = machine.design, machine.uses_left
    lines = [
        *specs.quote_lines(design),
        "",
        f"Uses {'unlimited' if left is None else pool(left, left + machine.used, Pip.GEAR)}",
        f"Stability {pool(machine.stability, design.stability, Pip.SHIELD)}",
        *wear_lines(holder.sheet, machine),
    ]
    if machine.deployed:
        lines.append(f"{bold('Deployed')}: in an encounter it acts after {holder.name}.")
    if machine.concealed:
        lines.append(f"{bold('Concealed')}: it cannot be aimed at until it is used.")
    return Card(
        f"{holder.name}'s {machine.name}",
        [*lines, small(f"Difficulty {specs.bulk_of(design)}")],
        footnote=specs.works(design),
        accent=ACCENT,
        controls=_machine_controls(context, holder, machine),
        about=holder,
        shows=ShowMachine(character=None, machine=codes.ref(machine), target=holder.ref),
    )


def description_form(hero: Hero, machine: Machine) -> Form:
    action = DescribeMachine(character=hero.ref, machine=codes.ref(machine))
    return Form(machine.name, action, [descriptions_field(machine.design)])


def inventory(hero: Hero, number: int) -> Card:
    sheet, lines = hero.sheet, []
    page = pages.even_page(number, sheet.machines, most=_ON_A_PAGE)
    listed = sheet.machines[page.cut]
    turning = page.buttons(lambda to: ListMachines(character=hero.ref, page=to))
    for machine in listed:
        design, state = machine.design, status(sheet, machine)
        if len(listed) > _LISTED_IN_FULL:
            lines.append(f"{clip(machine.name, 30)} · {state}")
        else:
            effects = clip("; ".join(map(specs.effect_of, design.effects)), 80)
            lines.append(f"{bold(machine.name)} · {state}")
            lines.append(small(f"{effects} · {specs.activation_of(design)}"))
    lines = lines or [f"None yet. {command('machine design')} prices one for nothing."]
    looking = ShowMachine(character=hero.ref, machine="")
    opening = OpenSavedDesign(character=hero.ref, design="")
    designs = [
        *(_design_option(each, "saved, not yet built") for each in sheet.saved),
        *(_design_option(each, "to duplicate") for each in sheet.blueprints),
    ]
    return Card(
        f"{hero.name}'s machines",
        lines,
        footnote=dotted(
            [page.footnote, f"Machine Pool {sheet.machine_points}/{sheet.machine_pool}"]
        ),
        accent=ACCENT,
        controls=[
            Select("Look at a machine", looking, "machine", options(sheet, listed)),
            Select(
                "Open a design", opening, "design", list({d.value: d for d in designs}.values())
            ),
            turning if sheet.is_foe else [*turning, workshop_button(hero)],
        ],
        replace=number > 0,
        about=hero,
    )


def _design_option(kept: Blueprint, what: str) -> Option:
    return Option(kept.name, codes.ref(kept), f"{what} · {kept.design.effect}")


def _use_buttons(hero: Hero, machine: Machine, last: UseMachine | None) -> list[Button]:
    """Setting it off, plainly or with all the Daring-Do that would help, or on someone else."""
    use = last or UseMachine(character=hero.ref, machine=codes.ref(machine))
    at = int(use.effect or 1) - 1
    most = 0 if hero.secret else daring.most_lowering(hero.sheet, machine.design.difficulty)
    buttons = [Button("Use again" if last else "Use", use, "primary")]
    if most:
        steps = sorted({1, most})
        buttons += [Button(f"With {n} Daring-Do", replace(use, daring=n)) for n in steps]
    aim = Aim(character=hero.ref, using=codes.using_machine(machine, at))
    return [*buttons, Button("Another target", aim)] if use.target else buttons


def _repair_button(holder: Hero, machine: Machine) -> Button:
    repair = RepairMachine(character=None, machine=codes.ref(machine), target=holder.ref)
    return Button("Repair", repair, "plain" if machine.state == "working" else "primary", once="m")


def _machine_controls(
    context: Context, holder: Hero, machine: Machine
) -> list[Control | Sequence[Button]]:
    """For whoever asked to see it: its holder's controls, or a visitor's."""
    design, ref, works = machine.design, codes.ref(machine), machine.state == "working"
    may_play = permissions.may_play(context, holder)
    first = next_steps(context, holder, machine) if may_play or not works else []
    more = [_repair_button(holder, machine)] if works and (machine.used or machine.damage) else []
    is_known = workshop.known(holder.sheet, design)
    is_own = holder.owner == context.user or (holder.is_npc and may_play)
    if not (is_own and is_known):
        cost = price(design)
        copy = CopyMachine(character=None, machine=ref, target=holder.ref, quoted=cost)
        more.append(Button(f"Copy ({cost} MP)", copy))
    if not may_play:
        return [first, more]
    more += deploy_button(holder, machine, once="")  # this card is drawn again
    if design.to_conceal and not (machine.concealed or machine.deployed or machine.project):
        more.append(Button("Conceal", ConcealMachine(character=holder.ref, machine=ref)))
    if is_known:
        cost = duplicate_price(design, house_rules(context))
        duplicate = DuplicateMachine(character=holder.ref, machine=ref, quoted=cost)
        more.append(Button(f"Duplicate ({cost} MP)", duplicate))
    if works and not holder.sheet.is_foe:
        improve = OpenDesign(character=holder.ref, code=codes.encode(design), name=machine.name)
        first.append(Button("Improve", improve))
    more.append(Button("Describe", OpenDescriptionForm(character=holder.ref, machine=ref)))
    purpose = SetPurpose(character=holder.ref, machine=ref, change="")
    purposes = specs.purpose_options(design)
    return [first, more, Select("Change its purpose, for nothing", purpose, "change", purposes)]


def redesigned(hero: Hero, machine: Machine) -> Card:
    lines = []
    for effect in machine.design.effects:
        lines.append(f"{specs.effect_of(effect)}: {specs.purpose_of(effect)}")
        if effect.description:
            lines.append(italic(effect.description))
    return Card(f"{hero.name} adjusts {machine.name}", lines, accent=ACCENT, about=hero)


def deployed(hero: Hero, machine: Machine) -> Card:
    """A Clank is there for all to see, whoever its Spark is."""
    if not machine.deployed:
        return Card(f"{hero.name} recalls {machine.name}", accent=ACCENT)
    return Card(
        f"{hero.name} deploys {machine.name} as a Clank",
        [f"In an encounter it acts by itself after each of {hero.name}'s turns, and spends a use."],
        accent=ACCENT,
    )


def concealed(hero: Hero, machine: Machine, attempt: Attempt, rolled: d10.Roll) -> Card:
    card = roll_card(f"{hero.name} conceals {machine.name}", hero, attempt, rolled)
    lines = ["It cannot be aimed at until it is used."] if rolled.successes else []
    return replace(card.plus(lines=lines), about=hero)


def damaged(
    context: Context, hero: Hero, machine: Machine, amount: int, *, was_deployed: bool
) -> Card:
    title = f"{hero.name}'s {machine.name} takes {amount} damage"
    card = Card(title, accent=Accent.FAILURE, about=hero)
    if machine.stability:
        return card
    return card.plus(
        lines=wear_lines(hero.sheet, machine),
        controls=next_steps(context, hero, machine),
        also=[wrecked(context, hero, machine)] if hero.secret and was_deployed else [],
    )


def given(context: Context, before: Held, after: Held, forgotten: Blueprint | None) -> Card:
    (giver, machine), (taker, gift) = before, after
    lines = _parting_lines(giver, machine, forgotten)
    if gift.name != machine.name:
        lines.insert(0, secret(taker, f"It is called {gift.name} now."))
    return Card(
        f"{giver.name} gives {machine.name} to {taker.name}",
        lines,
        accent=ACCENT,
        controls=next_steps(context, taker, gift),
        about=taker if giver.secret else None,
    )


def scrapped(hero: Hero, machine: Machine, forgotten: Blueprint | None) -> Card:
    lines = _parting_lines(hero, machine, forgotten)
    return Card(f"{hero.name} scraps {machine.name}", lines, accent=ACCENT, about=hero)


def _parting_lines(hero: Hero, machine: Machine, forgotten: Blueprint | None) -> list[str]:
    lines = []
    if machine.own_design:
        lines.append(f"{hero.name} keeps the design, and can still duplicate it.")
    if forgotten:
        lines.append(f"The oldest kept design, {forgotten.name}, is dropped to make room.")
    return [secret(hero, line) for line in lines]


def wrecked(context: Context, holder: Hero, machine: Machine) -> Card:
    return Card(
        f"{holder.name}'s {holder.its(machine.name)} is wrecked",
        accent=Accent.FAILURE,
        controls=next_steps(context, holder, machine),
    )
