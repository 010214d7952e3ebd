"""Rolling an approach and a stunt, Aid included, by command or by tapping."""

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import roll_requests
from bot.games.fudge.actions import Aid, AidSecondAlly, ChooseRoll, ChooseWhomToAid, RollApproach
from bot.games.fudge.handlers import requests, rolling
from bot.games.fudge.state import Hero, trees
from bot.games.fudge.views import roll_builder
from bot.games.fudge.views import rolls as views
from rules.fudge import aid, rolls, stunts
from rules.fudge.rolls import Roll
from rules.fudge.sheet import LastStunt, Sheet
from rules.fudge.traits import read_rolled
from rules.refusal import Refusal


@handles(RollApproach, prefetch=[roll_requests.prefetch])
def roll_approach(context: Context, action: RollApproach) -> Card:
    approach, typed = stunts.untangle(action.approach, action.stunt)
    rolled, hero = read_rolled(approach), None
    if rolling.needs_sheet(context, action.character, rolled):
        hero = _roller(context, action.character)
    stunt = _read_stunt(hero, typed) if typed else None
    basic = rolls.basic_stunt(hero.sheet, stunt) if hero and stunt else stunt
    if hero and basic == stunts.AID and (others := _others(context, hero)):
        hinder = stunts.means_hindering(typed or "")
        setup = ChooseWhomToAid(
            character=hero.ref, approach=approach, edge=action.edge, d6=action.d6, hinder=hinder
        )
        return roll_builder.whom_card(hero, setup, others)

    attempt = rolling.attempt(context, hero, rolled, basic, action.edge)
    roll = rolls.roll(context, attempt, d6=action.d6)
    written = trees(context).named(stunt) if stunt and stunt not in stunts.BASIC else None
    card = views.roll_card(context, hero, roll, basic, written.text if written else None)
    if hero:
        card = _finish(context, card, hero, roll, LastStunt(result=roll.result, stunt=basic))
    else:
        card = card.plus(controls=views.sheetless_buttons(roll, action.edge))
    return card if action.number is None else card.plus(lines=[views.unused_target(action.number)])


@handles(Aid)
def roll_aid(context: Context, action: Aid) -> Card:
    rolled = read_rolled(action.approach)
    hero = _roller(context, action.character)
    target = _someone_else(context, hero, action.target)
    attempt = rolling.attempt(context, hero, rolled, stunts.AID, action.edge)
    roll = rolls.roll(context, attempt, d6=action.d6)
    deed = f"{'Hinders' if action.hinder else 'Aids'} {target.name}"
    card = views.roll_card(context, hero, roll, deed)
    made = LastStunt(result=roll.result, stunt=stunts.AID, other=target.ref, hinder=action.hinder)
    if aid.takes_effect(made):
        card = card.plus(lines=[rolling.deliver_aid(context, hero, target, hinder=made.hinder)])
    return _finish(context, card, hero, roll, made, target=target)


@handles(AidSecondAlly)
def aid_second_ally(context: Context, action: AidSecondAlly) -> Card:
    hero = _roller(context, action.character)
    last, origin = hero.sheet.last_roll, hero.profile.last_roll
    if not (last and origin and views.is_last_roll(hero, action.roll)):
        raise Refusal(f"That is no longer {hero.name}'s last roll.")
    if not aid.reaches_another(hero.sheet):
        raise Refusal("That Aid has reached everyone that it can.")
    others = [each for each in _others(context, hero) if each.ref != last.other]
    if not others:
        raise Refusal("There is nobody else here with a Fudge sheet to aid.")
    if action.target is None:
        return roll_builder.second_ally_picker(hero, action, others)
    target = _someone_else(context, hero, action.target)
    hero.save(hero.sheet.but(last_roll=last.but(reached_two=True)))
    line = rolling.deliver_aid(context, hero, target, hinder=False)
    return views.second_ally_card(hero, line, private=rolling.was_unseen(context, origin))


@handles(ChooseRoll, read_only=True)
def choose_roll(context: Context, action: ChooseRoll) -> Card:
    hero = _roller(context, action.character)
    approach = action.approach or hero.sheet.best
    attempts = {
        stunt: rolling.attempt(context, hero, approach, stunt, action.edge)
        for stunt in (None, *stunts.BASIC)
    }
    return roll_builder.builder_card(hero, action, approach, attempts, locked=context.hidden)


@handles(ChooseWhomToAid, read_only=True)
def choose_whom(context: Context, action: ChooseWhomToAid) -> Card:
    hero = _roller(context, action.character)
    return roll_builder.whom_card(hero, action, _others(context, hero), redraw=True)


def _roller(context: Context, character: str | None) -> Hero:
    hero = characters.acting(context, Sheet, character)
    rolling.require_able(hero)
    return hero


def _read_stunt(hero: Hero | None, typed: str) -> str:
    if hero is None:
        return stunts.read_stunt(typed, (), "basic stunt")
    return stunts.read_stunt(typed, hero.sheet.role_stunts, f"stunt that {hero.name} knows")


def _finish(
    context: Context,
    card: Card,
    hero: Hero,
    roll: Roll,
    made: LastStunt,
    target: Hero | None = None,
) -> Card:
    rolling.finish(context, hero, made, roll.rescued_by)
    if target is None:
        card = requests.settle(context, hero, roll.attempt, roll.outcome, card)
    onward = [] if hero.unable else [views.next_roll_button(context, hero, roll)]
    steps = views.next_steps(hero, made, context.caller.interaction, target)
    return card.plus(controls=[*steps, *onward])


def _someone_else(context: Context, hero: Hero, typed: str) -> Hero:
    target = characters.target(context, Sheet, typed)
    if target is hero:
        raise Refusal(f"{hero.name} cannot aid or hinder their own roll. Choose someone else.")
    return target


def _others(context: Context, hero: Hero) -> list[Hero]:
    return [other for other in characters.on_stage(context, Sheet) if other is not hero]
