"""Paying for a prototype, a duplicate or a copy. A button passes its price as `quoted`."""

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import story_time
from bot.games.sparks.actions.machines import (
    BuildMachine,
    CopyMachine,
    DuplicateMachine,
    FinishProject,
)
from bot.games.sparks.handlers.workshop import tidy_name
from bot.games.sparks.scene import codes, finding
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import machines as views
from bot.games.sparks.views import specs
from rules.refusal import Refusal
from rules.sparks import workshop
from rules.sparks.design import Design, duplicate_price, price
from rules.sparks.machine import Blueprint
from rules.sparks.sheet import Sheet


def keeps_time(context: Context) -> bool:
    return story_time.now(context) is not None


def require_price(cost: int, quoted: int | None) -> None:
    if quoted not in (None, cost):
        raise Refusal(f"That costs {cost} MP now. {command('machine show')} has a new button.")


def handled(context: Context, character: str | None, machine: str) -> finding.Held:
    """A machine and its holder. Only the GM handles those of someone who has fallen."""
    held = finding.in_hand(context, character, machine)
    if not context.is_gm:
        held[0].require_able()
    return held


def require_leave_to_arm(context: Context, hero: Hero, original: Blueprint, design: Design) -> None:
    if workshop.is_armed_late(original, design):
        asking = f"{hero.name} asks to make a weapon of {original.name}, which has been used"
        require_approval(context, asking, details=[*map(specs.effect_of, design.effects)])


@handles(BuildMachine)
def build(context: Context, action: BuildMachine) -> Card:
    hero, design = finding.able_hero(context, action.character), codes.decode(action.code)
    original = workshop.known(hero.sheet, design)
    if original and action.quoted == duplicate_price(design, house_rules(context)):
        name = workshop.free_name(action.name or original.name, hero.sheet.machines)
        require_leave_to_arm(context, hero, original, design)
        return _make(context, hero, name, design, _verb("duplicates", original, name))
    _require_new(context, hero, design)  # it can be on several cards, each with its own Build
    require_price(price(design), action.quoted)
    name = workshop.free_name(action.name or specs.default_name(design), hero.sheet.machines)
    return _make(context, hero, name, design, "builds")


@handles(DuplicateMachine)
def duplicate(context: Context, action: DuplicateMachine) -> Card:
    hero = finding.able_hero(context, action.character)
    original = finding.among([*hero.sheet.machines, *hero.sheet.blueprints], action.machine, hero)
    if not workshop.known(hero.sheet, original.design):
        raise Refusal(
            f"{original.name} is another Spark's design. {command('machine copy')} makes one at"
            f" the full {price(original.design)} MP; after that, duplicates are cheap."
        )
    require_price(duplicate_price(original.design, house_rules(context)), action.quoted)
    name = tidy_name(action.name) or workshop.free_name(original.name, hero.sheet.machines)
    return _make(context, hero, name, original.design, _verb("duplicates", original, name))


@handles(CopyMachine, prefetch=[characters.whole_table])
def copy(context: Context, action: CopyMachine) -> Card:
    hero = finding.able_hero(context, action.character)
    _, original = finding.in_sight(context, hero, action.target, action.machine)
    _require_new(context, hero, original.design)
    require_price(price(original.design), action.quoted)
    name = tidy_name(action.name) or workshop.free_name(original.name, hero.sheet.machines)
    return _make(
        context, hero, name, original.design, _verb("copies", original, name), is_copy=True
    )


@handles(FinishProject)
def finish(context: Context, action: FinishProject) -> Card:
    hero = characters.viewed(context, Sheet, action.character)
    context.require_gm("finish a project early")
    machine = finding.among(hero.sheet.machines, action.machine, hero)
    if not machine.project:
        raise Refusal(f"{machine.name} is finished already.")
    machine = machine.but(project=None)
    hero.save(hero.sheet.with_machine(machine))
    return views.mended(context, f"{hero.name} finishes {machine.name}", hero, hero, machine)


def _make(
    context: Context, hero: Hero, name: str, design: Design, verb: str, *, is_copy: bool = False
) -> Card:
    rules, timed = house_rules(context), keeps_time(context)
    sheet, machine = workshop.make(hero.sheet, name, design, rules, timed=timed, is_copy=is_copy)
    hero.save(sheet)
    return views.made(context, hero, machine, verb)


def _require_new(context: Context, hero: Hero, design: Design) -> None:
    """Nobody pays the full price for what they could duplicate."""
    if original := workshop.known(hero.sheet, design):
        cost = duplicate_price(design, house_rules(context))
        raise Refusal(
            f"{hero.name} has built this already, as {original.name}."
            f" {command('machine duplicate')} makes another for only {cost} MP."
        )


def _verb(verb: str, original: Blueprint, name: str) -> str:
    return verb if name == original.name else f"{verb} {original.name} as"
