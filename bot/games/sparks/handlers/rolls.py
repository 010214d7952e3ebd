"""Rolling a pool, and setting one up by tapping."""

from dataclasses import replace

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import roll_requests
from bot.games.sparks.actions.rolls import NO_ABILITY, BuildRoll, RollPool
from bot.games.sparks.scene import preparing
from bot.games.sparks.scene.preparing import Prepared
from bot.games.sparks.state import HINDRANCE, Choice, Hero
from bot.games.sparks.views import rolls as views
from rules.refusal import Refusal
from rules.sparks import d10, pools, rolls
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet


def pay(context: Context, hero: Hero | None, prepared: Prepared) -> None:
    """Spend what a roll costs, and use up the Daring-Do that was waiting for it."""
    if prepared.uses_hindrance:
        HINDRANCE.drop(context)
    if hero and prepared.sheet:
        hero.save(prepared.sheet)


def make_roll(
    context: Context,
    hero: Hero | None,
    attempt: Attempt,
    choice: Choice | None = None,
    cost: int = 0,
) -> tuple[Attempt, d10.Roll]:
    """Pay for a roll and make it. The attempt comes back with all that bore on it."""
    prepared = preparing.prepare(context, hero, attempt, choice, cost)
    pay(context, hero, prepared)
    return prepared.attempt, prepared.attempt.roll(context)


@handles(RollPool, prefetch=[roll_requests.prefetch])
def roll(context: Context, action: RollPool) -> Card:
    if _is_nobodys(context, action):
        return views.pool_card(None, action, *make_roll(context, None, *_declared(None, action)))
    hero = characters.acting(context, Sheet, action.character)
    what = pools.meant(hero.sheet, action.pool) or action.pool
    asked = roll_requests.answered_by(context, hero, what)
    action = replace(action, difficulty=asked.target(action.difficulty) or d10.USUAL)
    plain = rolls.attempt(hero.sheet, action.pool, d10.USUAL) if asked.request else None
    if plain and preparing.roller(hero).modified(plain).dice <= 0:
        card = views.no_dice(hero, what)  # a refusal would spare them the request's damage
        return asked.settle(card, "failure")
    attempt, rolled = make_roll(context, hero, *_declared(hero, action))
    card = views.pool_card(hero, action, attempt, rolled, again=not asked.request)
    return asked.settle(card, "success" if rolled.successes else "failure")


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
        prepared = preparing.prepare(context, hero, *_declared(hero, built))
        return views.builder(hero, action, built, prepared.attempt)
    except Refusal as refusal:  # the menus stay, so that it can be put right
        return views.builder(hero, action, built, str(refusal))


def _is_nobodys(context: Context, action: RollPool) -> bool:
    """A plain number of dice is the GM's own roll, and no business of a Spark at another table."""
    if action.character or action.daring or action.willpower or not pools.is_bare(action.pool):
        return False
    return context.is_gm or not characters.has_seat(context, Sheet)


def _declared(hero: Hero | None, action: RollPool) -> tuple[Attempt, Choice]:
    if hero and hero.sheet.wounds.incapacitated:
        hero.require_able()
    sheet = hero.sheet if hero else None
    attempt = rolls.attempt(sheet, action.pool, action.difficulty, specialty=action.specialty)
    return attempt, Choice(steps=action.daring, willpower=action.willpower)
