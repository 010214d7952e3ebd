"""The three ways to act: with a weapon, with a machine, or with a Daring-Do Effect."""

from dataclasses import replace

from bot.cards.card import Action, Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play.encounters import turns
from bot.games.sparks.actions.combat import Aim, MakeAttack
from bot.games.sparks.actions.machines import UseMachine
from bot.games.sparks.actions.rolls import WorkEffect
from bot.games.sparks.handlers import attacks, encounters, moves
from bot.games.sparks.scene import codes, finding, preparing, table
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import ENCOUNTER, Choice, Hero
from bot.games.sparks.views import aiming
from bot.games.sparks.views.moves import which_effect
from rules import names
from rules.refusal import Refusal
from rules.sparks import daring, purposes
from rules.sparks.machine import Machine
from rules.sparks.sheet import Sheet
from rules.sparks.weapons import Weapon
from rules.text import fold, tidy


@handles(MakeAttack)
def attack(context: Context, action: MakeAttack) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    if hero.is_npc and action.during and not action.target:
        _require_turn(context, hero, action.during)
        return _do(context, *encounters.own_attack(context, hero))
    choice = _arms(context, hero, action.using).but(steps=action.daring)
    return _act(context, hero, choice, action.target, action.during)


@handles(UseMachine)
def use_machine(context: Context, action: UseMachine) -> Card:
    hero, machine = finding.in_hand(context, action.character, action.machine)
    hero.require_able()
    machine.require_working()
    effect = purposes.chosen(machine.design.effects, action.effect)
    if effect is None:
        again = replace(action, character=hero.ref, machine=codes.ref(machine))
        return which_effect(machine, again)
    choice = Choice(machine=codes.ref(machine), effect=effect, steps=action.daring)
    return _act(context, hero, choice, action.target, action.during)


@handles(WorkEffect)
def work_effect(context: Context, action: WorkEffect) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    feat = daring.read_effect(hero.sheet, action.spheres)
    what = tidy(action.what, "What happens") if action.what and action.what.strip() else ""
    choice = Choice(
        spheres=f"{feat} ({feat.purpose})",
        what=what,
        steps=action.steps,
        willpower=action.willpower,
    )
    return _act(context, hero, choice, action.target, action.during)


@handles(Aim, read_only=True)
def aim(context: Context, action: Aim) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    _require_turn(context, hero, action.during)
    kind, named, steps = action.using[0], action.using[1:], action.daring
    ref, during = hero.ref, action.during
    act: Action
    if kind == codes.RAISE:
        return aiming.raise_card(context, hero, int(named))
    if kind == codes.MACHINE:
        machine, _, at = named.partition(":")
        choice = Choice(machine=machine, effect=int(at))
        effect = str(choice.effect + 1)
        act = UseMachine(character=ref, machine=machine, effect=effect, daring=steps, during=during)
    elif kind == codes.FEAT:
        choice = Choice(spheres=named)
        act = WorkEffect(character=ref, spheres=named, steps=steps, during=during)
    else:
        choice = Choice(weapon=named)
        act = MakeAttack(character=ref, target="", using=named, daring=steps, during=during)
    return aiming.aim_card(
        context, action, preparing.move_of(context, hero, choice.but(steps=steps)), act
    )


def _act(context: Context, hero: Hero, choice: Choice, typed: str | None, during: str) -> Card:
    _require_turn(context, hero, during)
    move = preparing.move_of(context, hero, choice)
    target = finding.target(context, typed) if typed and typed.strip() else None
    return _do(context, move, target)


def _do(context: Context, move: Move, target: Target | None) -> Card:
    hero = move.user
    if target and any(defender is hero for _, defender in attacks.all_pending(context).values()):
        raise Refusal(f"{hero.name} has an attack to answer first. {command('todo')} has it.")
    return moves.do(context, move, target).plus(also=encounters.after_acting(context, move, target))


def _require_turn(context: Context, hero: Hero, during: str) -> None:
    """A turn card's controls work in that turn alone. A typed command works at any time."""
    if during:
        scene = ENCOUNTER.require(context, token=during)
        turns.require_turn(scene, during, hero.ref)
        if scene.state.acted:
            raise Refusal(f"{hero.name} has acted in this turn already.")


def _arms(context: Context, hero: Hero, using: str | None) -> Choice:
    """An ordinary weapon, or a machine's first weapon Effect. An exact name wins."""
    if not using:
        return Choice(weapon=table.usual_weapon(context, hero).name)
    arms: list[Machine | Weapon] = [*hero.sheet.machines, *table.weapons(hero)]
    exact = [each for each in arms if fold(each.name) == fold(using)]
    found = exact[0] if exact else names.find(using, arms, "weapon", lambda each: each.name)
    if not isinstance(found, Machine):
        return Choice(weapon=found.name)
    for at, effect in enumerate(found.design.effects):
        if effect.purpose == "weapon":
            return Choice(machine=codes.ref(found), effect=at)
    raise Refusal(
        f"{found.name} is no weapon. {command('machine show')} can change what it is for."
    )
