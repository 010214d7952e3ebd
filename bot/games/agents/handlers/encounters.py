"""What Agents of OS does as an encounter begins, goes round and ends; and boosting initiative."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.encounters import turns
from bot.engine.handlers import handles
from bot.engine.turn_rules import Sides, TurnRules
from bot.games.agents.actions import OfferInitiativeBoost
from bot.games.agents.handlers.foes import is_spent
from bot.games.agents.scene import EncounterScene, able, gather
from bot.games.agents.state import ENCOUNTER, Agent, house_rules
from bot.games.agents.views import encounter as views
from bot.games.agents.views import menus, uses
from rules.agents import bonuses, creation, derived, rounds
from rules.agents import encounter as initiative
from rules.agents.abilities import Ability
from rules.agents.encounter import Encounter
from rules.agents.sheet import Sheet
from rules.refusal import Refusal


def _begin(context: Context, sides: Sides[Sheet]) -> Encounter:
    for agent in sides:
        agent.save(rounds.enter(agent.sheet))
    return initiative.start({agent.ref: side for agent, side in sides.items()}, context)


def _join(scene: EncounterScene, sides: Sides[Sheet]) -> Encounter:
    encounter = scene.state
    for agent in sides:
        returning = encounter.fighter(agent.ref) is not None
        paused = encounter.paused.get(agent.ref)
        agent.save(rounds.enter(agent.sheet, returning=returning, paused=paused))
    return initiative.join(encounter, {agent.ref: side for agent, side in sides.items()})


def _leave(scene: EncounterScene, leaving: Sequence[Agent]) -> Encounter:
    readable, paused = characters.readable(leaving), dict(scene.state.paused)
    for agent in readable:
        if agent.sheet.round:
            paused[agent.ref] = agent.sheet.round.but(next_stance=None)
        agent.save(rounds.leave(agent.sheet))
    return scene.state.but(paused=paused, spoils=_spoils(scene.state, readable))


def _turn_passed(scene: EncounterScene, before: Encounter) -> Encounter:
    encounter = scene.state
    is_new_round = encounter.round != before.round
    waiting = set(encounter.refs) - {*encounter.done, encounter.up}
    for agent in gather(scene.context, encounter.refs):
        sheet = rounds.new_round(agent.sheet) if is_new_round else agent.sheet
        agent.save(rounds.turn_reached(sheet, agent.ref, lambda giver: giver not in waiting))
    return encounter.but(paused={}) if is_new_round else encounter


def _finish(scene: EncounterScene) -> list[Card]:
    encounter = scene.state
    took_part = gather(scene.context, (each.ref for each in (*encounter.order, *encounter.left)))
    for agent in took_part:
        if agent.profile.scene in (scene.key, ""):  # one who left may be in another by now
            agent.save(rounds.recovered(rounds.leave(agent.sheet)))
    spoils = _spoils(encounter, took_part)
    if not spoils:
        return []
    earners = [each for each in took_part if each.owner and each.sheet.is_living_agent]
    can_clear = any(map(is_spent, took_part))
    return [views.spoils(sum(spoils.values()), earners, can_clear=can_clear)]


def _spoils(encounter: Encounter, among: Sequence[Agent]) -> dict[str, int]:
    """The XP for each foe who left beaten, and for those of these who are beaten now."""
    spoils = dict(encounter.spoils)
    for each in among:
        fighter = encounter.fighter(each.ref)
        if each.is_npc and not each.sheet.standing and fighter and fighter.side == "foes":
            spoils[each.ref] = creation.worth(each.sheet)
    return spoils


TURN_RULES = TurnRules(
    foe_command="agent foe",
    begin=_begin,
    join=_join,
    turn_card=views.turn_card,
    leave=_leave,
    turn_passed=_turn_passed,
    finish=_finish,
    barred=lambda sheet: "dead" if sheet.dead else "",
)


@handles(OfferInitiativeBoost, read_only=True)
def offer_boost(context: Context, action: OfferInitiativeBoost) -> Card:
    agent = able(context, action.character, action.during)
    scene = _scene_of(context, agent)
    if not initiative.may_hasten(scene.state, agent.ref):
        raise Refusal(initiative.TOO_LATE)
    return menus.initiative(agent, scene.round_token())


def hasten(context: Context, agent: Agent, used: Ability, *, effort: bool) -> Card:
    scene = _scene_of(context, agent)
    before, asked = scene.state, bonuses.Help([used], effort=effort)
    sheet, spent = bonuses.for_roll(agent.sheet, asked, None, house_rules(context))
    first = gather(context, [before.up] if before.up else [])
    begun = bool(before.done) or any(e.sheet.round and e.sheet.round.engaged for e in first)
    after = initiative.hasten(before, agent.ref, derived.total(spent), begun=begun)
    agent.save(sheet)
    card = uses.hastened(agent, before.order[before.refs.index(agent.ref)].initiative, spent)
    if after.up == before.up:
        scene.save(after)
    else:
        scene.save(after.but(since=context.now))
        card.also = [turns.turn_card(scene)]
    return card


def _scene_of(context: Context, agent: Agent) -> EncounterScene:
    if scene := ENCOUNTER.of(context, agent):
        return scene
    ENCOUNTER.require(context)
    raise Refusal(f"{agent.name} is not in the encounter. {command('encounter add')} joins it.")
