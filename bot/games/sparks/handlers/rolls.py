"""Rolling a pool, and setting one up by tapping."""

from dataclasses import replace

from bot.cards.card import Card
from bot.engine import characters, roll_requests
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions.rolls import NO_ABILITY, BuildRoll, RollPool
from bot.games.sparks.scene import clashes
from bot.games.sparks.scene.clashes import Prepared
from bot.games.sparks.state import HINDRANCE, Deed, Hero
from bot.games.sparks.views import rolls as views
from rules.refusal import Refusal
from rules.sparks import d10, pools, rolls
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet


def pay(context: Context, hero: Hero | None, prepared: Prepared) -> Attempt:
    """Spend what a roll costs, and use up the Daring-Do that was waiting for it."""
    if prepared.uses_hindrance:
        HINDRANCE.drop(context)
    if hero and prepared.sheet:
        hero.save(prepared.sheet)
    return prepared.attempt


@handles(RollPool, prefetch=[roll_requests.prefetch])
def roll(context: Context, action: RollPool) -> Card:
    if _is_nobodys(context, action):
        attempt = pay(context, None, _prepared(context, None, action))
        return views.pool_card(None, action, attempt, attempt.roll(context))
    hero = characters.acting(context, Sheet, action.character)
    what = pools.meant(hero.sheet, action.pool) or action.pool
    asked = roll_requests.answered_by(context, hero, what)
    action = replace(action, difficulty=asked.target(action.difficulty) or d10.USUAL)
    if asked.request and not clashes.has_dice(
        hero, rolls.attempt(hero.sheet, action.pool, d10.USUAL)
    ):
        card = views.no_dice(hero, what)  # a refusal would spare them the request's damage
        asked.settle(card, "failure")
        return card
    attempt = pay(context, hero, _prepared(context, hero, action))
    rolled = attempt.roll(context)
    card = views.pool_card(hero, action, attempt, rolled)
    if asked.request:
        card.controls = []
    asked.settle(card, "success" if rolled.successes else "failure")
    return card


@handles(BuildRoll, read_only=True)
def build_roll(context: Context, action: BuildRoll) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    built = RollPool(
        character=hero.ref,
        pool=action.first if action.second == NO_ABILITY else f"{action.first} + {action.second}",
        difficulty=action.difficulty,
        daring=action.daring,
        willpower=action.willpower,
        specialty=action.specialty,
    )
    try:
        return views.builder(hero, action, built, _prepared(context, hero, built).attempt)
    except Refusal as refusal:  # the menus stay, so that it can be put right
        return views.builder(hero, action, built, str(refusal))


def _is_nobodys(context: Context, action: RollPool) -> bool:
    """A plain number of dice is the GM's own roll, and no business of a Spark at another table."""
    if action.character or action.daring or action.willpower or not pools.is_bare(action.pool):
        return False
    return context.is_gm or not characters.has_seat(context, Sheet)


def _prepared(context: Context, hero: Hero | None, action: RollPool) -> Prepared:
    if hero and hero.sheet.wounds.incapacitated:
        hero.require_able()
    sheet = hero.sheet if hero else None
    attempt = rolls.attempt(sheet, action.pool, action.difficulty, specialty=action.specialty)
    deed = Deed(steps=action.daring, willpower=action.willpower)
    return clashes.prepare(context, hero, attempt, deed)
