"""The workshop. Nothing is stored until a design is saved or built: each control carries it."""

from dataclasses import replace

from bot.cards.card import Card, Form, Heavy
from bot.cards.markup import member
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.games.sparks.actions.machines import (
    ChangeDesign,
    DesignMachine,
    DiscardDesign,
    ImproveDesign,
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
from bot.games.sparks.views import specs
from bot.games.sparks.views import workshop as views
from bot.games.sparks.views.workshop import quote_card
from rules.sparks import optimiser, samples, workshop
from rules.sparks.design import MOST_SPARK, Design, described, price
from rules.sparks.sheet import STARTING_SPARK, Sheet
from rules.text import NAME_LIMIT, fold, tidy


def tidy_name(typed: str | None) -> str:
    return tidy(typed, "A machine's name", NAME_LIMIT) if typed and typed.strip() else ""


def read_design(hero: Hero | None, typed: str) -> tuple[str, Design]:
    """A saved design or a sample, with its name; or else the Effects that were typed."""
    for saved in hero.sheet.saved if hero else ():
        if fold(saved.name) == fold(typed):
            return saved.name, saved.design
    name, effects = samples.read_design(typed)
    return name, Design.of(effects).but(**samples.OPTIONS) if name else Design.of(effects)


@handles(DesignMachine, read_only=True)
def design(context: Context, action: DesignMachine) -> Card:
    hero = optional_hero(context, action.character)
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
    return quote_card(context, hero, codes.decode(action.code), action.name)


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
    return quote_card(context, optional_hero(context, action.character), drawn, name, in_place=True)


@handles(OpenDesignForm, read_only=True)
def open_form(_context: Context, action: OpenDesignForm) -> Form:
    return views.text_form(action.character, codes.decode(action.code), action.name)


@handles(RetypeDesign, read_only=True)
def retype(context: Context, action: RetypeDesign) -> Card:
    hero = optional_hero(context, action.character)
    name, effects = samples.read_design(action.effect)
    drawn = codes.decode(action.code).with_effects(effects)
    if action.descriptions.strip():
        drawn = described(drawn, action.descriptions)
    return quote_card(context, hero, drawn, tidy_name(action.name) or name, in_place=True)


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
    card = quote_card(context, hero, drawn, name, in_place=True)
    return replace(card, logged_as=f"{hero.name} saves the design {name}")


@handles(DiscardDesign)
def discard(context: Context, action: DiscardDesign) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    saved = finding.among(hero.sheet.saved, action.design, hero)
    hero.save(workshop.discard(hero.sheet, saved))
    card = quote_card(context, hero, saved.design, saved.name, in_place=True)
    return replace(card, logged_as=f"{hero.name} discards the design {saved.name}")


@handles(SuggestDesigns, read_only=True)
def suggest(context: Context, action: SuggestDesigns) -> Heavy:
    hero = optional_hero(context, action.character)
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
