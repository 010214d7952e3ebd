"""The workshop. Nothing is stored until a design is saved or built: each control carries it."""

from bot.cards.card import Card, Form
from bot.cards.markup import member
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions.workshop import (
    ChangeDesign,
    DesignMachine,
    DiscardDesign,
    OpenDesign,
    OpenDesignForm,
    OpenSavedDesign,
    RetypeDesign,
    SaveDesign,
    ShareDesign,
)
from bot.games.sparks.scene import codes, finding
from bot.games.sparks.scene.finding import optional_hero
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import specs
from bot.games.sparks.views import workshop as views
from rules.sparks import samples, workshop
from rules.sparks.design import Design, described
from rules.sparks.sheet import Sheet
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
    return _quote(context, hero, drawn.but(**changes), tidy_name(action.name) or name)


@handles(OpenDesign, read_only=True)
def open_design(context: Context, action: OpenDesign) -> Card:
    hero = optional_hero(context, action.character)
    return _quote(context, hero, codes.decode(action.code), action.name)


@handles(OpenSavedDesign, read_only=True)
def open_saved(context: Context, action: OpenSavedDesign) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    kept = finding.among([*hero.sheet.saved, *hero.sheet.blueprints], action.design, hero)
    return _quote(context, hero, kept.design, kept.name)


@handles(ChangeDesign, read_only=True)
def change(context: Context, action: ChangeDesign) -> Card:
    drawn, name = codes.changed(codes.decode(action.code), action.change), action.name
    kind, _, sample = action.change.partition("=")
    if kind == "sample" and name in ("", *samples.SAMPLES):
        name = sample
    return _quote(context, optional_hero(context, action.character), drawn, name, replace=True)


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
    return _quote(context, hero, drawn, tidy_name(action.name) or name, replace=True)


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
    card = _quote(context, hero, drawn, name, replace=True)
    card.logged_as = f"{hero.name} saves the design {name}"
    return card


@handles(DiscardDesign)
def discard(context: Context, action: DiscardDesign) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    saved = finding.among(hero.sheet.saved, action.design, hero)
    hero.save(workshop.discard(hero.sheet, saved))
    card = _quote(context, hero, saved.design, saved.name, replace=True)
    card.logged_as = f"{hero.name} discards the design {saved.name}"
    return card


def _quote(
    context: Context, hero: Hero | None, drawn: Design, name: str, *, replace: bool = False
) -> Card:
    card = views.quote_card(hero, drawn, name, house_rules(context))
    card.replace = replace
    return card
