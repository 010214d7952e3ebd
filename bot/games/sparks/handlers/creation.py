"""Making characters: a Spark and its dots, and the GM's foes."""

from bot.cards.card import Card, Form
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import belongings, groups, seating, several
from bot.games.sparks.actions.combat import ArmFoes, CreateFoes
from bot.games.sparks.actions.creation import (
    BuyDots,
    CreateSpark,
    FinishSpark,
    GrantPoints,
    NudgeDots,
    OpenDotsForm,
    PlaceFreeDots,
    ShowPointBuy,
    ShowSpark,
)
from bot.games.sparks.state import HOMEBREW, Hero, house_rules
from bot.games.sparks.views import point_buy as views
from bot.games.sparks.views import sheet as sheet_views
from rules import names
from rules.belongings import Item, equip, gain
from rules.refusal import Refusal
from rules.sparks import archetypes, creation
from rules.sparks.creation import Ratings
from rules.sparks.dot_lines import read_dots
from rules.sparks.sheet import Sheet
from rules.sparks.traits import known_trait
from rules.sparks.weapons import ORDINARY


@handles(CreateSpark)
def create(context: Context, action: CreateSpark) -> Card:
    hero = seating.create(context, action.name, creation.new_sheet(), npc=action.npc)
    if action.dots:
        place(context, hero, read_dots(HOMEBREW.lent(hero), action.dots))
    if not action.quick:
        return views.dots_card(context, hero)
    quick_build(context, hero)
    return views.finished(context, hero, was_draft=True)


@handles(ShowSpark, read_only=True)
def show_finished(context: Context, action: ShowSpark) -> Card:
    """The card that a finished draft becomes, as it stands now."""
    return views.finished(
        context, characters.viewed(context, Sheet, action.character), was_draft=False
    )


@handles(GrantPoints)
@several.each_named(Sheet)
def grant(context: Context, action: GrantPoints) -> Card:
    named = characters.acting(context, Sheet, action.character) if action.character else None
    context.require_gm("grant Spark Points or a rare talent")
    if not action.amount and action.rare is None:
        raise Refusal("Say how many points to grant, or whether they have a rare talent.")
    heroes = [named] if named else characters.party(context, Sheet)
    if not heroes:
        raise Refusal(f"No Spark is seated here yet. {command('spark create')} makes one.")
    for hero in heroes:
        sheet = creation.grant(hero.sheet, action.amount)
        hero.save(sheet if action.rare is None else sheet.but(rare_talent=action.rare))
    return views.granted(named, action.amount, action.rare)


def place(context: Context, hero: Hero, wanted: Ratings) -> None:
    sheet = creation.buy(HOMEBREW.lent(hero), wanted, house_rules(context), free=hero.is_npc)
    hero.save(HOMEBREW.trimmed(sheet))


def quick_build(context: Context, hero: Hero, archetype: str = "") -> None:
    """A blank draft becomes unlike its fellows. Dots that are placed get an all-rounder's."""
    rules = house_rules(context)
    if not archetype and hero.sheet == creation.new_sheet():
        everyone = characters.readable(characters.on_stage(context, Sheet))
        fellows = [each.sheet for each in everyone if each.is_npc == hero.is_npc]
        archetype = archetypes.rarest(fellows, rules)
    hero.save(archetypes.quick_build(hero.sheet, rules, archetype or archetypes.INVENTOR))


@handles(ShowPointBuy, read_only=True)
def show(context: Context, action: ShowPointBuy) -> Card:
    hero = _spark(context, action.character)
    return views.dots_card(context, hero, page=action.page, in_place=action.replace)


@handles(BuyDots)
def buy(context: Context, action: BuyDots) -> Card:
    hero = _spark(context, action.character)
    return _changed(
        context, hero, read_dots(HOMEBREW.lent(hero), action.dots), replace=action.replace
    )


@handles(NudgeDots)
def nudge(context: Context, action: NudgeDots) -> Card:
    hero = _spark(context, action.character)
    now, own = creation.ratings_of(hero.sheet), HOMEBREW.lent(hero).own_traits
    for trait in action.traits:  # an old list may name an Ability that has since been removed
        if not (known_trait(trait) or trait in own):
            raise Refusal(f"{trait} is no longer on offer. Choose something else.")
    wanted = {
        trait: now.get(trait, 0) + action.direction * creation.step(trait)
        for trait in action.traits
    }
    return _changed(context, hero, wanted, replace=True, page=action.page)


@handles(OpenDotsForm, read_only=True)
def open_form(context: Context, action: OpenDotsForm) -> Form:
    return views.dots_form(_spark(context, action.character))


@handles(FinishSpark)
def finish(context: Context, action: FinishSpark) -> Card:
    hero = _spark(context, action.character)
    before = hero.sheet
    if not action.quick:
        hero.save(before.but(draft=False))
    elif before.draft:
        quick_build(context, hero, action.archetype)
    else:
        raise Refusal(f"{hero.name} is finished already.")
    return views.finished(context, hero, was_draft=before.draft, in_place=True)


@handles(PlaceFreeDots)
def place_free_dots(context: Context, action: PlaceFreeDots) -> Card:
    hero = _spark(context, action.character)
    _require_at_leisure(context, hero)
    if not creation.free_dots_left(hero.sheet):
        raise Refusal(f"{hero.name} has no free dots left.")
    hero.save(archetypes.with_free_dots_placed(hero.sheet, house_rules(context)))
    return views.finished(context, hero, was_draft=True, in_place=True)


def _spark(context: Context, character: str | None) -> Hero:
    hero = characters.acting(context, Sheet, character)
    if hero.sheet.is_foe:
        raise Refusal(f"{hero.name} has dice, not dots. {command('character edit')} changes them.")
    return hero


def _require_at_leisure(context: Context, hero: Hero) -> None:
    if hero.profile.scene and not context.is_gm:
        raise Refusal(f"{hero.name} is in an encounter. Until it ends, only the GM changes dots.")


def _changed(
    context: Context, hero: Hero, wanted: Ratings, *, replace: bool, page: str = ""
) -> Card:
    before = hero.sheet
    _require_at_leisure(context, hero)
    place(context, hero, wanted)
    if creation.ratings_of(hero.sheet) == creation.ratings_of(before):
        raise Refusal(f"{hero.name} has those dots already. To add one, write it like wits +1.")
    return views.dots_card(context, hero, before, page=page, in_place=replace)


@handles(CreateFoes, prefetch=[characters.whole_table])
def create_foes(context: Context, action: CreateFoes) -> Card:
    context.require_gm("make foes")
    sheet = creation.new_foe(action.dice, action.health)
    numbered = groups.numbered(context, action.name, action.count)
    foes = [seating.create(context, name, sheet, npc=True) for name in numbered]
    return sheet_views.new_foes(context, foes)


@handles(ArmFoes)
def arm_foes(context: Context, action: ArmFoes) -> Card:
    context.require_gm("arm foes")
    item = names.find(action.item, ORDINARY, "weapon or armour", lambda each: each.name)
    foes = groups.picked(context, Sheet, action.foes)
    for foe in foes:
        kept = tuple(each for each in belongings.of(foe) if not _is_replaced(each, item))
        belongings.save(foe, equip(*gain(kept, item)))
    return sheet_views.new_foes(context, foes, replace=True)


def _is_replaced(held: Item, new: Item) -> bool:
    is_alike = bool(held.damage) == bool(new.damage)
    return is_alike and held.but(equipped=False) in ORDINARY
