"""Declaring an attack, and resolving it into damage done."""

from bot.cards.card import Card
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.encounters import turns
from bot.games.sparks.handlers.health import news_of
from bot.games.sparks.handlers.rolls import pay
from bot.games.sparks.scene import clashes
from bot.games.sparks.scene.clashes import Clash, Means
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.state import ATTACK, ENCOUNTER, Deed, Hero, PendingAttack, house_rules
from bot.games.sparks.views import attacks as views
from bot.games.sparks.views import defences
from rules.refusal import Refusal
from rules.sparks import combat, encounter, health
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
        return resolve(context, clash)
    if target.machine or defender.unable:
        if hero.owner:
            asking = views.attack_title(means, target, "would attack")
            require_approval(context, asking, owner=defender.owner, pinned={"target": target.ref})
        return resolve(context, clash)
    for lapsed in ATTACK.at_table(context).keys() - all_pending(context).keys():
        ATTACK.drop(context, lapsed)
    pending = PendingAttack(
        attacker=hero.ref,
        defender=defender.ref,
        deed=means.deed,
        since=context.now,
        channel=context.caller.channel if context.table_id == context.here else context.home,
        secluded=context.secluded and context.table_id == context.here,
    )
    key = f"{hero.key}:{context.new_key()}"  # so that it is erased with the attacker
    ATTACK.put(context, pending, key)
    return defences.defence_card(context, key, means, defender)


def all_pending(context: Context) -> dict[str, tuple[PendingAttack, Hero]]:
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
    for pending, defender in all_pending(context).values():
        if pending.attacker == means.user.ref and _clank(pending.deed) == _clank(means.deed):
            return defender
    return None


def _clank(deed: Deed) -> str | None:
    return deed.machine if deed.by_itself else None


def resolve(context: Context, clash: Clash) -> Card:
    means, (defender, machine) = clash.means, clash.target
    hero, before = means.user, defender.sheet
    pay(context, hero, clash.attacking)
    result = combat.exchange(clash.attack, clash.defence, house_rules(context), context)
    if means.machine:
        hero.save(hero.sheet.with_machine(worn(means.machine, result.attack)))
    if clash.dodging and result.dodge:
        pay(context, defender, clash.dodging)
        if scene := ENCOUNTER.of(context, defender):
            scene.save(encounter.dodged(scene.state, defender.ref))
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
