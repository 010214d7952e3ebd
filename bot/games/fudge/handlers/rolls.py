"""Rolling an approach and a stunt: by command, by tapping, or at the GM's request."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Option
from bot.engine.cast import characters, stage
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import homebrew, roll_requests
from bot.engine.play.games import Ask, Harm
from bot.games.fudge.actions import Aid, AidSecondAlly, ChooseRoll, ChooseWhomToAid, RollApproach
from bot.games.fudge.handlers import rolling
from bot.games.fudge.handlers.health import hurt
from bot.games.fudge.state import HOMEBREW, Hero, moves, trees
from bot.games.fudge.views import rolls as views
from bot.games.fudge.views.rolls import is_last_roll, result_title
from rules import names
from rules.fudge import aid, harm, rolls, stunts
from rules.fudge.outcomes import OUTCOMES, Outcome
from rules.fudge.rolls import Attempt, Roll
from rules.fudge.sheet import LastStunt, Sheet
from rules.fudge.traits import Approach, exactly, read_rolled
from rules.hazards import Verdict
from rules.refusal import Refusal

VERDICTS: dict[Outcome, Verdict] = {
    Outcome.FULL: "success",
    Outcome.PARTIAL: "partial",
    Outcome.FAILURE: "failure",
}

_STUNTS = {stunt: prompts for stunt, prompts in stunts.BASIC.items() if stunt != stunts.AID}


def _choices(sheet: Sheet) -> list[str]:
    """Asking for a stunt alone matches six of these, which leaves the approach to the player."""
    basic = _STUNTS | sheet.moves
    return [*Approach, *(f"{approach} {stunt}" for stunt in basic for approach in Approach)]


def settle(context: Context, hero: Hero, attempt: Attempt, outcome: Outcome, card: Card) -> Card:
    """Let a roll answer a request for it. One for an approach alone takes any stunt."""
    if not isinstance(attempt.rolled, Approach):
        return card
    for what in dict.fromkeys([f"{attempt.rolled} {attempt.stunt or ''}".strip(), attempt.rolled]):
        answering = roll_requests.answered_by(context, hero, what)
        if answering.request:
            return answering.settle(card, VERDICTS[outcome])
    return card


def amend(context: Context, hero: Hero, now: LastStunt, interaction: int, card: Card) -> Card:
    """Tell any request that the roll answered how it stands after a Fudge point."""
    result = f"{result_title(f'{hero.name} rolls', now)}, with a Fudge point"
    verdict = VERDICTS[OUTCOMES[now.result]]
    return roll_requests.amend(
        context, hero, card, roll=interaction, result=result, verdict=verdict
    )


def _extras(hero: Hero, what: str) -> list[Option]:
    if not isinstance(exactly(what), Approach):
        return []
    basic = _STUNTS | HOMEBREW.lent(hero).moves
    return [Option(stunt, stunt, prompts.purpose) for stunt, prompts in basic.items()]


def _with_extras(action: RollApproach, values: Sequence[str]) -> RollApproach:
    return replace(action, stunt=values[0])


def _harm(context: Context, hero: Hero, dealt: Harm) -> Card:
    """The roll remembers the box that it marked, in case a Fudge point takes it back."""
    before = hero.sheet
    card = hurt(hero, dealt.amount, hero.armour)
    last, marked = hero.sheet.last_roll, hero.sheet.wounds[len(before.wounds) :]
    if marked and last and is_last_roll(hero, context.caller.interaction):
        hero.save(hero.sheet.but(last_roll=last.but(marked=marked[0])))
    return card


def _lift_harm(hero: Hero, _dealt: Harm) -> None:
    last = hero.sheet.last_roll
    if isinstance(last, LastStunt) and last.marked:
        hero.save(harm.unmark(hero.sheet, last.marked))


ASK = Ask(
    choices=_choices,
    action=lambda ref, what, number: RollApproach(character=ref, approach=what, number=number),
    reads=lambda sheet, typed: stunts.read_roll(typed, [*sheet.role_stunts, *sheet.moves]),
    targets=range(0),
    extras=_extras,
    with_extras=_with_extras,
    harm=_harm,
    lift_harm=_lift_harm,
    command="fudge roll",
)


@handles(RollApproach, prefetch=[roll_requests.prefetch, homebrew.BOOK.prefetch])
def roll_approach(context: Context, action: RollApproach) -> Card:
    approach, typed = stunts.untangle(action.approach, action.stunt)
    rolled, hero = read_rolled(approach), None
    if rolling.needs_sheet(context, action.character, rolled):
        hero = _roller(context, action.character, typed)
    stunt = _read_stunt(context, hero, typed) if typed else None
    basic = rolls.basic_stunt(hero.sheet, stunt) if hero and stunt else stunt
    if hero and basic == stunts.AID and (others := _others(context, hero)):
        hinder = stunts.means_hindering(typed or "")
        setup = ChooseWhomToAid(
            character=hero.ref, approach=approach, edge=action.edge, d6=action.d6, hinder=hinder
        )
        return views.whom_card(hero, setup, others)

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
        return views.second_ally_picker(hero, action, others)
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
        for stunt in (None, *stunts.BASIC, *moves(context, hero))
    }
    return views.builder_card(hero, action, approach, attempts, locked=context.hidden)


@handles(ChooseWhomToAid, read_only=True)
def choose_whom(context: Context, action: ChooseWhomToAid) -> Card:
    hero = _roller(context, action.character)
    return views.whom_card(hero, action, _others(context, hero), redraw=True)


def _roller(context: Context, character: str | None, stunt: str | None = None) -> Hero:
    def knows_it(sheet: Sheet) -> bool:
        return bool(names.matches(stunt or "", sheet.role_stunts))

    is_basic = not stunt or names.matches(stunt, stunts.BASIC) or stunts.basic_named(stunt)
    is_basic = is_basic or names.matches(stunt or "", moves(context))
    hero = characters.acting(context, Sheet, character, None if is_basic else knows_it)
    rolling.require_able(hero)
    return hero


def _read_stunt(context: Context, hero: Hero | None, typed: str) -> str:
    if hero is None:
        return stunts.read_stunt(typed, list(moves(context)), "basic stunt")
    known = list(dict.fromkeys([*hero.sheet.role_stunts, *moves(context, hero)]))
    return stunts.read_stunt(typed, known, f"stunt that {hero.name} knows")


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
        card = settle(context, hero, roll.attempt, roll.outcome, card)
    onward = [] if hero.unable else [views.next_roll_button(context, hero, roll)]
    steps = views.next_steps(hero, made, context.caller.interaction, target)
    return card.plus(controls=[*steps, *onward])


def _someone_else(context: Context, hero: Hero, typed: str) -> Hero:
    target = characters.target(context, Sheet, typed)
    if target is hero:
        raise Refusal(f"{hero.name} cannot aid or hinder their own roll. Choose someone else.")
    if (context.secluded or context.hidden) and target.owner and stage.is_unknown(context, hero):
        raise Refusal(
            f"{target.name}'s sheet would name {hero.name}, whom the players have not met. Do that"
            " in the open."
        )
    return target


def _others(context: Context, hero: Hero) -> list[Hero]:
    return [other for other in characters.on_stage(context, Sheet) if other is not hero]
