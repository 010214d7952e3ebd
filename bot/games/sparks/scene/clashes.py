"""What a roll or an attack would be, before anything is paid."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.context import Context
from bot.games.sparks.scene import finding
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.table import soak_pool, weapons
from bot.games.sparks.state import ENCOUNTER, HINDRANCE, Deed, Hero, house_rules
from rules import names
from rules.refusal import Refusal
from rules.sparks import combat, daring, rolls
from rules.sparks.combat import Attack, Defence
from rules.sparks.effects import Effect, Purpose
from rules.sparks.machine import Machine
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.weapons import Weapon


class Prepared(NamedTuple):
    """A roll with all that bears on it, and its roller's sheet once it is paid for."""

    attempt: Attempt
    sheet: Sheet | None
    uses_hindrance: bool


def prepare(
    context: Context, hero: Hero | None, attempt: Attempt, deed: Deed | None = None, cost: int = 0
) -> Prepared:
    """`cost` is in Daring-Do. A Clank's roll is none of its Spark's."""
    deed = deed or Deed()
    is_gms = hero.is_npc if hero else context.is_gm
    waiting = HINDRANCE.get(context) if is_gms and not context.hidden else None
    if waiting:
        attempt = attempt.hindered(waiting.steps)
    sheet = hero.sheet if hero else None
    if hero and not deed.by_itself:
        sheet = hero.sheet
        attempt = _modified(hero, attempt)
        if cost or deed.steps or deed.willpower:
            hero.require_finished()  # a draft's pools can still shrink
        if cost:
            daring.spend(sheet, cost + deed.steps)  # so that a refusal names the whole price
            sheet = daring.spend(sheet, cost)
        sheet, attempt = rolls.commit(
            sheet, attempt, steps=deed.steps, willpower=deed.willpower, public=not context.hidden
        )
    attempt.require_dice()
    return Prepared(attempt, sheet, waiting is not None)


@dataclass(frozen=True)
class Means:
    """A deed, with what it names looked up."""

    user: Hero
    deed: Deed
    used: Weapon | Effect
    attempt: Attempt
    machine: Machine | None = None
    cost: int = 0  # in Daring-Do

    @property
    def purpose(self) -> Purpose:
        return self.used.purpose if isinstance(self.used, Effect) else "weapon"


def means_of(context: Context, hero: Hero, deed: Deed) -> Means:
    sheet = hero.sheet
    if not deed.by_itself:
        hero.require_able()
    if deed.machine:
        machine = finding.among(sheet.machines, deed.machine, hero)
        machine.require_working()
        effects = machine.design.effects
        if deed.effect >= len(effects):
            raise Refusal(f"{machine.name} no longer has that Effect.")
        return Means(hero, deed, effects[deed.effect], rolls.activation(machine.design), machine)
    if deed.spheres:
        feat = daring.read_effect(sheet, deed.spheres)._replace(description=deed.what)
        cost = daring.effect_cost(feat, house_rules(context))
        return Means(hero, deed, feat, rolls.daring_effect(sheet, feat), cost=cost)
    weapon = names.find(deed.weapon, weapons(hero), "weapon", lambda each: each.name)
    return Means(hero, deed, weapon, combat.weapon_roll(sheet, weapon))


def has_dice(hero: Hero, attempt: Attempt) -> bool:
    """Whether wounds and conditions leave anything to roll."""
    return _modified(hero, attempt).dice > 0


def _modified(hero: Hero, attempt: Attempt) -> Attempt:
    return attempt.modified(hero.modifiers(*attempt.traits, *attempt.kinds))


class Clash(NamedTuple):
    """An attack and its defence, ready to be rolled."""

    means: Means
    target: Target
    attack: Attack
    defence: Defence
    attacking: Prepared
    dodging: Prepared | None


def clash(
    context: Context, means: Means, target: Target, *, dodge: bool = True, raised: int = 0
) -> Clash:
    """`raised` is the steps that the defender pays for now."""
    attempt, defence, dodging = means.attempt.as_attack().hindered(raised), Defence(), None
    if target.machine:
        attempt = combat.against_machine(attempt, target.machine.design)
    else:
        dodging = dodge_of(context, target.character) if dodge else None
        soak = soak_pool(target.character, means.used.wound)
        defence = Defence(dodging.attempt if dodging else None, soak)
    attacking = prepare(context, means.user, attempt, means.deed, means.cost)
    attack = Attack(attacking.attempt, means.used, means.user.sheet.rating("Strength"))
    return Clash(means, target, attack, defence, attacking, dodging)


def dodge_of(context: Context, hero: Hero) -> Prepared | None:
    """Their next dodge, unless they are down or have no dice left for one."""
    if hero.unable:
        return None
    scene = ENCOUNTER.of(context, hero)
    earlier = scene.state.dodges.get(hero.ref, 0) if scene else 0
    try:
        return prepare(context, hero, combat.dodge_roll(hero.sheet, earlier))
    except Refusal:
        return None
