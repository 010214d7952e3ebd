"""Placing dots and spending Spark Points."""

from bot.cards.card import Card, Form
from bot.cards.markup import command
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions.creation import (
    BuyDots,
    FinishSpark,
    NudgeDots,
    OpenDotsForm,
    PlaceFreeDots,
    ShowPointBuy,
)
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import point_buy as views
from rules.refusal import Refusal
from rules.sparks import archetypes, creation
from rules.sparks.creation import Ratings
from rules.sparks.dot_lines import read_dots
from rules.sparks.sheet import Sheet


def place(context: Context, hero: Hero, wanted: Ratings) -> None:
    hero.save(creation.buy(hero.sheet, wanted, house_rules(context), free=hero.is_npc))


def quick_build(context: Context, hero: Hero, archetype: str = "") -> None:
    """A blank draft becomes unlike its fellows. Dots that are placed get an all-rounder's."""
    rules = house_rules(context)
    if not archetype and hero.sheet == creation.new_sheet():
        everyone = characters.readable(characters.present(context, Sheet))
        fellows = [each.sheet for each in everyone if each.is_npc == hero.is_npc]
        archetype = archetypes.rarest(fellows, rules)
    hero.save(archetypes.quick_build(hero.sheet, rules, archetype or archetypes.INVENTOR))


@handles(ShowPointBuy, read_only=True)
def show(context: Context, action: ShowPointBuy) -> Card:
    return views.dots_card(context, _spark(context, action.character))


@handles(BuyDots)
def buy(context: Context, action: BuyDots) -> Card:
    hero = _spark(context, action.character)
    return _changed(context, hero, read_dots(hero.sheet, action.dots), replace=action.replace)


@handles(NudgeDots)
def nudge(context: Context, action: NudgeDots) -> Card:
    hero = _spark(context, action.character)
    now = creation.ratings_of(hero.sheet)
    wanted = {
        trait: now.get(trait, 0) + action.direction * creation.step(trait)
        for trait in action.traits
    }
    return _changed(context, hero, wanted, replace=True)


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
    card = views.finished(context, hero, was_draft=before.draft)
    card.replace = True
    return card


@handles(PlaceFreeDots)
def place_free_dots(context: Context, action: PlaceFreeDots) -> Card:
    hero = _spark(context, action.character)
    if not creation.free_dots_left(hero.sheet):
        raise Refusal(f"{hero.name} has no free dots left.")
    hero.save(archetypes.with_free_dots_placed(hero.sheet, house_rules(context)))
    card = views.finished(context, hero, was_draft=True)
    card.replace = True
    return card


def _spark(context: Context, character: str | None) -> Hero:
    hero = characters.acting(context, Sheet, character)
    if hero.sheet.is_foe:
        raise Refusal(f"{hero.name} has dice, not dots. {command('character edit')} changes them.")
    return hero


def _changed(context: Context, hero: Hero, wanted: Ratings, *, replace: bool) -> Card:
    before = hero.sheet
    place(context, hero, wanted)
    if creation.ratings_of(hero.sheet) == creation.ratings_of(before):
        raise Refusal(f"{hero.name} has those dots already. To add one, write it like wits +1.")
    card = views.dots_card(context, hero, before)
    card.replace, card.logged_as = replace, f"{hero.name}'s dots change"
    return card
