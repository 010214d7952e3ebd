"""An attack that waits for a player: answering it, seeing it again, and withdrawing it."""

from dataclasses import replace

from bot.cards.card import Card
from bot.engine import characters, live_cards, waits
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.waits import Wait
from bot.games.sparks.actions.combat import Defend, ShowDefence, WithdrawAttack
from bot.games.sparks.handlers import attacks, encounters
from bot.games.sparks.scene import clashes
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.state import ATTACK, Hero, PendingAttack
from bot.games.sparks.views import defences as views
from rules.refusal import Refusal
from rules.sparks import daring
from rules.sparks.sheet import Sheet


@handles(Defend)
def defend(context: Context, action: Defend) -> Card:
    defender = characters.acting(context, Sheet, action.character)
    pending = _pending(context, action.attack, defender)
    ATTACK.drop(context, action.attack)
    attackers = characters.by_refs(context, Sheet, [pending.attacker])
    try:
        [attacker] = attackers
        means = clashes.means_of(context, attacker, pending.deed)
        clashes.clash(context, means, Target(defender))
    except (Refusal, ValueError):  # since it was declared, they fell, left or lost the means
        card = views.called_off(next(iter(attackers), None), defender, "comes to nothing")
        card.also = [more for each in attackers for more in encounters.carry_on(context, each)]
        return card
    if action.steps:
        defender.require_able()
        defender.save(daring.spend(defender.sheet, action.steps * daring.RAISE_COST))
    context.targets[attacker.ref] = attacker.ref
    clash = clashes.clash(context, means, Target(defender), dodge=action.dodge, raised=action.steps)
    card = attacks.resolve(context, clash)
    card.removes = not action.skipped
    card.also = [*card.also, *encounters.carry_on(context, attacker)]
    return card


@handles(ShowDefence, read_only=True)
def show_defence(context: Context, action: ShowDefence) -> Card:
    defender = characters.acting(context, Sheet, action.character)
    _pending(context, action.attack, defender)
    if card := defence_card(context, action.attack):
        return replace(card, private=True, waiting=None, ping=())
    return views.lapsed(Defend(character=defender.ref, attack=action.attack))


@live_cards.draws(ATTACK.kind)
def defence_card(context: Context, key: str) -> Card | None:
    """The card of an attack that can still be made. An undo that reopens one posts it again."""
    if (pending := ATTACK.get(context, key)) is None:
        return None
    pair = characters.by_refs(context, Sheet, [pending.attacker, pending.defender])
    try:
        attacker, defender = pair
        means = clashes.means_of(context, attacker, pending.deed)
        return views.defence_card(context, key, means, defender)
    except (Refusal, ValueError):
        return None


@handles(WithdrawAttack)
def withdraw(context: Context, action: WithdrawAttack) -> Card:
    attacker = characters.acting(context, Sheet, action.character)
    pending = _pending(context, action.attack, attacker)
    defender = characters.by_ref(context, Sheet, pending.defender)
    ATTACK.drop(context, action.attack)
    card = views.called_off(attacker, defender, "is withdrawn")
    card.also = encounters.after_withdrawing(context, attacker, pending.deed)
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
        )
        for key, (pending, defender) in attacks.all_pending(context).items()
    ]


def _pending(context: Context, key: str, party_to_it: Hero) -> PendingAttack:
    pending = ATTACK.get(context, key)
    if pending and party_to_it.ref in (pending.attacker, pending.defender):
        return pending
    raise Refusal("That attack is settled already.")
