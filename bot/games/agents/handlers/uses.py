"""Abilities put to something other than the agent's own d20; stances, weakness and gear."""

from collections.abc import Sequence
from typing import Literal

from bot.cards.card import Card
from bot.cards.words import signed
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import groups
from bot.games.agents import scene
from bot.games.agents.actions import (
    ChooseUse,
    SetExposure,
    SetGear,
    SetStance,
    ShowMore,
    UseAbility,
)
from bot.games.agents.handlers.attacks import aimed_at, require_consent
from bot.games.agents.handlers.encounters import hasten
from bot.games.agents.handlers.health import require_hurt
from bot.games.agents.state import Agent
from bot.games.agents.views import controls
from bot.games.agents.views import uses as views
from bot.games.agents.views.health import news
from rules.agents import bonuses, health, rounds
from rules.agents.abilities import Ability
from rules.refusal import Refusal


@handles(ShowMore, read_only=True)
def show_more(context: Context, action: ShowMore) -> Card:
    return controls.more(scene.able(context, action.character, action.during), action)


@handles(ChooseUse, read_only=True)
def choose_use(context: Context, action: ChooseUse) -> Card:
    agent = scene.able(context, action.character, action.during)
    return controls.uses(context, agent, agent.sheet.ability(action.ability), effort=action.effort)


@handles(UseAbility)
def use_ability(context: Context, action: UseAbility) -> Card:
    agent = scene.able(context, action.character, action.during, scene.having(action.ability))
    used, on, aimed = agent.sheet.ability(action.ability), action.on, aimed_at(context, action)
    targets = aimed or [agent]
    helps_others = targets != [agent]
    bonuses.check_reach(used, others=helps_others, several=len(targets) > 1)
    if on is None and used.acts_as == "Healing" and not agent.sheet.round:
        on = "full heal" if aimed or health.is_hurt(agent.sheet) else None
    if on is None and helps_others:
        return controls.uses_for(agent, used, targets, action)
    if on == "initiative" and helps_others:
        raise Refusal("An agent can add only to their own initiative. Leave out the target.")
    if on in ("AC", "movement") and helps_others and not used.is_power:
        raise Refusal(f"For an ally, {used.label} can go on their next roll or something else.")
    match on:
        case None:
            return controls.uses(context, agent, used, effort=action.effort)
        case "initiative":
            return hasten(context, agent, used, effort=action.effort)
        case "something else":
            sheet, spent = bonuses.for_anything(agent.sheet, used, effort=action.effort)
            agent.save(sheet)
            card = views.freely(agent, used, spent, targets)
        case "half heal" | "full heal":
            card = _heal(agent, used, targets, full=on == "full heal", effort=action.effort)
            card = card.plus(also=news(context, targets))
        case _:
            card = _boost(agent, used, targets, on, effort=action.effort)
    beside = [each for each in targets if each.profile.scene == agent.profile.scene != ""]
    offer = f"{agent.name} offers {used.label} to {groups.listed(targets)}"
    require_consent(context, targets, offer, beside, ability=agent.sheet.ref(used), on=on)
    return controls.with_end_turn(context, card, agent)


def _heal(
    agent: Agent, used: Ability, targets: Sequence[Agent], *, full: bool, effort: bool
) -> Card:
    if used.acts_as != "Healing":
        raise Refusal(f"{used.label} does not heal. Only Healing does.")
    # Refusing would tell a player that a secret NPC is at full HP.
    if not any(health.is_hurt(e.sheet) or (e.secret and not agent.is_npc) for e in targets):
        require_hurt(targets[0])
    sheet, amount = bonuses.for_healing(agent.sheet, full=full, effort=effort)
    agent.save(sheet)
    for each in targets:
        each.save(health.heal(each.sheet, amount) if amount else health.heal_fully(each.sheet))
    return views.healed(agent, targets, amount, full=full)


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
    lent = bonuses.lent(effects, agent.ref)
    boosted = {e: bonuses.receive(e.sheet, effects if e is agent else lent) for e in targets}
    for target, sheet in boosted.items():
        if bonuses.lasts(sheet, on):
            target.save(sheet)
    return views.boosted(agent, used, on, effects, boosted)


@handles(SetStance)
def set_stance(context: Context, action: SetStance) -> Card:
    agent = scene.able(context, action.character, action.during, lambda s: s.origin == "Trained")
    agent.save(rounds.take_stance(agent.sheet, action.stance))
    return views.stance_taken(agent, action.stance)


@handles(SetExposure)
def set_exposure(context: Context, action: SetExposure) -> Card:
    agent = scene.playing(context, action.character, fits=lambda sheet: bool(sheet.weakness))
    agent.save(bonuses.expose(agent.sheet, agent.name, exposed=action.exposed))
    return views.exposure(agent)


@handles(SetGear)
def set_gear(context: Context, action: SetGear) -> Card:
    agent = scene.able(context, action.character)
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
    return views.geared(agent)
