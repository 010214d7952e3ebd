"""Acting with a weapon, a machine or Daring-Do, which can also bend a difficulty or the story."""

from dataclasses import replace

from bot.cards.card import Card, Form
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play.encounters import turns
from bot.games.sparks.actions.combat import Aim, MakeAttack, ShowMoreMoves
from bot.games.sparks.actions.machines import UseMachine
from bot.games.sparks.actions.rolls import (
    EditStory,
    LowerDifficulty,
    OpenEditForm,
    OpenEffectForm,
    RaiseDifficulty,
    ShowDaring,
    WorkEffect,
)
from bot.games.sparks.handlers import attacks, encounters
from bot.games.sparks.scene import codes, finding, preparing
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import ENCOUNTER, HINDRANCE, Choice, Hero, Hindrance
from bot.games.sparks.views import daring as views
from bot.games.sparks.views import encounter
from bot.games.sparks.views.attacks import which_effect
from bot.games.sparks.views.encounter import Act
from rules import names
from rules.refusal import Refusal
from rules.sparks import daring, purposes
from rules.sparks.daring import MOST_EDIT_COST, RAISE_COST
from rules.sparks.machine import Machine
from rules.sparks.sheet import Sheet
from rules.sparks.weapons import Weapon
from rules.text import fold, tidy


@handles(MakeAttack)
def attack(context: Context, action: MakeAttack) -> Card:
    hero = characters.acting(context, Sheet, action.character, finding.has_design(action.using))
    if hero.is_npc and action.during and not action.target:
        _require_turn(context, hero, action.during)
        return _do(context, *encounters.own_attack(context, hero))
    arms = _arms(context, hero, action.using)
    if isinstance(arms, Weapon):
        return _act(context, hero, Choice(weapon=arms.name, steps=action.daring), action)
    use = UseMachine(
        character=hero.ref,
        machine=codes.ref(arms),
        daring=action.daring,
        target=action.target,
        effect="weapon",
        during=action.during,
    )
    return use_machine(context, use)


@handles(UseMachine)
def use_machine(context: Context, action: UseMachine) -> Card:
    hero, machine = finding.in_hand(context, action.character, action.machine)
    hero.require_able()
    machine.require_working()
    effect = purposes.chosen(machine.design.effects, action.effect)
    action = replace(action, character=hero.ref, machine=codes.ref(machine))
    if effect is None:
        return which_effect(machine, action)
    choice = Choice(machine=codes.ref(machine), effect=effect, steps=action.daring)
    return _act(context, hero, choice, replace(action, effect=str(effect + 1)))


@handles(WorkEffect)
def work_effect(context: Context, action: WorkEffect) -> Card:
    hero = finding.able_hero(context, action.character)
    feat = daring.read_effect(hero.sheet, action.spheres)
    what = tidy(action.what, "What happens") if action.what and action.what.strip() else ""
    action = replace(action, character=hero.ref)
    if "healing" in feat.open_purposes or (action.target and feat.open_purposes):
        return views.which_purpose(feat, action)
    choice = Choice(
        spheres=f"{feat} ({feat.purpose})",
        what=what,
        steps=action.steps,
        willpower=action.willpower,
    )
    return _act(context, hero, choice, action)


@handles(ShowMoreMoves, read_only=True)
def show_more_moves(context: Context, action: ShowMoreMoves) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    _require_turn(context, hero, action.during)
    return encounter.more_moves(context, hero, action.during)


@handles(Aim, read_only=True)
def aim(context: Context, action: Aim) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    _require_turn(context, hero, action.during)
    kind, named, steps = action.using[0], action.using[1:], action.daring
    ref, during = hero.ref, action.during
    act: Act
    if kind == codes.RAISE:
        return encounter.raise_card(context, hero, int(named))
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
    move = preparing.move_of(context, hero, choice.but(steps=steps))
    return encounter.aim_card(context, move, act, action)


def _act(context: Context, hero: Hero, choice: Choice, action: Act) -> Card:
    """Make a move, or ask for its target if it needs one and that is not plainly its user."""
    _require_turn(context, hero, action.during)
    move = preparing.move_of(context, hero, choice)
    if action.target and action.target.strip():
        return _do(context, move, finding.target(context, action.target))
    if move.purpose == "tool" or (not isinstance(action, MakeAttack) and action.untargeted):
        return _do(context, move, None)
    if preparing.targets(context, move) == [Target(hero)]:
        return _do(context, move, Target(hero))
    return encounter.aim_card(context, move, action)


