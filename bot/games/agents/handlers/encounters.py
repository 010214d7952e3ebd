"""Agents of OS in an encounter: its start, rounds and end, initiative, and `/gm forecast`."""

from collections.abc import Iterable, Sequence

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import groups
from bot.engine.play.encounters import turns
from bot.engine.play.forecasts import Forecasting
from bot.engine.play.turn_rules import Sides, TurnRules
from bot.games.agents.actions import OfferInitiativeBoost
from bot.games.agents.handlers.session import count_unawarded
from bot.games.agents.scene import EncounterScene, able, combatant, gather
from bot.games.agents.state import ENCOUNTER, Agent, house_rules
from bot.games.agents.views import controls, uses
from bot.games.agents.views import encounter as views
from rules.agents import bonuses, derived, forecast, rounds
from rules.agents import encounter as fight
from rules.agents.abilities import Ability
from rules.agents.combat import Combatant
from rules.agents.encounter import Encounter
from rules.agents.sheet import Sheet
from rules.forecast import Fight
from rules.refusal import Refusal


def _begin(context: Context, sides: Sides[Sheet]) -> Encounter:
    for agent in sides:
        agent.save(rounds.enter(agent.sheet))
    return fight.start({agent.ref: side for agent, side in sides.items()}, context)


def _join(scene: EncounterScene, sides: Sides[Sheet]) -> Encounter:
    for agent in sides:
        agent.save(fight.entered(scene.state, agent.ref, agent.sheet))
    return fight.join(scene.state, {agent.ref: side for agent, side in sides.items()})


def _leave(scene: EncounterScene, leaving: Sequence[Agent]) -> Encounter:
    leaving = characters.readable(leaving)
    encounter = fight.note_leaving(scene.state, _sheets(leaving))
    for agent in leaving:
        agent.save(rounds.leave(agent.sheet))
    return fight.count_beaten(encounter, _sheets(each for each in leaving if each.is_npc))


def _turn_passed(scene: EncounterScene, before: Encounter) -> Encounter:
    fighting = gather(scene.context, scene.state.refs)
    encounter, sheets = fight.turn_passed(before, scene.state, _sheets(fighting))
    for agent in fighting:
        agent.save(sheets[agent.ref])
    return encounter


def _finish(scene: EncounterScene) -> list[Card]:
    took_part = gather(scene.context, (e.ref for e in (*scene.state.order, *scene.state.left)))
    for agent in took_part:
        if agent.profile.scene in (scene.key, ""):  # one who left may be in another by now
            agent.save(rounds.recovered(rounds.leave(agent.sheet)))
    npcs = _sheets(each for each in took_part if each.is_npc)
    encounter = fight.count_beaten(scene.state, npcs)
    earners, share = fight.xp_shares(encounter, _sheets(e for e in took_part if e.owner))
    count_unawarded(scene.context, share * len(earners))
    worth, can_clear = sum(encounter.spoils.values()), any(s.is_beaten_foe for s in npcs.values())
    card = views.spoils(worth, gather(scene.context, earners), share, can_clear=can_clear)
    return [card] if worth else []


def _sheets(agents: Iterable[Agent]) -> dict[str, Sheet]:
    return {agent.ref: agent.sheet for agent in agents}


TURN_RULES = TurnRules(
    foe_command="agent foe",
    begin=_begin,
    join=_join,
    turn_card=views.turn_card,
    leave=_leave,
    turn_passed=_turn_passed,
    finish=_finish,
    has_acted=lambda _scene, agent: bool(agent.sheet.round and agent.sheet.round.engaged),
    barred=lambda sheet: "dead" if sheet.dead else "",
)


@handles(OfferInitiativeBoost, read_only=True)
def offer_boost(context: Context, action: OfferInitiativeBoost) -> Card:
    agent = able(context, action.character, action.during)
    scene = _scene_of(context, agent)
    if not fight.may_hasten(scene.state, agent.ref):
        raise Refusal(fight.TOO_LATE)
    return controls.initiative(agent, scene.round_token())


def hasten(context: Context, agent: Agent, used: Ability, *, effort: bool) -> Card:
    scene = _scene_of(context, agent)
    before, asked = scene.state, bonuses.Help([used], effort=effort)
    sheet, spent = bonuses.for_roll(agent.sheet, asked, None, house_rules(context))
    first = gather(context, [before.up] if before.up else [])
    acted = any(e.sheet.round and e.sheet.round.engaged for e in first)
    after = fight.hasten(before, agent.ref, derived.total(spent), up_has_acted=acted)
    agent.save(sheet)
    card = uses.hastened(agent, before.order[before.refs.index(agent.ref)].initiative, spent)
    takes_the_turn = after.up != before.up
    scene.save(after.but(since=context.now) if takes_the_turn else after)
    return card.plus(also=[turns.turn_card(scene)]) if takes_the_turn else card


def _scene_of(context: Context, agent: Agent) -> EncounterScene:
    if scene := ENCOUNTER.of(context, agent):
        return scene
    ENCOUNTER.require(context)
    raise Refusal(f"{agent.name} is not in the encounter. {command('encounter add')} joins it.")


def _prepare(context: Context, party: Sequence[Agent], foes: Sequence[Agent]) -> Fight:
    by_name: dict[str, list[Combatant]] = {}
    for foe in foes:
        by_name.setdefault(groups.group_name(foe.plain_name), []).append(combatant(foe))
    return forecast.Simulation([*map(combatant, party)], [*by_name.values()], house_rules(context))


FORECASTING = Forecasting(prepare=_prepare, policy=forecast.POLICY)
