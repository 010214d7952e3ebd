"""Granting and spending Fudge points."""

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.pipeline import history
from bot.engine.play import several
from bot.games.fudge.actions import GrantPoints, SpendPoint
from bot.games.fudge.handlers import rolling, rolls
from bot.games.fudge.state import Hero
from bot.games.fudge.views import advancement as views
from bot.games.fudge.views import rolls as roll_views
from bot.games.fudge.views import scale as scale_views
from rules.fudge import aid, points
from rules.fudge.sheet import LastScale, LastStunt, Sheet
from rules.refusal import Refusal
from rules.text import tidy


def recipients(context: Context, character: str | None, amount: int, what: str) -> list[Hero]:
    """Whom the GM grants something to: the character named, or else the party."""
    if character:
        heroes = [characters.acting(context, Sheet, character)]
    else:
        heroes = characters.party(context, Sheet)
    context.require_gm(f"grant {what}")
    if amount == 0:
        raise Refusal(f"Grant 1 or more, or a negative number to take {what} away.")
    if not heroes:
        raise Refusal(f"No Fudge character is seated here. {command('fudge create')} makes one.")
    return heroes


@handles(GrantPoints)
@several.each_named(Sheet)
def grant_points(context: Context, action: GrantPoints) -> Card:
    heroes = recipients(context, action.character, action.amount, "Fudge points")
    for hero in heroes:
        hero.save(points.grant(hero.sheet, hero.name, action.amount))
    reason = action.reason and tidy(action.reason, "A reason")
    return views.granted_card(heroes, action.amount, "Fudge point", reason)


@handles(SpendPoint)
def spend_point(context: Context, action: SpendPoint) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    if action.reason:
        hero.save(points.spend(hero.sheet, hero.name))
        return views.spent_card(hero, tidy(action.reason, "A reason"))
    last, origin = hero.sheet.last_roll, hero.profile.last_roll
    if action.roll is not None and not roll_views.is_last_roll(hero, action.roll):
        raise Refusal(f"That is no longer {hero.name}'s last roll, and a point shifts only that.")
    if last is None or origin is None:
        raise Refusal(
            f"{hero.name} has no roll to shift. Roll first, or give a reason to spend a point on"
            " something else."
        )
    now = points.shift(last)
    spent = points.spend(hero.sheet, hero.name).but(last_roll=now)
    if not (action.anyway or points.changes_the_outcome(last)):
        return views.no_change_card(hero, now, origin.interaction)
    hero.save(spent)

    other = next(iter(characters.by_refs(context, Sheet, filter(None, [last.other]))), None)
    roll, private = origin.interaction, rolling.was_unseen(context, origin)
    if isinstance(last, LastStunt) and isinstance(now, LastStunt):
        card = roll_views.shifted_card(hero, last, now, private=private)
        if other and aid.takes_effect(now) and not aid.takes_effect(last):
            card = card.plus(lines=[rolling.deliver_aid(context, hero, other, hinder=now.hinder)])
        card = rolls.amend(context, hero, now, roll, card)
        card = card.plus(controls=roll_views.next_steps(hero, now, roll, other))
    elif isinstance(last, LastScale) and isinstance(now, LastScale):
        rival = other.name if other else "their opponent"
        card = scale_views.shifted_card(hero, rival, last, now, private=private)
        if other and roll_views.is_last_roll(other, roll):
            other.save(points.rival_shifted(other.sheet, now))
            card = card.plus(controls=roll_views.point_buttons(other, roll))
        card = card.plus(controls=scale_views.harm_buttons(hero, other, now, roll))
    if private and not hero.secret:
        return history.with_reveal(context, card)
    return card
