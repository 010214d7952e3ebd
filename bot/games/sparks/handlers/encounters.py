"""How Sparks plays an encounter: initiative, what ends a turn, and the Clanks that follow it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.live.waits import Wait
from bot.engine.play.encounters import turns
from bot.engine.play.forecasts import Forecasting
from bot.engine.play.turn_rules import Sides, TurnRules
from bot.games.sparks.handlers import attacks
from bot.games.sparks.scene import codes, finding, preparing
from bot.games.sparks.scene.finding import EncounterScene, Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import ATTACK, ENCOUNTER, Choice, Hero, house_rules
from bot.games.sparks.views import encounter as views
from rules import turn_order
from rules.forecast import Fight
from rules.refusal import Refusal
from rules.sparks import encounter, forecast, tactics
from rules.sparks.effects import Effect
from rules.sparks.encounter import Encounter
from rules.sparks.sheet import Sheet
from rules.turn_order import Fighter, Side


def own_attack(context: Context, hero: Hero) -> tuple[Move, Target]:
    """The attack that an NPC chooses for itself, as it does in a forecast."""
    scene = ENCOUNTER.require(context, hero)
    best = tactics.best_attack(finding.combatant(context, hero), house_rules(context))
    aimed = tactics.target(finding.sides(scene, hero)[1], scene.state.aims.get(hero.ref, ""))
    if not (best and aimed):
        lack = "nobody to attack" if best else "no dice to attack with"
        raise Refusal(f"{hero.name} has {lack}. End its turn.")
    if isinstance(used := best[0].weapon, Effect):
        machine = hero.sheet.machine(best[1])
        choice = Choice(machine=codes.ref(machine), effect=machine.design.effects.index(used))
    else:
        choice = Choice(weapon=used.name)
    target = Target.of(finding.fighters(scene)[aimed[0]], aimed[1])
    context.targets[target.ref] = aimed[0]
    return preparing.move_of(context, hero, choice), target


def after_acting(context: Context, move: Move, target: Target | None) -> list[Card]:
    """A move on one's own turn ends it. These are the cards that follow, if it does."""
    hero = move.user
    scene = ENCOUNTER.of(context, hero)
    if scene is None:
        return []
    state = scene.state
    if target and move.purpose == "weapon":
        state = state.but(aims=state.aims | {hero.ref: target.character.ref})
    if move.choice.weapon:
        state = state.but(weapons=state.weapons | {hero.ref: move.choice.weapon})
    if state.up == hero.ref and context.table_id == context.here:
        used = [move.choice.machine] if move.machine else []
        state = state.but(acted=True, machines_used=[*state.machines_used, *used])
    scene.save(state)
    return carry_on(context, hero)


def carry_on(context: Context, hero: Hero) -> list[Card]:
    """Finish the turn of one who has acted, unless a defence is awaited or the end is offered."""
    scene = ENCOUNTER.of(context, hero)
    if scene is None or scene.state.up != hero.ref or not scene.state.acted:
        return []
    if _awaits_defence(scene) or turns.beaten_side(scene):
        return []
    cards = _clanks_act(scene)
    if _awaits_defence(scene) or turns.beaten_side(scene):
        return cards
    return [*cards, turns.pass_turn(scene, scene.state)]


def after_withdrawing(context: Context, hero: Hero, choice: Choice) -> list[Card]:
    """Whoever withdraws the move of their turn may choose again."""
    scene = ENCOUNTER.of(context, hero)
    if scene is None or scene.state.up != hero.ref or choice.by_itself:
        return carry_on(context, hero)
    used = [ref for ref in scene.state.machines_used if ref != choice.machine]
    scene.save(scene.state.but(acted=False, machines_used=used))
    return [turns.turn_card(scene)]


def waits(scene: EncounterScene) -> list[Wait]:
    """While the turn waits for a defence, nobody is waiting for the attacker."""
    return [] if scene.state.acted and _awaits_defence(scene) else turns.waits(scene)


def turn_cards(scene: EncounterScene) -> list[Card]:
    return turns.turn_cards(scene) if waits(scene) else []


def _awaits_defence(scene: EncounterScene) -> bool:
    waiting = attacks.all_pending(scene.context).values()
    return any(pending.attacker == scene.state.up for pending, _ in waiting)


def _clanks_act(scene: EncounterScene) -> list[Card]:
    """Those of whoever is up that have not yet been used in this turn."""
    context, cards = scene.context, []
    hero = turns.who_is_up(scene)
    if hero is None or hero.damaged or not hero.sheet.clanks:
        return []
    everyone, used = finding.fighters(scene), list(scene.state.machines_used)
    for clank in hero.sheet.clanks:
        last = scene.state.aims.get(hero.ref, "")
        plan = tactics.clank_plan(clank, hero.ref, *finding.sides(scene, hero), last)
        if plan and codes.ref(clank) not in used:
            used.append(codes.ref(clank))
            effect, ref, machine = plan
            choice = Choice(machine=codes.ref(clank), effect=effect, by_itself=True)
            move = preparing.move_of(context, hero, choice)
            if not attacks.unanswered(context, move):
                context.targets[ref] = ref
                since = {each: each.sheet for each in (hero, everyone[ref])}
                card = attacks.do(context, move, Target.of(everyone[ref], machine))
                cards.append(replace(card, since=since))
    saved = ENCOUNTER.get(context, scene.key) or scene  # dodges have been counted since
    scene.save(saved.state.but(machines_used=used))
    return cards


def _initiative(context: Context, hero: Hero, side: Side) -> Fighter:
    total, rating = encounter.initiative(hero.sheet, context, hero.modifiers)
    return Fighter(ref=hero.ref, side=side, initiative=total, tiebreak=rating)


def _begin(context: Context, sides: Sides[Sheet]) -> Encounter:
    rolled = [_initiative(context, hero, side) for hero, side in sides.items()]
    return Encounter(order=tuple(turn_order.by_initiative(rolled)))


def _join(scene: EncounterScene, sides: Sides[Sheet]) -> Encounter:
    joining = []
    for hero, side in sides.items():
        earlier = scene.state.fighter(hero.ref)
        rolled = earlier or _initiative(scene.context, hero, side)
        joining.append(rolled.but(side=side))
    return turn_order.add(scene.state, joining)


def _leave(scene: EncounterScene, leaving: Sequence[Hero]) -> Encounter:
    """Shields and unanswered attacks do not outlast the scene."""
    refs = {hero.ref for hero in leaving}
    for key, pending in ATTACK.at_table(scene.context).items():
        if refs & {pending.attacker, pending.defender}:
            ATTACK.drop(scene.context, key)
    for hero in leaving:
        if not hero.damaged:
            hero.save(hero.sheet.but(shield=0))
    return scene.state


def _finish(scene: EncounterScene) -> list[Card]:
    _leave(scene, list(finding.fighters(scene).values()))
    return []


def _turn_passed(scene: EncounterScene, before: Encounter) -> Encounter:
    state = scene.state.but(acted=False, machines_used=())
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
    takes_turns=lambda hero: hero.finished and tactics.fights_on(hero.sheet),
)


def _forecast(context: Context, party: Sequence[Hero], foes: Sequence[Hero]) -> Fight:
    ours, theirs = ([finding.combatant(context, each) for each in side] for side in (party, foes))
    return forecast.prepare(ours, theirs, house_rules(context))


FORECASTING = Forecasting(prepare=_forecast, policy=forecast.POLICY)
