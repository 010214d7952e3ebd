"""Who an attack or an ability is aimed at, and attacks with their damage applied."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import groups
from bot.engine.play.encounters import turns
from bot.games.agents import scene
from bot.games.agents.actions import Attack, AttackTogether, ChooseTarget, UseAbility
from bot.games.agents.state import ENCOUNTER, Agent, house_rules
from bot.games.agents.views import controls
from bot.games.agents.views import rolls as views
from bot.games.agents.views.health import news
from rules.agents import bonuses, combat, rolls
from rules.agents.health import read_type
from rules.agents.sheet import Sheet
from rules.refusal import Refusal


def aimed_at(context: Context, action: Attack | UseAbility) -> list[Agent]:
    """The targets, whether typed or picked from a list."""
    found = [characters.target(context, Sheet, action.target)] if action.target else []
    found += groups.picked(context, Sheet, action.picked)
    if action.others:
        found += groups.named(context, Sheet, action.others, lambda agent: agent.sheet.standing)
    return list(dict.fromkeys(found))


def require_consent(
    context: Context,
    targets: Sequence[Agent],
    what: str,
    exempt: Sequence[Agent] = (),
    **exact: str,
) -> None:
    """Wait for the owner of another member's agent, or for the GM if there are several owners.

    `exact` gives exact values for typed arguments, so that the action means the same later.
    """
    owners = {target.owner for target in targets if target not in exempt} - {None, context.user}
    if owners:
        pinned = {"target": None, "others": None, "picked": [target.ref for target in targets]}
        owner = owners.pop() if len(owners) == 1 else None
        require_approval(context, what, owner=owner, pinned=pinned | exact)


@handles(ChooseTarget, read_only=True)
def choose_target(context: Context, action: ChooseTarget) -> Card:
    agent = scene.able(context, action.character, action.during)
    aimed = Attack(
        character=agent.ref,
        during=action.during,
        ability=action.ability,
        effort=action.effort,
        missile=action.missile,
    )
    return replace(controls.targets(context, agent, aimed), replace=True)


@handles(Attack, prefetch=[ENCOUNTER.prefetch])
def attack(context: Context, action: Attack) -> Card:
    agent = scene.able(context, action.character, action.during, scene.having(action.ability))
    targets, kind, rules = aimed_at(context, action), read_type(action.kind), house_rules(context)
    _check_targets(agent, targets)
    asked = bonuses.ask_for(
        agent.sheet, action.ability, effort=action.effort, modifier=action.modifier
    )
    sheet, declared = rolls.attack(
        agent.sheet,
        asked,
        rules,
        missile=action.missile,
        weapon=action.weapon,
        targets=len(targets),
        kit=scene.kit_of(agent),
    )
    abilities, what = sheet.refs(asked.abilities), f"{agent.name} asks to attack"
    if sheet.round and not (targets or action.untargeted) and scene.opponents(context, agent):
        return controls.targets(context, agent, replace(action, ability=abilities))
    require_consent(context, targets, f"{what} {groups.listed(targets)}", ability=abilities)
    agent.save(sheet)
    declared = declared._replace(kind=kind or declared.kind)
    strike = combat.strike(declared, list(map(scene.combatant, targets)), rules, context)
    for target, blow in zip(targets, strike.blows, strict=True):
        target.save(blow.after)
    fallen = news(context, targets, told_already=not context.hidden)
    card = views.attack_card(agent, strike, targets).plus(also=fallen)
    if sheet.round or len(targets) > 1 or not all(each.sheet.standing for each in targets):
        return controls.with_end_turn(context, card, agent)
    again = replace(action, character=agent.ref, ability=abilities, effort=False)
    again = replace(again, target=targets[0].ref if targets else None, picked=None, others=None)
    return card.plus(controls=[Button("Again", again)])


@handles(AttackTogether, prefetch=[ENCOUNTER.prefetch])
def attack_together(context: Context, action: AttackTogether) -> Card:
    """Every attack of the NPC who is up and of its group, which is all of their turns."""
    leader = scene.able(context, action.character)
    encounter = ENCOUNTER.require(context, token=action.during)
    turns.require_turn(encounter, action.during, leader.ref)
    chosen = groups.picked(context, Sheet, action.picked)
    targets = [each for each in chosen if each.sheet.standing]
    if not targets:
        raise Refusal("Nobody that you chose is still standing. Choose again.")
    group = scene.group_of(encounter, leader)
    _check_targets(leader, targets)
    if not leader.is_npc:
        raise Refusal(f"{leader.name} is a player's character now, and attacks as one.")
    everyone = {each.ref: each for each in (*group, *targets)}
    sheets, exchanges = combat.all_attack(
        {each.ref: scene.combatant(each) for each in group if each not in targets},
        {each.ref: scene.combatant(each) for each in targets},
        house_rules(context),
        context,
    )
    for ref, sheet in sheets.items():
        everyone[ref].save(sheet)
    fallen = [f"{each.name} is {each.sheet.fallen}" for each in targets if each.sheet.fallen]
    fallen += [each.title for each in news(context, targets, told_already=True)]
    acted = [each.attacker for each in exchanges]
    return turns.end_group_turn(encounter, acted, views.group_card(everyone, exchanges), fallen)


def _check_targets(agent: Agent, targets: Sequence[Agent]) -> None:
    for target in targets:
        if target is agent:
            raise Refusal(f"{agent.name} cannot attack themselves. Choose another target.")
        if target.sheet.is_gone:
            raise Refusal(f"{target.name} is {target.sheet.fallen}. Choose another.")
