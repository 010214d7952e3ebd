"""Abilities put to something other than the agent's own d20; stances, weakness and gear."""

from collections.abc import Sequence
from typing import Literal

from bot.cards.card import Button, Card
from bot.cards.words import signed
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import SetExposure, SetGear, SetStance, UseAbility
from bot.games.agents.handlers import health, menus, scene, tracker
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import Agent, told
from rules.agents import bonuses, derived, rounds
from rules.agents import encounter as order
from rules.agents.abilities import Ability
from rules.agents.creation import ONLY_ARTIFICIAL
from rules.agents.health import heal, is_hurt
from rules.agents.sheet import MOST_HP
from rules.refusal import Refusal


@handles(UseAbility)
def use(context: Context, action: UseAbility) -> Card:
    on = action.on
    agent = scene.able(context, action.character, action.during)
    used = agent.sheet.ability(action.ability)
    aimed = scene.aimed_at(context, action.target, action.others, action.picked)
    targets = aimed or [agent]
    bonuses.check_reach(used, others=targets != [agent], several=len(targets) > 1)
    if on is None and used.name == "Healing" and not agent.sheet.round:
        on = "full heal" if aimed or is_hurt(agent.sheet) else None
    if on is None and targets != [agent]:
        raise Refusal("Say what it does for them in the on option, such as AC or half heal.")
    if on is None:
        return menus.ability_card(context, agent, used, action.during, effort=action.effort)
    if on in ("initiative", "something else") and targets != [agent]:
        raise Refusal("For someone else, it can go on AC, movement, their next roll or a heal.")
    if on == "initiative":
        return _hasten(context, agent, used, effort=action.effort)
    if on == "something else":
        sheet, spent = bonuses.for_anything(agent.sheet, used, effort=action.effort)
        agent.save(sheet)
        card = told(agent, f"uses {used.label}", [wording.sources(spent)])
        card.footnote = "Say how. The GM decides what it does"
    elif on == "half heal" or on == "full heal":
        card = _heal(agent, used, targets, full=on == "full heal", effort=action.effort)
    else:
        card = _boost(agent, used, targets, on, effort=action.effort)
    fighting = [each for each in targets if each.sheet.round and agent.sheet.round]
    whom = wording.whom(targets)
    scene.require_consent(
        context, targets, f"{agent.name} offers {used.label} to {whom}", exempt=fighting
    )
    card.controls = controls.end_turn(context, agent)
    return card


def _heal(agent: Agent, used: Ability, targets: Sequence[Agent], full: bool, effort: bool) -> Card:
    if used.name != "Healing":
        raise Refusal(f"{used.label} does not heal. Only Healing does.")
    # Whether a secret NPC is hurt is not for a player to learn from a refusal.
    if not any(is_hurt(each.sheet) or (each.secret and not agent.secret) for each in targets):
        health.require_hurt(targets[0])
    sheet, amount = bonuses.for_healing(agent.sheet, full=full, effort=effort)
    agent.save(sheet)
    for each in targets:
        each.save(heal(each.sheet, amount or 2 * MOST_HP))
    how = f"Up to {amount} HP · {'once an encounter' if full else 'once a round'}"
    whom = "" if targets == [agent] else f" on {wording.whom(targets)}"
    return told(
        agent, f"uses Healing{whom}", [how if amount else "Out of a fight, it heals fully."]
    )


