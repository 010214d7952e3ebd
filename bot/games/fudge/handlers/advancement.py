"""Granting advances, and spending them on approaches and stunts."""

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.games.fudge.actions import (
    ForgetStunt,
    GrantAdvances,
    LearnStunt,
    RaiseApproach,
    ShowAdvances,
)
from bot.games.fudge.handlers.points import recipients
from bot.games.fudge.handlers.stunts import learnable, stunt_called
from bot.games.fudge.state import trees
from bot.games.fudge.views import advancement as views
from bot.games.fudge.views.points import granted_card
from bot.games.fudge.views.stunts import forgot_card, learned_card
from rules.fudge import advancement
from rules.fudge.sheet import Sheet
from rules.refusal import Refusal


@handles(GrantAdvances)
def grant_advances(context: Context, action: GrantAdvances) -> Card:
    heroes = recipients(context, action.character, action.amount, "advances")
    for hero in heroes:
        hero.save(advancement.grant(hero.sheet, hero.name, action.amount))
    card = granted_card(heroes, action.amount, "advance")
    spend = views.spend_button(heroes[0] if len(heroes) == 1 else None)
    return card.plus(controls=[spend]) if action.amount > 0 else card


@handles(ShowAdvances, read_only=True)
def show_advances(context: Context, action: ShowAdvances) -> Card:
    as_gm = context.is_gm and not (action.character or characters.has_seat(context, Sheet))
    if as_gm and (party := characters.readable(characters.party(context, Sheet))):
        return views.party_card(party)
    hero = characters.acting(context, Sheet, action.character, lambda sheet: sheet.advances > 0)
    hero.require_finished()
    within_reach = learnable(trees(context), hero)
    return views.advances_card(hero, [stunt for stunt in within_reach if stunt.effect])


@handles(RaiseApproach)
def raise_approach(context: Context, action: RaiseApproach) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(advancement.raise_approach(hero.sheet, action.approach))
    return views.raised_card(hero, action.approach)


@handles(LearnStunt)
def learn_stunt(context: Context, action: LearnStunt) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before, stunt = hero.sheet, stunt_called(trees(context), action.name)
    hero.save(advancement.learn(before, stunt, free=hero.is_npc))
    return learned_card(hero, stunt, before)


@handles(ForgetStunt)
def forget_stunt(context: Context, action: ForgetStunt) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before = hero.sheet
    if action.name not in before.role_stunts:
        raise Refusal(f"{hero.name} does not know {action.name}.")
    hero.save(advancement.forget(before, action.name, trees(context), free=hero.is_npc))
    return forgot_card(hero, action.name, before)
