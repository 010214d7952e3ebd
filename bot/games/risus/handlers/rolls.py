"""Rolling a cliché: alone or in a contest, at the GM's request, or from `/roll` by name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards.card import Card, Option
from bot.engine.cast import characters, permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import waits
from bot.engine.live.approvals import require_approval
from bot.engine.live.waits import Wait
from bot.engine.play import roll_requests
from bot.engine.play.games import Ask, Harm
from bot.games.risus.actions import AnswerContest, Contest, DeclineContest, Extra, RollCliche
from bot.games.risus.handlers.fighters import after_losing_dice, after_pumping, require_in_the_open
from bot.games.risus.scene import having, read_move
from bot.games.risus.state import CHALLENGE, HOMEBREW, Challenge, Hero
from bot.games.risus.views import rolls as views
from bot.games.risus.views.blood import warning_for
from bot.games.risus.views.planner import pump_options, spending_options
from bot.games.risus.views.rolls import roll_card
from bot.games.risus.views.wording import notice
from rules.hazards import ticks_for
from rules.refusal import Refusal
from rules.risus import rolls, tactics
from rules.risus.blood import require_vampire
from rules.risus.clans import read_discipline
from rules.risus.rolls import Move, lose_dice
from rules.risus.sheet import Sheet
from rules.text import count_dice, listing


@handles(RollCliche, prefetch=[roll_requests.prefetch])
def roll_cliche(context: Context, action: RollCliche) -> Card:
    hero = characters.acting(context, Sheet, action.character, having(action.cliche))
    cliche = hero.sheet.cliche(action.cliche)
    move = read_move(hero.sheet, cliche.name, action.extras, pump=action.pump, bonus=action.bonus)
    pool = rolls.gather(hero.sheet, move, modifiers=hero.modifiers(cliche.name))
    discipline = _discipline(context, hero, action)
    sheet, rolled = rolls.roll(hero.sheet, pool, context)
    hero.save(sheet)
    answering = roll_requests.answered_by(context, hero, cliche.name)
    target = answering.target(action.target)
    card = roll_card(hero, rolled, target, discipline, again=None if answering.request else action)
    card = after_pumping(context, hero, rolled, card)
    if not target:
        return answering.settle(card, None)
    return answering.settle(card, rolled.verdict(target), ticks_for(rolled.total - target))


def _discipline(context: Context, hero: Hero, action: RollCliche) -> str | None:
    """The Discipline in use, if it is the vampire's own or the GM allows it anyway."""
    if not action.discipline:
        return None
    sheet, discipline = hero.sheet, read_discipline(action.discipline, HOMEBREW.lent(hero).homebrew)
    require_vampire(sheet)
    if discipline not in sheet.disciplines:
        if not action.override:
            own = listing(sheet.disciplines) or "none yet (choose them on the sheet)"
            raise Refusal(
                f"{discipline} is outside {hero.name}'s clan. As a {sheet.clan} they have {own}."
                " Set override to True for the GM to allow it."
            )
        what = f"{hero.name} asks to use {discipline}, from outside their clan"
        require_approval(context, what, pinned={"cliche": sheet.ref(sheet.cliche(action.cliche))})
    return discipline


def _extras(hero: Hero, what: str) -> list[Option]:
    return spending_options(hero.sheet) + pump_options(hero.sheet.named(what))


def _with_extras(action: RollCliche, values: Sequence[str]) -> RollCliche:
    pump = max((int(value) for value in values if value.isdecimal()), default=0)
    extras = [Extra(value) for value in values if not value.isdecimal()]
    return replace(action, extras=extras, pump=pump)


def _harm(context: Context, hero: Hero, harm: Harm) -> Card:
    """Damage is dice, lost from the cliché that was rolled."""
    hero.save(lose_dice(hero.sheet, hero.sheet.cliche(harm.rolled), harm.amount))
    fall = after_losing_dice(context, hero, hero.sheet.cliche(harm.rolled))
    return notice(f"{hero.name} loses {count_dice(harm.amount)}").plus(also=fall)


ASK = Ask(
    choices=lambda sheet: sheet.cliche_names,
    action=lambda ref, cliche, target: RollCliche(character=ref, cliche=cliche, target=target),
    needs_target=True,
    extras=_extras,
    with_extras=_with_extras,
    harm=_harm,
    command="risus roll",
)


MOST_CHALLENGES = 10  # that one player has open at a table


