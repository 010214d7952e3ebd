"""Doing a deed: an attack, or a machine or Daring-Do Effect that heals, shields or just works."""

from bot.cards.card import Card
from bot.engine.context import Context
from bot.games.sparks.handlers import attacks
from bot.games.sparks.handlers.rolls import pay
from bot.games.sparks.scene import clashes
from bot.games.sparks.scene.clashes import Means
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.state import Hero
from bot.games.sparks.views import deeds as views
from rules.refusal import Refusal
from rules.sparks import purposes
from rules.sparks.effects import Effect
from rules.sparks.machine import worn


def do(context: Context, means: Means, target: Target | None) -> Card:
    hero, effect = means.user, means.used
    if target and means.purpose == "weapon":
        return attacks.attack(context, means, target)
    if not isinstance(effect, Effect):
        raise Refusal(f"Say whom {hero.name} attacks.")
    receiver = _receiver(hero, effect, target)
    attempt = pay(
        context, hero, clashes.prepare(context, hero, means.attempt, means.deed, means.cost)
    )
    rolled = attempt.roll(context)
    if means.machine:
        hero.save(hero.sheet.with_machine(worn(means.machine, rolled)))
    healed = 0
    if receiver:
        before = receiver.sheet
        receiver.save(purposes.applied(effect, rolled.successes, before))
        healed = before.wounds.total - receiver.sheet.wounds.total
    on = target or (Target(receiver) if receiver else None)
    return views.worked(context, means, attempt, rolled, target=on, healed=healed)


def _receiver(hero: Hero, effect: Effect, target: Target | None) -> Hero | None:
    """Who is healed or shielded. With no target that is its user, if they need it."""
    if effect.purpose in ("weapon", "tool"):
        return None
    if target is None:
        is_needed = effect.purpose == "shield" or purposes.can_heal(effect, hero.sheet)
        return hero if is_needed else None
    receiver = target.character
    if target.machine:
        raise Refusal(f"That works on people. {target.name} can be repaired.")
    if receiver is not hero:
        purposes.require_reaches_others(effect)
    is_plain_to_see = not (receiver.secret and receiver.sheet.wounds.total)
    if effect.purpose == "healing" and is_plain_to_see:
        purposes.require_can_heal(effect, receiver.sheet)
    return receiver
