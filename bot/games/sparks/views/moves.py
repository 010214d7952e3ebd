"""A machine or a Daring-Do Effect at work, where nobody is attacked."""

from dataclasses import replace

from bot.cards.card import Card, Option, Select
from bot.cards.markup import bold, italic, secret
from bot.engine.core.context import Context
from bot.games.sparks.actions.machines import UseMachine
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import house_rules
from bot.games.sparks.views import machines, specs
from bot.games.sparks.views.rolls import roll_card
from bot.games.sparks.views.wording import ACCENT, status
from rules.sparks import d10
from rules.sparks.effects import LEVELS_PER_SUCCESS, Effect
from rules.sparks.machine import BOTCH_FAILURES, BOTCH_USES, Machine
from rules.sparks.rolls import Attempt
from rules.text import count, count_dice


def actor(move: Move) -> str:
    """Who acts: a character, or their Clank."""
    if move.choice.by_itself and move.machine:
        return f"{move.user.name}'s {move.user.its(move.machine.name)}"
    return move.user.name


def description_lines(move: Move) -> list[str]:
    told = move.used.description if isinstance(move.used, Effect) else ""
    return [italic(told)] if told and not move.choice.by_itself else []


def worked(
    context: Context,
    move: Move,
    attempt: Attempt,
    rolled: d10.Roll,
    *,
    target: Target | None,
    healed: int,
) -> Card:
    hero, effect = move.user, move.used
    if move.choice.by_itself:
        did = f"{actor(move)} acts"
    elif move.machine:
        did = f"{hero.name} uses {move.machine.name}"
    else:
        did = f"{hero.name} dares{secret(hero, f' {effect}')}"
    if target and target != Target(hero):
        did += f" on {target.name}"
    card = roll_card(did, hero, attempt, rolled)
    lines = [*description_lines(move), *card.lines]
    if isinstance(effect, Effect) and rolled.successes:
        lines += _result(context, effect, rolled.successes, target, healed)
    is_healing = isinstance(effect, Effect) and effect.purpose == "healing"
    is_well = is_healing and target and not target.character.sheet.wounds.total
    return with_wear(context, replace(card, lines=lines), move, rolled, None if is_well else target)


def with_wear(
    context: Context, card: Card, move: Move, rolled: d10.Roll, target: Target | None
) -> Card:
    """The card with what the use did to its machine, and buttons for the next step with it."""
    hero = move.user
    if move.machine is None:
        return card
    machine = hero.sheet.machine(move.machine.name)
    is_news = machine.state != "working" or not rolled.successes
    lines = machines.wear_lines(hero.sheet, machine) if is_news else []
    if rolled.botched and machine.uses_left is None:
        lines.insert(0, "The GM says what goes wrong.")
    elif rolled.botched:
        lines.insert(0, f"A botch costs {BOTCH_USES} uses and counts as {BOTCH_FAILURES} failures.")
    if hero.secret:  # changes to its sheet are not announced
        lines.append(f"{machine.name}: {status(hero.sheet, machine)}")
    card = card.plus(lines=[secret(hero, line) for line in lines])
    if machine.state == "working" and hero.profile.scene:
        return card
    ref, effect = target.ref if target else None, str(move.choice.effect + 1)
    last = UseMachine(character=hero.ref, machine=move.choice.machine, target=ref, effect=effect)
    return card.plus(controls=[machines.next_steps(context, hero, machine, last)])


def which_effect(machine: Machine, use: UseMachine) -> Card:
    options = [
        Option(specs.effect_of(effect), str(at), effect.description or specs.purpose_of(effect))
        for at, effect in enumerate(machine.design.effects, 1)
    ]
    return Card(
        f"{machine.name} has {len(options)} Effects",
        accent=ACCENT,
        controls=[Select("Use one Effect", use, "effect", options)],
        private=True,
    )


def _result(
    context: Context, effect: Effect, successes: int, target: Target | None, healed: int
) -> list[str]:
    if effect.purpose == "weapon":
        damage = effect.damage(successes, house_rules(context))
        return [f"As a weapon: {bold(f'{damage} {effect.wound}')} damage"]
    if effect.purpose == "healing" and target:
        told = f"{target.name} heals {bold(count(healed, 'level'))}."
        return [secret(target.character, told, instead=f"{target.name} is treated.")]
    if effect.purpose == "healing":
        return [f"It can heal {bold(count(successes * LEVELS_PER_SUCCESS, 'level'))}."]
    if effect.purpose == "shield" and target:
        armour = bold(count_dice(target.character.sheet.shield))
        armour = secret(target.character, f"{armour} of armour", instead="a shield")
        return [f"{target.name} has {armour} until the scene ends."]
    return []