def _boost(
    agent: Agent,
    used: Ability,
    targets: Sequence[Agent],
    on: Literal["AC", "movement", "next roll"],
    *,
    effort: bool,
) -> Card:
    if on == "next roll" and targets == [agent]:
        raise Refusal(f"For your own roll, name {used.label} in that roll's ability option.")
    sheet, effects = bonuses.for_value(agent.sheet, used, on, effort=effort)
    agent.save(sheet)
    lines, giver = [wording.effect(each) for each in effects], agent.short_name(wording.SHORT)
    lent = [each.but(source=f"{giver}'s {each.source}") for each in effects]
    for each in targets:
        boosted = bonuses.receive(each.sheet, effects if each is agent else lent)
        name = "" if targets == [agent] else f"{wording.short(each.name)}: "
        lasts = each.sheet.round is not None or on == "next roll"
        if on == "movement" and (agent.secret or not each.secret):
            lines.append(name + wording.movement(boosted))
        elif not lasts and (agent.secret or not each.secret):
            lines.append(f"{name}AC {wording.armor_class(derived.armor_class(boosted))}")
        if lasts:
            each.save(boosted)
    whom = "" if targets == [agent] else f" for {wording.whom(targets)}"
    card = told(agent, f"puts {used.label} on {on}{whom}", lines)
    if on != "next roll" and not agent.sheet.round:
        card.footnote = "Outside an encounter it lasts only a moment, so the sheet stays as it is"
    elif agent.sheet.round and effects[0].rounds == 1:
        card.footnote = "Until this round ends"
    return card


def _hasten(context: Context, agent: Agent, used: Ability, *, effort: bool) -> Card:
    before = scene.running(context)
    asked = bonuses.Help([used], effort)
    sheet, spent = bonuses.for_roll(agent.sheet, asked, None, scene.house(context))
    first = scene.gather(context, [before.up] if before.up else [])
    acted = any(each.sheet.round and each.sheet.round.engaged for each in first)
    after = order.hasten(before, agent.ref, derived.total(spent), begun=acted or bool(before.done))
    agent.save(sheet)
    fighter = after.order[after.refs.index(agent.ref)]
    total = after.initiative(fighter)
    line = f"d6: {total - fighter.bonus} · {wording.sources(spent)} = {total}"
    card = told(agent, f"acts on initiative {total}", [line])
    card.also = tracker.store(context, before, after)
    return card


@handles(SetStance)
def stance(context: Context, action: SetStance) -> Card:
    agent = scene.able(context, action.character, action.during)
    agent.save(rounds.take_stance(agent.sheet, action.stance))
    step = derived.STANCE_ATTACK[action.stance]
    lines = [f"{signed(step)} to hit and damage · {signed(-step)} to AC"] if step else []
    if agent.sheet.next_stance:
        card = told(agent, f"will be {action.stance} from next round", lines)
        card.footnote = "They have already acted or been attacked in this one"
        return card
    return told(agent, f"takes the {action.stance} stance", lines)


@handles(SetExposure)
def weakness(context: Context, action: SetExposure) -> Card:
    agent = scene.playing(context, action.character)
    sheet = agent.sheet
    if not sheet.weakness:
        raise Refusal(f"{ONLY_ARTIFICIAL} Name one in the character option.")
    if action.exposed == sheet.exposed:
        raise Refusal(
            f"{agent.name} is {'exposed to' if action.exposed else 'clear of'} it already."
        )
    agent.save(sheet.but(exposed=not sheet.exposed))
    back = Button(
        "Exposed again" if sheet.exposed else "It is gone",
        SetExposure(character=agent.ref, exposed=sheet.exposed),
    )
    if sheet.exposed:
        return told(agent, "is clear of their weakness", [sheet.weakness], [back])
    penalty = f"{signed(bonuses.WEAKNESS.amount)} on every roll that an augmentation helps"
    return told(agent, "is exposed to their weakness", [sheet.weakness, penalty], [back])


@handles(SetGear)
def gear(context: Context, action: SetGear) -> Card:
    agent = scene.playing(context, action.character)
    sheet = agent.sheet
    geared = sheet.but(
        armor=sheet.armor if action.armor is None else action.armor,
        weapon=action.weapon or sheet.weapon,
    )
    if geared == sheet:
        raise Refusal(
            f"{agent.name} has armor {signed(sheet.armor)} and a {sheet.weapon} weapon."
            " Give another armor or weapon to change them."
        )
    agent.save(geared)
    return told(agent, "changes gear")
