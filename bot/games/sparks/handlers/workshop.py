"""Designing a machine, and paying to build it. A button passes its price as `quoted`."""

from dataclasses import replace

from bot.cards.card import Card, Form, Heavy
from bot.cards.markup import command, member
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import story_time
from bot.games.sparks.actions.machines import (
    BuildMachine,
    ChangeDesign,
    CopyMachine,
    DesignMachine,
    DiscardDesign,
    DuplicateMachine,
    FinishProject,
    ImproveDesign,
    ImproveMachine,
    OpenDesign,
    OpenDesignForm,
    OpenSavedDesign,
    RetypeDesign,
    SaveDesign,
    ShareDesign,
    SuggestDesigns,
)
from bot.games.sparks.scene import codes, finding
from bot.games.sparks.scene.finding import optional_hero
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import machines as machine_views
from bot.games.sparks.views import specs
from bot.games.sparks.views import workshop as views
from bot.games.sparks.views.workshop import quote_card
from rules import names
from rules.refusal import Refusal
from rules.sparks import optimiser, samples, workshop
from rules.sparks.design import MOST_SPARK, Design, described, duplicate_price, price
from rules.sparks.machine import Blueprint
from rules.sparks.sheet import STARTING_SPARK, Sheet
from rules.text import NAME_LIMIT, tidy


def tidy_name(typed: str | None) -> str:
    return tidy(typed, "A machine's name", NAME_LIMIT) if typed and typed.strip() else ""


def read_design(hero: Hero | None, typed: str) -> tuple[str, Design]:
    """A Spark's own design or a sample, with its name; or else the Effects that were typed."""
    own = (*hero.sheet.saved, *hero.sheet.machines, *hero.sheet.blueprints) if hero else ()
    if named := names.whole_matches(typed, own, lambda each: each.name):
        return named[0].name, named[0].design
    try:
        name, effects = samples.read_design(typed)
    except Refusal:
        if not names.matches(typed, own, lambda each: each.name):
            raise
        kept = names.find(typed, own, "design", lambda each: each.name)
        return kept.name, kept.design
    return name, Design.of(effects).but(**samples.OPTIONS) if name else Design.of(effects)


@handles(DesignMachine, read_only=True)
def design(context: Context, action: DesignMachine) -> Card:
    hero = optional_hero(context, action.character, finding.has_design(action.effect))
    name, drawn = read_design(hero, action.effect)
    typed = {
        "activation": action.activation,
        "difficulty": action.difficulty,
        "uses": action.uses,
        "size": action.size,
        "haste": action.haste,
    }
    changes = {option: value for option, value in typed.items() if value is not None}
    return quote_card(context, hero, drawn.but(**changes), tidy_name(action.name) or name)


@handles(OpenDesign, read_only=True)
def open_design(context: Context, action: OpenDesign) -> Card:
    hero = optional_hero(context, action.character)
    return quote_card(context, hero, codes.decode(action.code), action.name, page=action.page)


@handles(OpenSavedDesign, read_only=True)
def open_saved(context: Context, action: OpenSavedDesign) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    kept = finding.among([*hero.sheet.saved, *hero.sheet.blueprints], action.design, hero)
    return quote_card(context, hero, kept.design, kept.name)


@handles(ChangeDesign, read_only=True)
def change(context: Context, action: ChangeDesign) -> Card:
    drawn, name = codes.changed(codes.decode(action.code), action.change), action.name
    kind, _, sample = action.change.partition("=")
    if kind == "sample" and name in ("", *samples.SAMPLES):
        name = sample
    hero = optional_hero(context, action.character)
    return quote_card(context, hero, drawn, name, page=action.page, in_place=True)


@handles(OpenDesignForm, read_only=True)
def open_form(_context: Context, action: OpenDesignForm) -> Form:
    return views.text_form(action.character, codes.decode(action.code), action.name)