def _do(context: Context, move: Move, target: Target | None) -> Card:
    hero = move.user
    if target and any(defender is hero for _, defender in attacks.all_pending(context).values()):
        raise Refusal(f"{hero.name} has an attack to answer first. {command('todo')} has it.")
    encounters.note_move(context, move, target)
    return encounters.with_next_step(context, attacks.do(context, move, target), hero)


def _require_turn(context: Context, hero: Hero, during: str) -> None:
    """A turn card's controls work in that turn alone. A typed command works at any time."""
    if during:
        scene = ENCOUNTER.require(context, token=during)
        turns.require_turn(scene, during, hero.ref)
        if scene.state.acted:
            raise Refusal(f"{hero.name} has acted in this turn already.")


def _arms(context: Context, hero: Hero, using: str | None) -> Weapon | Machine:
    """An ordinary weapon, or a machine that is one. An exact name wins."""
    if not using:
        return finding.usual_weapon(context, hero)
    arms: list[Machine | Weapon] = [*hero.sheet.machines, *finding.weapons(hero)]
    exact = [each for each in arms if fold(each.name) == fold(using)]
    found = exact[0] if exact else names.find(using, arms, "weapon", lambda each: each.name)
    if isinstance(found, Weapon) or found.design.is_weapon:
        return found
    raise Refusal(
        f"{found.name} is no weapon. {command('machine show')} can change what it is for."
    )


@handles(LowerDifficulty)
def lower(context: Context, action: LowerDifficulty) -> Card:
    hero = finding.able_hero(context, action.character)
    hero.save(daring.lower(hero.sheet, action.amount))
    return views.lowered(hero, action.amount)


@handles(RaiseDifficulty)
def hinder(context: Context, action: RaiseDifficulty) -> Card:
    hero = finding.able_hero(context, action.character)
    foe = characters.target(context, Sheet, action.target) if action.target else None
    if foe is hero or (hero.is_npc and not foe):
        raise Refusal(f"Name the foe whose roll {hero.name} makes harder, in the target option.")
    hero.save(daring.spend(hero.sheet, action.amount * RAISE_COST))
    if foe:
        held = daring.raised(foe.sheet.raised, action.amount)
        if foe.owner:
            asking = f"{hero.name} would raise {foe.name}'s next difficulty by {action.amount}"
            require_approval(context, asking, owner=foe.owner)
        foe.save(foe.sheet.but(raised=held))
    else:
        waiting = HINDRANCE.get(context)
        held = daring.raised(waiting.steps if waiting else 0, action.amount)
        HINDRANCE.put(context, Hindrance(steps=held))
    return views.raised(hero, foe, action.amount, held)


@handles(EditStory)
def edit_story(context: Context, action: EditStory) -> Card:
    """Even the Incapacitated may have a stroke of luck."""
    hero = characters.acting(context, Sheet, action.character)
    hero.require_finished()
    what, left = tidy(action.what, "A dramatic edit"), hero.sheet.daring_do
    cost = _read_offer(action.offer) if action.offer else action.cost
    sheet = daring.spend(hero.sheet, cost)
    require_approval(
        context,
        f"{hero.name} offers {cost} Daring-Do for a stroke of luck",
        details=views.luck_details(hero, what),
        terms=views.other_prices(cost, left),
        pinned={"cost": cost, "offer": ""},
    )
    hero.save(sheet)
    return views.luck(hero, cost, what)


@handles(ShowDaring, read_only=True)
def show(context: Context, action: ShowDaring) -> Card:
    return views.daring_card(context, characters.viewed(context, Sheet, action.character))


@handles(OpenEffectForm, read_only=True)
def open_effect_form(context: Context, action: OpenEffectForm) -> Form:
    return views.effect_form(characters.acting(context, Sheet, action.character))


@handles(OpenEditForm, read_only=True)
def open_edit_form(context: Context, action: OpenEditForm) -> Form:
    return views.edit_form(characters.acting(context, Sheet, action.character), action.cost)


def _read_offer(typed: str) -> int:
    offers = {str(cost): cost for cost in range(1, MOST_EDIT_COST + 1)}
    if fold(typed) not in offers:
        raise Refusal(f"An offer is a number from 1 to {MOST_EDIT_COST}.")
    return offers[fold(typed)]
