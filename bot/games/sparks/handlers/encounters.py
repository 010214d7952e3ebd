"""How Sparks plays an encounter: initiative, a turn and its Clanks, and groups of foes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.markup import bold
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import groups, seating
from bot.engine.play.encounters import controls, turns
from bot.engine.play.forecasts import Forecasting
from bot.engine.play.turn_rules import Sides, TurnRules
from bot.games.sparks.actions.combat import AttackTogether, ClearBeatenFoes, ShowFoes
from bot.games.sparks.handlers import attacks
from bot.games.sparks.scene import codes, finding, preparing
from bot.games.sparks.scene.finding import EncounterScene, Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import ATTACK, ENCOUNTER, Choice, Hero, house_rules
from bot.games.sparks.views import encounter as views
from bot.games.sparks.views.attacks import group_card
from bot.games.sparks.views.wording import ACCENT
from rules import turn_order
from rules.forecast import Fight
from rules.refusal import Refusal
from rules.sparks import encounter, forecast, tactics
from rules.sparks.effects import Effect
from rules.sparks.encounter import Encounter
from rules.sparks.sheet import Sheet
from rules.turn_order import Fighter, Side


def own_attack(context: Context, hero: Hero, preferred: str = "") -> tuple[Move, Target]:
    """The attack that an NPC chooses for itself, as in a forecast, or on the `preferred` foe."""
    scene = ENCOUNTER.require(context, hero)
    best = tactics.best_attack(finding.combatant(context, hero), house_rules(context))
    last = preferred or scene.state.aims.get(hero.ref, "")
    aimed = tactics.target(finding.sides(scene, hero)[1], last)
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


def note_move(context: Context, move: Move, target: Target | None) -> None:
    """Record a move that is about to be made. One on its user's own turn is that turn's."""
    hero = move.user
    scene = ENCOUNTER.of(context, hero)
    if scene is None:
        return
    state = scene.state
    if target and move.purpose == "weapon":
        state = state.but(aims=state.aims | {hero.ref: target.character.ref})
        state = encounter.attacked(state, hero.ref)
    if move.choice.weapon:
        state = state.but(weapons=state.weapons | {hero.ref: move.choice.weapon})
    if state.up == hero.ref and context.table_id == context.here:
        used = [move.choice.machine] if move.machine else []
        made = state.attacks + bool(target and move.purpose == "weapon")
        state = state.but(acted=True, attacks=made, machines_used=[*state.machines_used, *used])
    scene.save(state)


def _count_attack(context: Context, hero: Hero) -> None:
    scene = ENCOUNTER.require(context, hero)
    scene.save(encounter.attacked(scene.state, hero.ref))


def take_back_move(context: Context, hero: Hero, choice: Choice) -> None:
    """Whoever withdraws the only attack of their turn may choose again."""
    scene = ENCOUNTER.of(context, hero)
    if scene is None or choice.by_itself:
        return
    scene.save(encounter.attacked(scene.state, hero.ref, -1))
    if scene.state.up == hero.ref:
        used = [ref for ref in scene.state.machines_used if ref != choice.machine]
        made = max(0, scene.state.attacks - 1)
        scene.save(scene.state.but(acted=made > 0, attacks=made, machines_used=used))


def with_next_step(context: Context, card: Card, hero: Hero) -> Card:
    """Return a move's result with End turn, or with End encounter once a side is beaten."""
    scene = ENCOUNTER.of(context, hero)
    if card.waiting or context.hidden or scene is None:
        return card
    if outcome := turns.outcome(scene):
        offer = outcome[0]
        ending = replace(card, controls=offer.controls, waiting=offer.waiting)
        return ending.plus(lines=[bold(offer.title)], controls=card.controls)
    ending = controls.with_end_turn(card, scene, hero)
    return card if ending is card else ending.plus(controls=card.controls)