@handles(Contest)
def contest(context: Context, action: Contest) -> Card:
    hero = characters.acting(context, Sheet, action.character, having(action.cliche))
    rival = characters.target(context, Sheet, action.opponent)
    if rival is hero:
        raise Refusal(f"{hero.name} needs someone else as an opponent.")
    _require_able(hero, rival)
    move = read_move(hero.sheet, action.cliche, action.extras, pump=action.pump, bonus=action.bonus)
    free = rolls.contest_free_dice(move.cliche, asked=Extra.FREE_DICE in action.extras)
    rolls.gather(hero.sheet, move, free)
    challenge = Challenge(
        by=hero.ref,
        opponent=rival.ref,
        move=move,
        free_dice=free > 0,
        since=context.now,
        channel=context.caller.channel,
        secluded=context.secluded,
    )
    if action.against:
        if not permissions.may_play(context, rival):
            raise Refusal(f"{rival.name}'s cliché is not yours to choose. Leave out against.")
        return _settle(context, challenge, hero, rival, read_move(rival.sheet, action.against))
    if rival.is_npc and not rival.sheet.steered:
        return _settle(context, challenge, hero, rival, tactics.npc_move(rival.sheet))
    require_in_the_open(context, rival)
    _make_room(context, hero, rival)
    return views.challenge_card(context, hero, rival, CHALLENGE.add(context, challenge))


def _require_able(*rivals: Hero) -> None:
    if fallen := next((each for each in rivals if each.unable), None):
        raise Refusal(f"{fallen.name} is defeated, and cannot compete.")


def _make_room(context: Context, hero: Hero, rival: Hero) -> None:
    """Drop the challenge that a new one repeats, and those of anyone who has left the table."""
    theirs = 0
    for key, earlier in CHALLENGE.at_table(context).items():
        both = characters.by_refs(context, Sheet, [earlier.by, earlier.opponent])
        if len(both) < 2 or both == [hero, rival]:
            CHALLENGE.drop(context, key)
        elif both[0].owner == hero.owner:
            theirs += 1
    if theirs >= MOST_CHALLENGES:
        raise Refusal(
            f"You have {MOST_CHALLENGES} challenges waiting already. Call one off on its card."
        )


@handles(AnswerContest)
def answer_contest(context: Context, action: AnswerContest) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    challenge, challenger = open_challenge(context, action.key)
    if challenger.table_id != hero.table_id:
        raise Refusal(f"{challenger.name} and {hero.name} are no longer at the same table.")
    _require_able(hero, challenger)
    if warning := warning_for(hero, action):
        return warning
    CHALLENGE.drop(context, action.key)
    reply = read_move(hero.sheet, action.cliche, action.extras, pump=action.pump)
    return _settle(context, challenge, challenger, hero, reply)


@handles(DeclineContest)
def decline_contest(context: Context, action: DeclineContest) -> Card:
    challenge, challenger = open_challenge(context, action.key)
    rival = characters.by_ref(context, Sheet, challenge.opponent)
    if not any(each and permissions.may_play(context, each) for each in (challenger, rival)):
        raise Refusal("Only the two players in that contest, or the GM, can call it off.")
    CHALLENGE.drop(context, action.key)
    return views.declined(challenger, context.user)


@waits.source(CHALLENGE.kind)
def _open_challenges(context: Context) -> Iterator[Wait]:
    for key, challenge in CHALLENGE.at_table(context).items():
        both = characters.by_refs(context, Sheet, [challenge.by, challenge.opponent])
        if len(both) == 2:
            hero, rival = both
            yield Wait(
                rival,
                f"answer {hero.short_name(30)}'s challenge",
                challenge.since or context.now,
                challenge.channel or context.home,
                answer=views.answer_to(rival, key),
                skip=DeclineContest(key=key),
                secluded=challenge.secluded,
            )


def open_challenge(context: Context, key: str) -> tuple[Challenge, Hero]:
    challenge = CHALLENGE.get(context, key)
    challenger = challenge and characters.by_ref(context, Sheet, challenge.by)
    if not challenge or not challenger:
        raise Refusal("That contest is over.")
    context.settle_at(challenger.table_id)
    if context.shut_out:
        raise permissions.shut_out()
    return challenge, challenger


def _settle(context: Context, challenge: Challenge, hero: Hero, rival: Hero, reply: Move) -> Card:
    free = rolls.contest_free_dice(reply.cliche, asked=challenge.free_dice)
    move = rolls.affordable(hero.sheet, challenge.move, free)
    opening = []
    for each, chosen in ((hero, move), (rival, reply)):
        modifiers = each.modifiers(chosen.cliche or "", rolls.CONTESTS)
        pool = rolls.gather(each.sheet, chosen, free, modifiers=modifiers)
        sheet, rolled = rolls.roll(each.sheet, pool, context)
        each.save(sheet)
        opening.append(rolled)
    result = rolls.contest(opening[0], opening[1], context)
    card = views.contest_card(hero, rival, result, trimmed=move != challenge.move)
    card = after_pumping(context, hero, result.first, card)
    return after_pumping(context, rival, result.second, card)
