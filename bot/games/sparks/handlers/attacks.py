"""Making a move: an attack, or a machine or Daring-Do Effect that heals, shields or just works."""

from bot.cards.card import Card
from bot.cards.markup import bold
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.live.approvals import require_approval
from bot.games.sparks.handlers.health import news_of
from bot.games.sparks.handlers.rolls import make_roll, pay
from bot.games.sparks.scene import preparing
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.preparing import Move, PreparedAttack
from bot.games.sparks.state import ATTACK, ENCOUNTER, Choice, Hero, PendingAttack, house_rules
from bot.games.sparks.views import attacks as views
from bot.games.sparks.views.machines import wrecked
from rules.refusal import Refusal
from rules.sparks import combat, encounter, purposes, workshop
from rules.sparks.combat import Exchange
from rules.sparks.effects import LIFE_TO_HEAL_OTHERS, Effect
from rules.sparks.sheet import Sheet


def attack(context: Context, move: Move, target: Target) -> Card:
    """A player's character who can act gets to answer. Anything else is settled at once."""
    hero, defender = move.user, target.character
    if defender is hero:
        raise Refusal(f"{hero.name} needs someone else to attack.")
    defender.require_finished()
    if waiting := unanswered(context, move):
        raise Refusal(f"{waiting.name} has yet to answer the last attack. It can be withdrawn.")
    ready = preparing.attack(context, move, target)
    if defender.is_npc:
        return resolve(context, ready)
    if target.machine or defender.unable:
        if hero.owner and not move.choice.by_itself:
            asking = views.attack_title(move, target, "would attack")
            require_approval(context, asking, owner=defender.owner, pinned={"target": target.ref})
        return resolve(context, ready)
    for lapsed in ATTACK.at_table(context).keys() - all_pending(context).keys():
        ATTACK.drop(context, lapsed)
    pending = PendingAttack(
        attacker=hero.ref,
        defender=defender.ref,
        deed=move.choice,
        since=context.now,
        channel=context.caller.channel if context.table_id == context.here else context.home,
        secluded=context.secluded and context.table_id == context.here,
    )
    key = f"{hero.key}:{context.new_key()}"  # so that it is erased with the attacker
    ATTACK.put(context, pending, key)
    return views.defence_card(context, key, move, defender)


def all_pending(context: Context) -> dict[str, tuple[PendingAttack, Hero]]:
    """The attacks that wait, each with its defender. One lapses if its attacker falls or leaves."""
    waiting = {}
    for key, pending in ATTACK.at_table(context).items():
        pair = characters.by_refs(context, Sheet, [pending.attacker, pending.defender])
        match characters.readable(pair):
            case [attacker, defender] if pending.deed.by_itself or not attacker.unable:
                waiting[key] = pending, defender
    return waiting


def unanswered(context: Context, move: Move) -> Hero | None:
    """Whoever has yet to answer this attacker. Each Clank is an attacker of its own."""
    for pending, defender in all_pending(context).values():
        if pending.attacker == move.user.ref and _clank(pending.deed) == _clank(move.choice):
            return defender
    return None


def _clank(choice: Choice) -> str | None:
    return choice.machine if choice.by_itself else None


def settle(context: Context, ready: PreparedAttack) -> Exchange:
    """Pay for an attack, roll it, and apply its damage."""
    move, (defender, machine) = ready.move, ready.target
    hero = move.user
    pay(context, hero, ready.attacking)
    result = combat.exchange(ready.attack, ready.defence, house_rules(context), context)
    if move.machine:
        hero.save(workshop.wear(hero.sheet, move.machine.name, result.attack))
    if ready.dodging and result.dodge:
        pay(context, defender, ready.dodging)
        if scene := ENCOUNTER.of(context, defender):
            scene.save(encounter.dodged(scene.state, defender.ref))
    struck = machine.name if machine else ""
    defender.save(combat.hit(defender.sheet, result.levels, move.used.wound, struck))
    return result


def resolve(context: Context, ready: PreparedAttack) -> Card:
    """Settle an attack. Its card tells of a fall or a wreck, unless the table will not see it."""
    defender, machine = ready.target
    before = defender.sheet
    card = views.exchange_card(context, ready, settle(context, ready), before.wounds)
    if machine and not (wreck := defender.sheet.machine(machine.name)).stability:
        news = [wrecked(context, defender, wreck)]
    else:
        news = news_of(context, defender, before)
    if context.hidden or not news:
        return card.plus(also=news)
    return card.plus(lines=[bold(news[0].title)], controls=news[0].controls if machine else [])


def do(context: Context, move: Move, target: Target | None) -> Card:
    hero, effect = move.user, move.used
    if target and move.purpose == "weapon":
        return attack(context, move, target)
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
    return views.worked(context, move, attempt, rolled, target=target, healed=healed)


def _receiver(hero: Hero, effect: Effect, target: Target | None) -> Hero | None:
    """Who is healed or shielded."""
    if target is None or effect.purpose in ("weapon", "tool"):
        return None
    receiver = target.character
    if target.machine:
        raise Refusal(f"That works on people. {target.name} can be repaired.")
    if effect.purpose == "healing" and not (receiver is hero or effect.heals_others):
        raise Refusal(f"{effect} heals only its user. Others take Life {LIFE_TO_HEAL_OTHERS}.")
    if effect.purpose == "healing" and not preparing.seems_curable(effect, receiver):
        raise Refusal(purposes.why_incurable(effect, receiver.sheet))
    return receiver
