"""An attack, from its declaration through the defender's answer to the damage done."""

from dataclasses import replace

from bot.cards.card import Card
from bot.engine import characters, waits
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.encounters import turns
from bot.engine.handlers import handles
from bot.engine.waits import Wait
from bot.games.sparks.actions import Defend, ShowDefence, WithdrawAttack
from bot.games.sparks.handlers.health import news_of
from bot.games.sparks.handlers.rolls import pay
from bot.games.sparks.scene import clashes, table
from bot.games.sparks.scene.clashes import Clash, Means
from bot.games.sparks.scene.finding import Hero, Target
from bot.games.sparks.state import ATTACK, ENCOUNTER, Deed, PendingAttack
from bot.games.sparks.views import combat as views
from rules.refusal import Refusal
from rules.sparks import combat, daring, encounter, health
from rules.sparks.machine import damaged, worn
from rules.sparks.sheet import Sheet


def attack(context: Context, means: Means, target: Target) -> Card:
    """A player's character who can act gets to answer. Anything else is settled at once."""
    hero, defender = means.user, target.character
    if defender is hero:
        raise Refusal(f"{hero.name} needs someone else to attack.")
    defender.require_finished()
    if waiting := unanswered(context, means):
        raise Refusal(f"{waiting.name} has yet to answer the last attack. It can be withdrawn.")
    clash = clashes.clash(context, means, target)
    if defender.is_npc:
        return _resolve(context, clash)
    if target.machine or defender.unable:
        if hero.owner:
            asking = views.attack_title(means, target, "would attack")
            require_approval(context, asking, owner=defender.owner, pinned={"target": target.ref})
        return _resolve(context, clash)
    for lapsed in ATTACK.at_table(context).keys() - in_the_air(context).keys():
        ATTACK.drop(context, lapsed)
    pending = PendingAttack(
        attacker=hero.ref,
        defender=defender.ref,
        deed=means.deed if hero.is_npc else means.deed.but(what=""),  # a member's words are theirs
        since=context.now,
        channel=context.caller.channel if context.table_id == context.here else context.home,
    )
    return views.defence_card(context, ATTACK.add(context, pending), means, defender)


def in_the_air(context: Context) -> dict[str, tuple[PendingAttack, Hero]]:
    """The attacks that wait, each with its defender. One lapses if its attacker falls or leaves."""
    waiting = {}
    for key, pending in ATTACK.at_table(context).items():
        pair = characters.by_refs(context, Sheet, [pending.attacker, pending.defender])
        match characters.readable(pair):
            case [attacker, defender] if pending.deed.by_itself or not attacker.unable:
                waiting[key] = pending, defender
    return waiting


def unanswered(context: Context, means: Means) -> Hero | None:
    """Whoever has yet to answer this attacker. Each Clank is an attacker of its own."""
    for pending, defender in in_the_air(context).values():
        if pending.attacker == means.user.ref and _clank(pending.deed) == _clank(means.deed):
            return defender
    return None


def _clank(deed: Deed) -> str | None:
    return deed.machine if deed.by_itself else None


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
        return views.called_off(next(iter(attackers), None), defender, "comes to nothing")
    if action.steps:
        defender.require_able()
        defender.save(daring.spend(defender.sheet, action.steps * daring.RAISE_COST))
    context.targets[attacker.ref] = attacker.ref
    clash = clashes.clash(context, means, Target(defender), dodge=action.dodge, raised=action.steps)
    card = _resolve(context, clash)
    card.removes = not action.skipped
    return card


@handles(ShowDefence, read_only=True)
def show_defence(context: Context, action: ShowDefence) -> Card:
    defender = characters.acting(context, Sheet, action.character)
    pending = _pending(context, action.attack, defender)
    try:
        [attacker] = characters.by_refs(context, Sheet, [pending.attacker])
        means = clashes.means_of(context, attacker, pending.deed)
        card = views.defence_card(context, action.attack, means, defender)
    except (Refusal, ValueError):
        return views.lapsed(Defend(character=defender.ref, attack=action.attack))
    return replace(card, private=True, waiting=None, ping=())


@handles(WithdrawAttack)
def withdraw(context: Context, action: WithdrawAttack) -> Card:
    attacker = characters.acting(context, Sheet, action.character)
    defender = characters.by_ref(
        context, Sheet, _pending(context, action.attack, attacker).defender
    )
    ATTACK.drop(context, action.attack)
    return views.called_off(attacker, defender, "is withdrawn")


@waits.source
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
        )
        for key, (pending, defender) in in_the_air(context).items()
    ]


def _pending(context: Context, key: str, party_to_it: Hero) -> PendingAttack:
    pending = ATTACK.get(context, key)
    if pending and party_to_it.ref in (pending.attacker, pending.defender):
        return pending
    raise Refusal("That attack is settled already.")


def _resolve(context: Context, clash: Clash) -> Card:
    means, (defender, machine) = clash.means, clash.target
    hero, before = means.user, defender.sheet
    pay(context, hero, clash.attacking)
    result = combat.exchange(clash.attack, clash.defence, table.house_rules(context), context)
    if means.machine:
        hero.save(hero.sheet.with_machine(worn(means.machine, result.attack)))
    if clash.dodging and result.dodge:
        pay(context, defender, clash.dodging)
        if fight := ENCOUNTER.of(context, defender):
            fight.save(encounter.dodged(fight.state, defender.ref))
    excess = 0
    if machine is None:
        wounds, excess = health.hurt(before.wounds, result.levels, means.used.wound)
        defender.save(defender.sheet.but(wounds=wounds))
    else:
        machine = damaged(machine, result.levels)
        defender.save(defender.sheet.with_machine(machine))
    card = views.exchange_card(context, clash, result, excess)
    if machine and not machine.stability:
        last_hope = turns.outcome(ENCOUNTER.of(context, defender)) if defender.unable else []
        card.also = [views.wrecked(context, defender, machine), *last_hope]
    else:
        card.also = news_of(context, defender, before)
    return card
