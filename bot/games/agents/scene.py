"""What every Agents action starts from: the agent, their kit and the encounter."""

from collections.abc import Callable, Iterable

from bot.cards.card import MOST_OPTIONS
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.engine.play.scenes import Scene
from bot.games.agents.state import ENCOUNTER, Agent
from rules.agents import gear
from rules.agents.combat import Combatant
from rules.agents.encounter import Encounter
from rules.agents.gear import Kit
from rules.agents.sheet import Sheet

EncounterScene = Scene[Encounter]
Fits = Callable[[Sheet], bool] | None  # which of the caller's agents could be meant

_MOST_LISTED = 2 * MOST_OPTIONS  # anyone further down can still be named in the command


def playing(context: Context, character: str | None, during: str = "", fits: Fits = None) -> Agent:
    """The acting agent, once it is made. `during` is the token of a control from one round."""
    agent = characters.acting(context, Sheet, character, fits)
    agent.require_finished()
    if during:
        ENCOUNTER.require(context, token=during).require_round(during)
    return agent


def able(context: Context, character: str | None, during: str = "", fits: Fits = None) -> Agent:
    """The acting agent, if it is on its feet."""
    agent = playing(context, character, during, fits)
    agent.require_able()
    return agent


def having(abilities: str | None) -> Fits:
    """Prefer an agent with the abilities that were typed, if any were."""
    return (lambda sheet: sheet.has(abilities)) if abilities else None


def kit_of(agent: Agent) -> Kit:
    if not (agent.profile.conditions or agent.profile.equipped):
        return gear.NO_KIT
    return gear.kit(agent.weapon, agent.armour, agent.modifiers)


def combatant(agent: Agent) -> Combatant:
    return Combatant(agent.sheet, kit_of(agent))


def gather(context: Context, refs: Iterable[str]) -> list[Agent]:
    """The characters behind these refs, without any that are gone or damaged."""
    return characters.readable(characters.by_refs(context, Sheet, refs))


def party(context: Context, *, companions: bool = False) -> list[Agent]:
    """The living agents at the table. A foe's sheet is none, whoever holds it."""
    seated = characters.readable(characters.party(context, Sheet, companions=companions))
    return [agent for agent in seated if agent.sheet.is_living_agent]


def allies(context: Context, agent: Agent) -> list[Agent]:
    """Those on the agent's side, and the agent too."""
    if scene := ENCOUNTER.of(context, agent):
        return gather(context, scene.state.allies(agent.ref))
    return _newest(context, npcs=agent.is_npc)


def opponents(context: Context, agent: Agent) -> list[Agent]:
    """Those against the agent who are still standing."""
    if scene := ENCOUNTER.of(context, agent):
        against = gather(context, scene.state.opponents(agent.ref))
    else:
        against = _newest(context, npcs=not agent.is_npc)
    return [each for each in against if each.sheet.standing]


def _newest(context: Context, *, npcs: bool) -> list[Agent]:
    side = [each for each in characters.on_stage(context, Sheet) if each.is_npc == npcs]
    return characters.readable(side[::-1][:_MOST_LISTED])


def group_of(scene: EncounterScene, leader: Agent) -> list[Agent]:
    """An NPC, and those numbered like it on its side who are yet to act in this round."""
    name, encounter = groups.group_name(leader.plain_name), scene.state
    waiting = [ref for ref in encounter.allies(leader.ref) if ref not in encounter.done]
    others = [each for each in gather(scene.context, waiting) if each is not leader]
    alike = [each for each in others if groups.group_name(each.plain_name) == name]
    return [leader, *(each for each in alike if each.is_npc and not each.unable)]
