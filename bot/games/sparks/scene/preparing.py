"""What a roll or an attack would be, before anything is paid."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.core.context import Context
from bot.games.sparks.scene import finding
from bot.games.sparks.scene.finding import Target, weapons
from bot.games.sparks.state import ENCOUNTER, HINDRANCE, Choice, Hero, house_rules
from rules import names
from rules.refusal import Refusal
from rules.sparks import combat, daring, purposes, rolls, tactics
from rules.sparks.combat import Attack, Defence
from rules.sparks.effects import Effect, Purpose
from rules.sparks.machine import Machine
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.tactics import Combatant
from rules.sparks.weapons import Weapon


class Prepared(NamedTuple):
    """A roll with all that bears on it, and its roller's sheet once it is paid for."""

    attempt: Attempt
    sheet: Sheet | None
    uses_hindrance: bool


def prepare(
    context: Context,
    hero: Hero | None,
    attempt: Attempt,
    choice: Choice | None = None,
    cost: int = 0,
) -> Prepared:
    """`cost` is in Daring-Do. A Clank's roll is none of its Spark's."""
    choice = choice or Choice()
    is_gms = hero.is_npc if hero else context.is_gm
    waiting = HINDRANCE.get(context) if is_gms and not context.hidden else None
    if waiting:
        attempt = attempt.hindered(waiting.steps)
    sheet = hero.sheet if hero else None
    if hero and not choice.by_itself:
        sheet = hero.sheet
        attempt = roller(hero).modified(attempt)
        if cost or choice.steps or choice.willpower:
            hero.require_finished()  # a draft's pools can still shrink
        if cost:
            daring.spend(sheet, cost + choice.steps)  # so that a refusal names the whole price
            sheet = daring.spend(sheet, cost)
        sheet, attempt = rolls.commit(
            sheet,
            attempt,
            steps=choice.steps,
            willpower=choice.willpower,
            public=not context.hidden,
        )
    attempt.require_dice()
    return Prepared(attempt, sheet, waiting is not None)


@dataclass(frozen=True)
class Move:
    """A choice with its weapon or Effect looked up, and the roll that it takes."""

    user: Hero
    choice: Choice
    used: Weapon | Effect
    attempt: Attempt
    machine: Machine | None = None
    cost: int = 0  # in Daring-Do

    @property
    def purpose(self) -> Purpose:
        return self.used.purpose if isinstance(self.used, Effect) else "weapon"


def move_of(context: Context, hero: Hero, choice: Choice) -> Move:
    sheet = hero.sheet
    if not choice.by_itself:
        hero.require_able()
    if choice.machine:
        machine = finding.among(sheet.machines, choice.machine, hero)
        machine.require_working()
        effects = machine.design.effects
        if choice.effect >= len(effects):
            raise Refusal(f"{machine.name} no longer has that Effect.")
        return Move(hero, choice, effects[choice.effect], rolls.activation(machine.design), machine)
    if choice.spheres:
        feat = daring.read_effect(sheet, choice.spheres)._replace(description=choice.what)
        cost = daring.effect_cost(feat, house_rules(context))
        return Move(hero, choice, feat, rolls.daring_effect(sheet, feat), cost=cost)
    weapon = names.find(choice.weapon, weapons(hero), "weapon", lambda each: each.name)
    return Move(hero, choice, weapon, combat.weapon_roll(sheet, weapon))


def seems_curable(effect: Effect, patient: Hero) -> bool:
    """Whether healing may be tried. What kinds of wound a secret NPC has is not given away."""
    own = patient.sheet
    return bool(own.wounds.total) if patient.secret else purposes.can_heal(effect, own)


def targets(context: Context, move: Move) -> list[Target]:
    """Those on whom a move is likely to be made, and would do something."""
    hero, effect = move.user, move.used
    likely = finding.targets(context, hero, move.purpose)
    if isinstance(effect, Effect) and effect.purpose == "healing":
        patients = likely if effect.heals_others else [Target(hero)]
        return [each for each in patients if seems_curable(effect, each.character)]
    return likely


def roller(hero: Hero) -> Combatant:
    """The hero with the conditions and items that bear on their rolls."""
    return Combatant(hero.sheet, modifiers=hero.modifiers)


class PreparedAttack(NamedTuple):
    """An attack and its defence, ready to be rolled."""

    move: Move
    target: Target
    attack: Attack
    defence: Defence
    attacking: Prepared
    dodging: Prepared | None


def attack(
    context: Context, move: Move, target: Target, *, dodge: bool = True, raised: int = 0
) -> PreparedAttack:
    """`raised` is the steps that the defender pays for now."""
    attempt, defence, dodging = move.attempt.as_attack().hindered(raised), Defence(), None
    if target.machine:
        attempt = combat.against_machine(attempt, target.machine.design)
    else:
        dodging = _dodge(context, target.character) if dodge else None
        soak = combat.soak_pool(target.character.sheet, move.used.wound, target.character.armour)
        defence = Defence(dodging.attempt if dodging else None, soak)
    attacking = prepare(context, move.user, attempt, move.choice, move.cost)
    blow = Attack(attacking.attempt, move.used, move.user.sheet.rating("Strength"))
    return PreparedAttack(move, target, blow, defence, attacking, dodging)


def _dodge(context: Context, hero: Hero) -> Prepared | None:
    """Their next dodge, unless they are down or have no dice left for one."""
    scene = ENCOUNTER.of(context, hero)
    dodge = tactics.dodge(roller(hero), scene.state.dodges.get(hero.ref, 0) if scene else 0)
    return prepare(context, hero, dodge) if dodge else None
