"""Granting and spending Fudge points."""

from bot.cards.card import Action, Button, Card
from bot.cards.markup import bold, command
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.history import offer_reveal
from bot.games.fudge.actions import GrantPoints, SpendPoint
from bot.games.fudge.handlers.roller import Hero
from bot.games.fudge.views import verdicts, wording
from bot.games.fudge.views.outcomes import leave_effect, outcome_card
from rules.fudge import points
from rules.fudge.rolls import OUTCOMES, Outcome
from rules.fudge.sheet import LastScale, LastStunt, Sheet
from rules.ladder import clamp
from rules.refusal import Refusal
from rules.text import count, tidy


def point_command(character: str | None, amount: int | None, reason: str | None) -> Action:
    return (
        SpendPoint(character=character, reason=reason)
        if amount is None
        else GrantPoints(character=character, amount=amount, reason=reason)
    )


def offer(context: Context, hero: Hero, roll: int | None = None) -> list[Button]:
    """A button for a roll, this turn's unless given, if a point could change how it ends."""
    sheet, roll = hero.sheet, roll or context.caller.interaction
    last = sheet.last_roll
    if hero.secret or not (sheet.fudge_points and last and last.id == roll):
        return []
    if points.obstacle(last):
        return []
    spending = SpendPoint(character=hero.ref, roll=roll)
    if isinstance(last, LastScale):  # the margin counts too, so even a winner may want one
        label = f"Fudge point for {hero.short_name(20)}"
        return [Button(label + " (GM's call)" * last.settled, spending)]
    better = OUTCOMES[clamp(last.result + 1)]
    helps = better is not OUTCOMES[last.result]
    return [Button(f"Fudge point: {better}", spending, "primary")] * helps


@handles(GrantPoints)
def grant(context: Context, action: GrantPoints) -> Card:
    heroes = (
        [characters.acting(context, Sheet, action.character)]
        if action.character
        else characters.party(context, Sheet)
    )
    context.require_gm("grant Fudge points")
    if action.amount == 0:
        raise Refusal("Grant 1 or more, or a negative number to take points away.")
    if not heroes:
        raise Refusal(f"No Fudge character is seated here. {command('fudge create')} makes one.")
    for hero in heroes:
        hero.save(points.grant(hero.sheet, hero.name, action.amount))
    who, each = (heroes[0].name, "") if len(heroes) == 1 else ("The party", " each")
    return Card(
        f"{who} {'gains' if action.amount > 0 else 'loses'} {count(abs(action.amount), 'Fudge point')}{each}",  # noqa: E501
        [tidy(action.reason, "A reason")] if action.reason else [],
        accent=wording.ACCENT,
        about=heroes[0],
    )


@handles(SpendPoint)
def spend(context: Context, action: SpendPoint) -> Card:
    """Spend a point on the last roll, which must be `roll` if given; or else for a `reason`."""
    hero = characters.acting(
        context, Sheet, action.character, fits=lambda sheet: sheet.fudge_points > 0
    )
    last = hero.sheet.last_roll
    if action.reason:
        hero.save(points.spend(hero.sheet, hero.name))
        lines = [tidy(action.reason, "A reason")]
        return Card(
            f"{hero.name} spends a Fudge point",
            lines,
            footnote="No roll was shifted.",
            accent=wording.ACCENT,
        )
    if action.roll is not None and (last is None or last.id != action.roll):
        raise Refusal(f"That is no longer {hero.name}'s last roll, and a point shifts only that.")
    if last is None:
        raise Refusal(
            f"{hero.name} has no roll to shift. Roll first, or give a reason to spend a point on"
            " something else."
        )
    now = points.shift(last)
    hero.save(points.spend(hero.sheet, hero.name).but(last_roll=now))
    other = characters.by_ref(context, Sheet, last.other) if last.other else None
    if other and (other is hero or other.table_id != hero.table_id):
        other = None
    if isinstance(last, LastStunt) and isinstance(now, LastStunt):
        card = _retell_stunt(context, hero, last, now, other)
    elif isinstance(last, LastScale) and isinstance(now, LastScale):
        card = _retell_scale(context, hero, last, now, other)
    card.private = last.hidden or last.private_thread not in (None, context.caller.channel)
    if card.private and not hero.secret:
        offer_reveal(context, card)
    return card


def _retell_stunt(
    context: Context, hero: Hero, last: LastStunt, now: LastStunt, target: Hero | None
) -> Card:
    shift = f"Fudge point: {last.result.word} → {bold(now.result.word)}"
    card = outcome_card(f"{hero.name} shifts the roll to", now, [shift])
    rescued = OUTCOMES[last.result] is Outcome.FAILURE is not OUTCOMES[now.result]
    if target and rescued:
        card.lines = [*card.lines, leave_effect(context, hero, target, hinder=now.hinder)]
    return card


def _retell_scale(
    context: Context, hero: Hero, last: LastScale, now: LastScale, rival: Hero | None
) -> Card:
    card = verdicts.verdict(hero.name, now)
    if now.settled:
        card.lines = [verdicts.SETTLED, verdicts.flag(f"{hero.name} spent a Fudge point")]
        return card
    before, after = (verdicts.spot(roll.total, roll.shared_scale) for roll in (last, now))
    card.lines = [f"Fudge point: {before} → {bold(after)}"]
    theirs = rival.sheet.last_roll if rival else None
    if rival and isinstance(theirs, LastScale) and theirs.id == now.id:
        rival.save(rival.sheet.but(last_roll=theirs.but(against=now.total)))
        card.controls = offer(context, rival, now.id)
    return card
