"""Damage, soaking and healing."""

from bot.cards.card import Accent, Button, Card
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions import Damage, Heal, Soak
from bot.games.sparks.handlers.rolls import make, roll_card
from bot.games.sparks.views.wording import condition
from rules.refusal import Refusal
from rules.sparks import health
from rules.sparks.health import SOAK_DIFFICULTY
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.text import count


@handles(Damage)
def damage(context: Context, action: Damage) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before = hero.sheet.wounds
    wounds, excess = health.hurt(before, action.amount, action.kind)
    hero.save(hero.sheet.but(wounds=wounds))
    lines = [condition(wounds)]
    if action.amount - excess > wounds.total - before.total:
        lines.append("The track is full, so lighter wounds got worse.")
    if excess:
        lines.append(f"{count(excess, 'level')} past Incapacitated: the GM decides their fate.")
    soaking = Soak(
        character=hero.ref,
        amount=action.amount,
        bashing=before.bashing,
        lethal=before.lethal,
        aggravated=before.aggravated,
    )
    return Card(
        f"{hero.name} takes {action.amount} {action.kind} damage",
        lines,
        accent=Accent.FAILURE,
        controls=[Button("Soak with Stamina", soaking, "primary", once="s")]
        * (action.kind == "bashing"),
        about=hero,
    )


@handles(Soak)
def soak(context: Context, action: Soak) -> Card:
    """Take a bashing blow again, less what Stamina stops. The last three are the wounds before."""
    hero = characters.acting(context, Sheet, action.character)
    before = health.Wounds(
        bashing=action.bashing, lethal=action.lethal, aggravated=action.aggravated
    )
    if hero.sheet.wounds != health.hurt(before, action.amount, "bashing")[0]:
        raise Refusal(f"{hero.name}'s health has changed since that blow, so it is too late.")
    stamina = Attempt((("Stamina", hero.sheet.rating("Stamina")),), SOAK_DIFFICULTY)
    stamina, rolled = make(context, hero, stamina)
    soaked = min(action.amount, rolled.successes)
    hero.save(hero.sheet.but(wounds=health.hurt(before, action.amount - soaked, "bashing")[0]))
    card = roll_card(
        f"{hero.name} soaks {soaked} of {action.amount}", stamina, rolled, secret=False
    )
    card.lines, card.private = [*card.lines, condition(hero.sheet.wounds)], hero.secret
    return card


@handles(Heal)
def heal(context: Context, action: Heal) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before = hero.sheet.wounds
    wounds = health.heal(before, action.amount, action.kind)
    hero.save(hero.sheet.but(wounds=wounds))
    return Card(
        f"{hero.name} heals {count(before.total - wounds.total, 'level')}",
        [condition(wounds)],
        accent=Accent.SUCCESS,
        about=hero,
    )
