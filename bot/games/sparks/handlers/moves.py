"""Making a move: an attack, or a machine or Daring-Do Effect that heals, shields or just works."""

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.games.sparks.handlers import attacks
from bot.games.sparks.handlers.rolls import make_roll
from bot.games.sparks.scene import preparing
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import Hero
from bot.games.sparks.views import moves as views
from rules.refusal import Refusal
from rules.sparks import purposes, workshop
from rules.sparks.effects import LIFE_TO_HEAL_OTHERS, Effect


def do(context: Context, move: Move, target: Target | None) -> Card:
    hero, effect = move.user, move.used
    if target and move.purpose == "weapon":
        return attacks.attack(context, move, target)
    if not isinstance(effect, Effect):
        raise Refusal(f"Say whom {hero.name} attacks.")
    receiver = _receiver(hero, effect, target)
    attempt, rolled = make_roll(context, hero, move.attempt, move.choice, move.cost)
    if move.machine:
        hero.save(workshop.wear(hero.sheet, move.machine.name, rolled))
    healed = 0
    if receiver:
        before = receiver.sheet
        receiver.save(purposes.applied(before, effect, rolled.successes))
        healed = before.wounds.total - receiver.sheet.wounds.total
    on = target or (Target(receiver) if receiver else None)
    return views.worked(context, move, attempt, rolled, target=on, healed=healed)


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
    if effect.purpose == "healing" and not (receiver is hero or effect.heals_others):
        raise Refusal(f"{effect} heals only its user. Others take Life {LIFE_TO_HEAL_OTHERS}.")
    if effect.purpose == "healing" and not preparing.seems_curable(effect, receiver):
        raise Refusal(purposes.why_incurable(effect, receiver.sheet))
    return receiver