@handles(RetypeDesign, read_only=True)
def retype(context: Context, action: RetypeDesign) -> Card:
    hero = optional_hero(context, action.character)
    name, effects = samples.read_design(action.effect)
    drawn = codes.decode(action.code).with_effects(effects)
    if name:
        drawn = drawn.but(**samples.OPTIONS)
    if action.descriptions.strip():
        drawn = described(drawn, action.descriptions)
    return quote_card(
        context, hero, drawn, tidy_name(action.name) or name, page=views.MORE, in_place=True
    )


@handles(ShareDesign)
def share(context: Context, action: ShareDesign) -> Card:
    hero = optional_hero(context, action.character)
    author = hero.name if hero else member(context.user)
    return views.shared(hero, author, codes.decode(action.code), action.name, house_rules(context))


@handles(SaveDesign)
def save(context: Context, action: SaveDesign) -> Card:
    hero, drawn = characters.acting(context, Sheet, action.character), codes.decode(action.code)
    name = action.name or workshop.free_name(specs.default_name(drawn), hero.sheet.saved)
    hero.save(workshop.save(hero.sheet, name, drawn))
    card = quote_card(context, hero, drawn, name, page=views.MORE, in_place=True)
    return replace(card, logged_as=f"{hero.name} saves the design {name}")


@handles(DiscardDesign)
def discard(context: Context, action: DiscardDesign) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    saved = finding.among(hero.sheet.saved, action.design, hero)
    hero.save(workshop.discard(hero.sheet, saved))
    card = quote_card(context, hero, saved.design, saved.name, page=views.MORE, in_place=True)
    return replace(card, logged_as=f"{hero.name} discards the design {saved.name}")


@handles(SuggestDesigns, read_only=True)
def suggest(context: Context, action: SuggestDesigns) -> Heavy:
    hero = optional_hero(context, action.character, finding.has_design(action.effect))
    name, like = read_design(hero, action.effect)
    name, like = tidy_name(action.name) or name, like.but(haste=action.haste)
    return _search(context, hero, like, name=name, budget=action.budget, size=action.size)


@handles(ImproveDesign, read_only=True)
def improve(context: Context, action: ImproveDesign) -> Heavy:
    """What else this design's price would buy, at the same size and speed."""
    hero, like = optional_hero(context, action.character), codes.decode(action.code)
    return _search(context, hero, like, name=action.name, budget=price(like), size=like.size)


def _search(
    context: Context, hero: Hero | None, like: Design, *, name: str, budget: int, size: int | None
) -> Heavy:
    rules = house_rules(context)
    if hero and not hero.sheet.is_foe:
        spark = hero.sheet.spark
    else:
        spark = min(MOST_SPARK, max(STARTING_SPARK, like.spark_needed))

    def work() -> Card:
        winners = optimiser.best_designs(like, budget, spark, size)
        return views.best_designs(hero, winners, name=name, budget=budget, spark=spark, rules=rules)

    return Heavy(work)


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


@handles(ImproveMachine)
def improve_machine(context: Context, action: ImproveMachine) -> Card:
    hero, design = finding.able_hero(context, action.character), codes.decode(action.code)
    machine = finding.among(hero.sheet.machines, action.machine, hero)
    sheet, improved = workshop.improve(hero.sheet, machine, design, timed=keeps_time(context))
    cost = workshop.cost_to_improve(machine, design)
    require_price(cost, action.quoted)
    if not machine.design.is_weapon:
        require_leave_to_arm(context, hero, machine, design)
    hero.save(sheet)
    return machine_views.made(context, hero, improved, "improves", cost)


@handles(DuplicateMachine)
def duplicate(context: Context, action: DuplicateMachine) -> Card:
    hero = finding.able_hero(context, action.character, finding.has_design(action.machine))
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
    return machine_views.mended(
        context, f"{hero.name} finishes {machine.name}", hero, hero, machine
    )


def _make(
    context: Context, hero: Hero, name: str, design: Design, verb: str, *, is_copy: bool = False
) -> Card:
    rules, timed = house_rules(context), keeps_time(context)
    sheet, machine = workshop.make(hero.sheet, name, design, rules, timed=timed, is_copy=is_copy)
    hero.save(sheet)
    return machine_views.made(context, hero, machine, verb, machine.paid)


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
