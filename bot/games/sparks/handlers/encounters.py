"""How Sparks plays an encounter: initiative, what ends a turn, and the Clanks that follow it."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.engine.context import Context
from bot.engine.encounters import turns
from bot.engine.turn_rules import Sides, TurnRules
from bot.engine.waits import Wait
from bot.games.sparks.handlers import attacks, deeds
from bot.games.sparks.scene import clashes, codes, table
from bot.games.sparks.scene.clashes import Means
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.table import Fight
from bot.games.sparks.state import ATTACK, ENCOUNTER, Deed, Hero
from bot.games.sparks.views import encounter as views
from rules import turn_order
from rules.sparks import encounter
from rules.sparks.encounter import Encounter
from rules.sparks.rolls import INITIATIVE
from rules.sparks.sheet import Sheet
from rules.turn_order import Fighter, Side


def after_acting(context: Context, means: Means, target: Target | None) -> list[Card]:
    """A deed on one's own turn ends it. These are the cards that follow, if it does."""
    hero = means.user
    fight = ENCOUNTER.of(context, hero)
    if fight is None:
        return []
    state = fight.state
    if target and means.purpose == "weapon":
        state = state.but(aims=state.aims | {hero.ref: target.character.ref})
    if means.deed.weapon:
        state = state.but(weapons=state.weapons | {hero.ref: means.deed.weapon})
    if state.up == hero.ref and context.table_id == context.here:
        used = [means.deed.machine] if means.machine else []
        state = state.but(acted=True, machines_used=[*state.machines_used, *used])
    fight.save(state)
    return carry_on(context, hero)


def carry_on(context: Context, hero: Hero) -> list[Card]:
    """Finish the turn of one who has acted, unless a defence is awaited or the end is offered."""
    fight = ENCOUNTER.of(context, hero)
    if fight is None or fight.state.up != hero.ref or not fight.state.acted:
        return []
    if _awaits_defence(fight) or turns.beaten_side(fight):
        return []
    cards = _clanks_act(fight)
    if _awaits_defence(fight) or turns.beaten_side(fight):
        return cards
    return [*cards, turns.pass_turn(fight, fight.state)]


def after_withdrawing(context: Context, hero: Hero, deed: Deed) -> list[Card]:
    """Whoever withdraws the deed of their turn may choose again."""
    fight = ENCOUNTER.of(context, hero)
    if fight is None or fight.state.up != hero.ref or deed.by_itself:
        return carry_on(context, hero)
    used = [ref for ref in fight.state.machines_used if ref != deed.machine]
    fight.save(fight.state.but(acted=False, machines_used=used))
    return [turns.turn_card(fight)]


def waits(fight: Fight) -> list[Wait]:
    """While the turn waits for a defence, nobody is waiting for the attacker."""
    return [] if fight.state.acted and _awaits_defence(fight) else turns.waits(fight)


def _awaits_defence(fight: Fight) -> bool:
    waiting = attacks.in_the_air(fight.context).values()
    return any(pending.attacker == fight.state.up for pending, _ in waiting)


def _clanks_act(fight: Fight) -> list[Card]:
    """Those of whoever is up that have not yet been used in this turn."""
    context, cards = fight.context, []
    hero = turns.who_is_up(fight)
    if hero is None or hero.damaged or not hero.sheet.clanks:
        return []
    everyone, used = table.fighters(fight), list(fight.state.machines_used)
    for clank in hero.sheet.clanks:
        sheets = {ref: each.sheet for ref, each in everyone.items()}
        plan = encounter.clank_plan(fight.state, hero.ref, clank, sheets)
        if plan and codes.ref(clank) not in used:
            used.append(codes.ref(clank))
            deed = Deed(machine=codes.ref(clank), effect=plan.effect, by_itself=True)
            means = clashes.means_of(context, hero, deed)
            if not attacks.unanswered(context, means):
                context.targets[plan.target] = plan.target
                cards.append(deeds.do(context, means, Target(everyone[plan.target])))
    saved = ENCOUNTER.get(context, fight.key) or fight  # dodges have been counted since
    fight.save(saved.state.but(machines_used=used))
    return cards


def _initiative(context: Context, hero: Hero, side: Side) -> Fighter:
    bonus = hero.modifiers("Dexterity", "Wits", INITIATIVE).total
    total, rating = encounter.initiative(hero.sheet, context, bonus)
    return Fighter(ref=hero.ref, side=side, initiative=total, tiebreak=rating)


def _begin(context: Context, sides: Sides[Sheet]) -> Encounter:
    rolled = [_initiative(context, hero, side) for hero, side in sides.items()]
    return Encounter(order=tuple(turn_order.by_initiative(rolled)))


def _join(fight: Fight, sides: Sides[Sheet]) -> Encounter:
    joining = []
    for hero, side in sides.items():
        earlier = fight.state.fighter(hero.ref)
        rolled = earlier or _initiative(fight.context, hero, side)
        joining.append(rolled.but(side=side))
    return turn_order.add(fight.state, joining)


def _leave(fight: Fight, leaving: Sequence[Hero]) -> Encounter:
    """Shields and unanswered attacks do not outlast the scene."""
    refs = {hero.ref for hero in leaving}
    for key, pending in ATTACK.at_table(fight.context).items():
        if refs & {pending.attacker, pending.defender}:
            ATTACK.drop(fight.context, key)
    for hero in leaving:
        if not hero.damaged:
            hero.save(hero.sheet.but(shield=0))
    return fight.state


def _finish(fight: Fight) -> list[Card]:
    _leave(fight, list(table.fighters(fight).values()))
    return []


def _turn_passed(fight: Fight, before: Encounter) -> Encounter:
    state = fight.state.but(acted=False, machines_used=())
    return state if state.round == before.round else state.but(dodges={})


TURN_RULES: TurnRules[Sheet, Encounter] = TurnRules(
    foe_command="spark foe",
    begin=_begin,
    join=_join,
    turn_card=views.turn_card,
    leave=_leave,
    turn_ending=_clanks_act,
    turn_passed=_turn_passed,
    finish=_finish,
    takes_turns=lambda hero: hero.finished and (not hero.unable or bool(hero.sheet.clanks)),
)