@handles(AttackTogether, prefetch=[ENCOUNTER.prefetch])
def attack_together(context: Context, action: AttackTogether) -> Card:
    """The turns of the NPC who is up and of its group. They share out the targets, who dodge."""
    leader = finding.able_hero(context, action.character)
    scene = ENCOUNTER.require(context, token=action.during)
    turns.require_turn(scene, action.during, leader.ref)
    group, chosen = finding.group_of(scene, leader), groups.picked(context, Sheet, action.picked)
    if scene.state.acted or leader not in group:
        raise Refusal(f"{leader.name} can no longer lead an attack in this turn.")
    exchanges = []
    for at, attacker in enumerate(group):
        opponents = scene.state.opponents(attacker.ref)
        standing = [each for each in chosen if each.ref in opponents and not each.unable]
        with suppress(Refusal):  # one with no dice to attack with keeps its turn
            if standing:
                aimed = own_attack(context, attacker, standing[at % len(standing)].ref)
                ready = preparing.attack(context, *aimed)
                _count_attack(context, attacker)
                exchanges.append((ready, attacks.settle(context, ready)))
    if not exchanges:
        raise Refusal("Nobody that you chose is still standing, or none of them can attack.")
    scene = ENCOUNTER.require(context, leader)  # dodges have been counted since
    struck = dict.fromkeys(ready.target.character for ready, _ in exchanges)
    fallen = [bold(f"{each.name} is Incapacitated") for each in struck if each.unable]
    acted = [ready.move.user.ref for ready, _ in exchanges]
    return turns.end_group_turn(scene, acted, group_card(exchanges), fallen)


@handles(ShowFoes, read_only=True)
def show_foes(context: Context, action: ShowFoes) -> Card:
    context.require_gm("see the foes' numbers")
    everyone = finding.fighters(ENCOUNTER.require(context, token=action.serial))
    return views.foes_card([each for each in everyone.values() if each.is_npc])


@handles(ClearBeatenFoes)
def clear_beaten_foes(context: Context, action: ClearBeatenFoes) -> Card:
    """Retire those who are still down, which frees their names."""
    context.require_gm("clear away foes")
    beaten = [each for each in _beaten(context, action.foes) if not each.profile.scene]
    if not beaten:
        raise Refusal("No beaten foes are left to clear away.")
    for foe in beaten:
        seating.retire(context, foe)
    return Card(f"Beaten foes cleared away: {len(beaten)}", accent=ACCENT)


def _beaten(context: Context, refs: Sequence[str]) -> list[Hero]:
    """The fallen mooks and brutes among them. An NPC with dots is kept for another day."""
    found = characters.readable(characters.by_refs(context, Sheet, refs))
    here = [each for each in found if each.table_id == context.table_id]
    return [each for each in here if each.is_npc and each.sheet.is_foe and each.unable]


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
    settled = [card for card in cards if not card.waiting]
    return [*views.clank_cards(hero, settled), *(card for card in cards if card.waiting)]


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
    took_part = [each.ref for each in (*scene.state.order, *scene.state.left)]
    beaten = _beaten(scene.context, took_part)
    return [views.clearing_card(beaten)] if beaten else []


def _turn_passed(scene: EncounterScene, before: Encounter) -> Encounter:
    state = scene.state.but(acted=False, attacks=0, machines_used=())
    return state if state.round == before.round else state.but(dodges={}, round_attacks={})


TURN_RULES: TurnRules[Sheet, Encounter] = TurnRules(
    foe_command="spark foe",
    begin=_begin,
    join=_join,
    turn_card=views.turn_card,
    leave=_leave,
    turn_ending=_clanks_act,
    turn_passed=_turn_passed,
    finish=_finish,
    has_acted=lambda scene, _hero: scene.state.acted,
    takes_turns=lambda hero: hero.finished and tactics.fights_on(hero.sheet),
)


def _forecast(context: Context, party: Sequence[Hero], foes: Sequence[Hero]) -> Fight:
    ours, theirs = ([finding.combatant(context, each) for each in side] for side in (party, foes))
    return forecast.prepare(ours, theirs, house_rules(context))


FORECASTING = Forecasting(prepare=_forecast, policy=forecast.POLICY)
