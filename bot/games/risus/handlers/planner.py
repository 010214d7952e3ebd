"""Putting a move together by tapping. The action holds the choices so far."""

from dataclasses import replace

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.games.risus import scene
from bot.games.risus.actions import PlanMove, PromptAnswer
from bot.games.risus.handlers import fighters
from bot.games.risus.handlers.rolls import open_challenge
from bot.games.risus.scene import FightScene
from bot.games.risus.state import Hero
from bot.games.risus.views import planner as views
from bot.games.risus.views.aftermath import down_card
from bot.games.risus.views.rounds import hit_card
from rules.refusal import Refusal
from rules.risus import rolls
from rules.risus.fight import sides
from rules.risus.rolls import Move, Pool
from rules.risus.sheet import Sheet


@handles(PlanMove, read_only=True)
def plan_move(context: Context, action: PlanMove) -> Card:
    """An attack; or the answer to one, or to a contest, if that is what is awaited."""
    hero = fighters.fighter(context, action.character, action.stamp)
    if action.challenge:
        return _plan_contest(context, hero, action)
    if token := action.stamp or action.fight_stamp:
        fight = scene.ongoing(context, token=token)
    else:
        fight = scene.ongoing_or_new(context, hero)
    combat = fight.combat()
    pool = _pool(hero, action, combat.usual_move(hero.ref), combat.free_dice(hero.ref))
    token = fight.token(hero.ref) if hero.ref in combat.fight.fighters else None
    plan = replace(action, stamp=token, fight_stamp=None)
    if incoming := combat.fight.attack_on(hero.ref):
        return views.answer_plan(hero, pool, plan, fight.name(incoming.attackers[0]))
    combat.require_idle(hero.ref)
    foes = _foes(fight, hero)
    if not action.target and _is_ally(fight, hero, foes[0]):
        return views.no_foe(hero, plan, foes)
    foe = characters.target(context, Sheet, action.target) if action.target else foes[0]
    return views.attack_plan(fight, hero, pool, plan, foe=foe, foes=foes)


@handles(PromptAnswer, read_only=True)
def prompt_answer(context: Context, action: PromptAnswer) -> Card:
    """Whatever the fight is waiting for from the caller."""
    fight = fighters.callers_fight(context, action.fight_stamp)
    state = fight.combat().fight
    awaited = [ref for leader in state.awaited for ref in state.unit(leader)]
    if action.character:
        awaited = [ref for ref in awaited if ref in state.unit(action.character)]
    if not (heroes := fighters.stood_for(context, awaited)):
        raise Refusal("The fight is not waiting for you.")
    hero = heroes[0]
    if state.attack_on(hero.ref):
        return plan_move(context, PlanMove(character=hero.ref))
    if hit := state.hit_on(hero.ref):
        return hit_card(fight, hit)
    return down_card(fight, hero)


def _plan_contest(context: Context, hero: Hero, action: PlanMove) -> Card:
    challenge, challenger = open_challenge(context, action.challenge)
    cliche = None if action.cliche == scene.NO_CLICHE else hero.sheet.best.name
    free = rolls.contest_free_dice(cliche, asked=challenge.free_dice)
    pool = _pool(hero, action, Move(cliche=hero.sheet.best.name), free)
    return views.answer_plan(hero, pool, action, challenger.name)


def _pool(hero: Hero, action: PlanMove, usual: Move, free: int) -> Pool:
    sheet, move = hero.sheet, usual
    if action.cliche:
        move = scene.read_move(sheet, action.cliche, action.extras, pump=action.pump)
    move = rolls.affordable(sheet, move, free)
    kind = rolls.CONTESTS if action.challenge else rolls.FIGHTING
    return rolls.gather(sheet, move, free, modifiers=hero.modifiers(move.cliche or "", kind))


def _is_ally(fight: FightScene, hero: Hero, other: Hero) -> bool:
    """Whether two are on one side of the fight, or, short of both being in it, of one kind."""
    own, theirs = (fight.fight.fighters.get(each.ref) for each in (hero, other))
    if own and theirs:
        return own.side == theirs.side
    usual = sides.OPPOSITION if hero.is_npc else sides.PARTY
    return other.is_npc == hero.is_npc or (theirs is not None and theirs.side == usual)


def _foes(fight: FightScene, hero: Hero) -> list[Hero]:
    """Who can be attacked, likeliest first: enemies in the fight, then those outside it."""
    in_it = fight.fight.fighters
    own = in_it.get(hero.ref)

    def rank(other: Hero) -> tuple[bool, bool, bool]:
        ally = _is_ally(fight, hero, other)
        enemy = other.ref in in_it and not ally
        faced = own and fight.token(other.ref) == fight.token(hero.ref)
        return not enemy, not (enemy and faced), ally

    spared = {ref for ref, each in in_it.items() if each.state != "up"}
    spared.update(fight.fight.unit(hero.ref))
    everyone = characters.on_stage(fight.context, Sheet)
    foes = [each for each in reversed(everyone) if each.ref not in spared]
    if not foes:
        raise Refusal(f"There is nobody to attack. {views.HOW_FOES_COME}")
    return sorted(foes, key=rank)
