"""A machine or a Daring-Do Effect at work, where nobody is attacked."""

from bot.cards.card import Card, Option, Select
from bot.cards.markup import bold, italic, secret
from bot.engine.context import Context
from bot.games.sparks.actions.machines import UseMachine
from bot.games.sparks.scene.clashes import Means
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.state import house_rules
from bot.games.sparks.views import machines, specs
from bot.games.sparks.views.rolls import roll_card
from bot.games.sparks.views.wording import ACCENT, status
from rules.sparks import d10
from rules.sparks.effects import LEVELS_PER_SUCCESS, Effect
from rules.sparks.machine import BOTCH_FAILURES, BOTCH_USES, Machine
from rules.sparks.rolls import Attempt
from rules.text import count, count_dice


def actor(means: Means) -> str:
    """Who acts: a character, or their Clank."""
    if means.deed.by_itself and means.machine:
        return f"{means.user.name}'s {means.user.its(means.machine.name)}"
    return means.user.name


def description_lines(means: Means) -> list[str]:
    told = means.used.description if isinstance(means.used, Effect) else ""
    return [italic(told)] if told and not means.deed.by_itself else []


def worked(
    context: Context,
    means: Means,
    attempt: Attempt,
    rolled: d10.Roll,
    *,
    target: Target | None,
    healed: int,
) -> Card:
    hero, effect = means.user, means.used
    if means.deed.by_itself:
        did = f"{actor(means)} acts"
    elif means.machine:
        did = f"{hero.name} uses {means.machine.name}"
    else:
        did = f"{hero.name} dares{secret(hero, f' {effect}')}"
    if target and target != Target(hero):
        did += f" on {target.name}"
    card = roll_card(did, hero, attempt, rolled)
    card.lines = [*description_lines(means), *card.lines]
    if isinstance(effect, Effect) and rolled.successes:
        card.lines += _result(context, effect, rolled.successes, target, healed)
    is_healing = isinstance(effect, Effect) and effect.purpose == "healing"
    is_well = is_healing and target and not target.character.sheet.wounds.total
    add_wear(context, card, means, rolled, None if is_well else target)
    return card


def add_wear(
    context: Context, card: Card, means: Means, rolled: d10.Roll, target: Target | None
) -> None:
    """What a use did to its machine, and the next step with it: the same again, if it can be."""
    hero = means.user
    if means.machine is None:
        return
    machine = next(each for each in hero.sheet.machines if each.name == means.machine.name)
    is_news = machine.state != "working" or not rolled.successes
    lines = machines.wear_lines(hero.sheet, machine) if is_news else []
    if rolled.botched and machine.uses_left is None:
        lines.insert(0, "The GM says what goes wrong.")
    elif rolled.botched:
        lines.insert(0, f"A botch costs {BOTCH_USES} uses and counts as {BOTCH_FAILURES} failures.")
    for_gm = f"{machine.name}: {status(hero.sheet, machine)}"
    card.lines = [*card.lines, *(secret(hero, line) for line in lines)]
    if hero.secret:  # changes to its sheet are not announced
        card.lines.append(secret(hero, for_gm))
    if machine.state != "working" or not hero.profile.scene:
        last = UseMachine(
            character=hero.ref,
            machine=means.deed.machine,
            target=target.ref if target else None,
            effect=str(means.deed.effect + 1),
        )
        card.controls = [*card.controls, machines.next_steps(context, hero, machine, last)]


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
        return [f"{target.name} heals {bold(count(healed, 'level'))}."]
    if effect.purpose == "healing":
        return [f"It can heal {bold(count(successes * LEVELS_PER_SUCCESS, 'level'))}."]
    if effect.purpose == "shield" and target:
        armour = bold(count_dice(target.character.sheet.shield))
        return [f"{target.name} has {armour} of armour until the scene ends."]
    return []
