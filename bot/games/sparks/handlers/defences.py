"""An attack that waits for a player: answering it, seeing it again, and withdrawing it."""

from dataclasses import replace
from functools import partial

from bot.cards.card import DELETED, Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import live_cards, waits
from bot.engine.live.waits import Wait
from bot.games.sparks.actions.combat import Defend, ShowDefence, WithdrawAttack
from bot.games.sparks.handlers import attacks, encounters
from bot.games.sparks.scene import preparing
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import ATTACK, Hero, PendingAttack
from bot.games.sparks.views import attacks as views
from rules.refusal import Refusal
from rules.sparks import daring
from rules.sparks.sheet import Sheet


@handles(Defend)
def defend(context: Context, action: Defend) -> Card:
    defender = characters.acting(context, Sheet, action.character)
    pending = _pending(context, action.attack, defender)
    ATTACK.drop(context, action.attack)
    attacker = characters.by_ref(context, Sheet, pending.attacker)
    if (move := _still_possible(context, pending)) is None:
        card = views.called_off(attacker, defender, "comes to nothing")
        return encounters.with_next_step(context, card, attacker) if attacker else card
    if action.steps:
        defender.require_able()
        defender.save(daring.spend(defender.sheet, action.steps * daring.RAISE_COST))
    context.targets[pending.attacker] = pending.attacker
    ready = preparing.attack(
        context, move, Target(defender), dodge=action.dodge, raised=action.steps
    )
    card = replace(
        attacks.resolve(context, ready), leaves_behind=None if action.skipped else DELETED
    )
    return encounters.with_next_step(context, card, move.user)


@handles(ShowDefence, read_only=True)
def show_defence(context: Context, action: ShowDefence) -> Card:
    defender = characters.acting(context, Sheet, action.character)
    _pending(context, action.attack, defender)
    card = _as_it_stands(context, action.attack, defender)
    return replace(card, private=True, waiting=None, ping=())


def _as_it_stands(context: Context, key: str, defender: Hero) -> Card:
    return defence_card(context, key) or views.lapsed(Defend(character=defender.ref, attack=key))


@live_cards.draws(ATTACK.kind)
def defence_card(context: Context, key: str) -> Card | None:
    """The card of an attack that can still be made. An undo that reopens one posts it again."""
    if (pending := ATTACK.get(context, key)) and (move := _still_possible(context, pending)):
        [defender] = characters.by_refs(context, Sheet, [pending.defender])
        return views.defence_card(context, key, move, defender)
    return None


def _still_possible(context: Context, pending: PendingAttack) -> Move | None:
    """The move, unless its attacker has since fallen, left, or lost what they attack with."""
    try:
        attacker, defender = characters.by_refs(
            context, Sheet, [pending.attacker, pending.defender]
        )
        move = preparing.move_of(context, attacker, pending.deed)
        return preparing.attack(context, move, Target(defender)).move
    except (Refusal, ValueError):
        return None


@handles(WithdrawAttack)
def withdraw(context: Context, action: WithdrawAttack) -> Card:
    attacker = characters.acting(context, Sheet, action.character)
    pending = _pending(context, action.attack, attacker)
    defender = characters.by_ref(context, Sheet, pending.defender)
    ATTACK.drop(context, action.attack)
    card = views.called_off(attacker, defender, "is withdrawn")
    encounters.take_back_move(context, attacker, pending.deed)
    return card


@waits.source(ATTACK.kind)
def awaited(context: Context) -> list[Wait]:
    """A defence that is skipped is a dodge."""
    return [
        Wait(
            character=defender,
            what="answer an attack",
            since=pending.since,
            channel=pending.channel,
            answer=ShowDefence(character=defender.ref, attack=key),
            skip=Defend(character=defender.ref, attack=key, skipped=True),
            secluded=pending.secluded,
            draw=partial(_as_it_stands, context, key, defender),
        )
        for key, (pending, defender) in attacks.all_pending(context).items()
    ]


def _pending(context: Context, key: str, party_to_it: Hero) -> PendingAttack:
    pending = ATTACK.get(context, key)
    if pending and party_to_it.ref in (pending.attacker, pending.defender):
        return pending
    raise Refusal("That attack is settled already.")
