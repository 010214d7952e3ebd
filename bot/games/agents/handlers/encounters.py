"""Starting, running and ending an encounter."""

from collections.abc import Callable, Collection, Iterable, Sequence

from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Option, Select
from bot.cards.markup import command, member
from bot.engine import characters, permissions
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.scenes import MOST_MEMBERS
from bot.games.agents.actions import (
    AddToEncounter,
    AwardXp,
    ClearBeatenFoes,
    EndEncounter,
    EndTurn,
    OfferInitiativeBoost,
    RemoveFromEncounter,
    ShowEncounter,
    StartEncounter,
    UseAbility,
)
from bot.games.agents.handlers import foes, scene, tracker
from bot.games.agents.handlers.scene import ENCOUNTER
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import ACCENT, Agent
from rules.agents import creation, rounds
from rules.agents import encounter as order
from rules.agents.encounter import Encounter, Side
from rules.agents.sheet import Sheet
from rules.refusal import Refusal
from rules.text import abridged, listing

_SERIALS = 999_983  # a prime, as the low bits of an interaction's id hardly vary


@handles(StartEncounter)
def start(context: Context, action: StartEncounter) -> Card:
    context.require_gm("start an encounter")
    if ENCOUNTER.get(context):
        raise Refusal(f"An encounter is running. {command('encounter end')} ends it.")
    fighting = _sides(context, action.agents, action.foes)
    if not any(agent.sheet.standing for agent in fighting):
        raise Refusal(
            f"Nobody here can fight yet. {command('agent create')} makes an agent, and"
            f" {command('agent foe')} makes foes."
        )
    _check_joining(fighting, 0, " Name who takes part in the agents and foes options.")
    rolled = order.start(tracker.enlist(fighting), context)
    encounter = tracker.advanced(context, rolled.but(serial=context.caller.interaction % _SERIALS))
    calling = tracker.store(context, None, encounter)
    card = tracker.board(context)
    card.also = calling
    return card


def _sides(context: Context, agents: str | None, foes: str | None) -> dict[Agent, Side]:
    """Whoever is named is on that side. A side that is left out gets the rest of its usual kind."""
    sides: dict[Agent, Side] = {}
    typed: dict[Side, str | None] = {"agents": agents, "foes": foes}
    for side, names in typed.items():
        for agent in scene.named(context, names, _is_ready) if names else ():
            if sides.setdefault(agent, side) != side:
                raise Refusal(f"{agent.name} is named on both sides. Choose one.")
    rest = [agent for agent in characters.present(context, Sheet) if not typed[_usual_side(agent)]]
    return sides | {agent: _usual_side(agent) for agent in _ready(rest) if agent not in sides}


def _usual_side(agent: Agent) -> Side:
    return "foes" if agent.is_npc else "agents"


@handles(AddToEncounter)
def add(context: Context, action: AddToEncounter) -> Card:
    before = _this_one(context, action.serial)
    if action.side:
        context.require_gm("choose a side")
    if context.is_gm and not (action.character or action.picked):
        waiting = _ready(
            agent for agent in characters.present(context, Sheet) if not agent.profile.scene
        )
        return _picker(
            "Who joins?",
            AddToEncounter(character=None, serial=before.serial, side=action.side),
            waiting[::-1],
        )
    joining = _theirs(
        context, action.character, action.picked, lambda a: _is_ready(a) and not a.profile.scene
    )
    if already := [agent.name for agent in joining if agent.ref in before.refs]:
        raise Refusal(f"Already in the encounter: {listing(already[:8])}.")
    _check_joining(joining, len(before.order), f" {command('encounter remove')} makes room.")
    sides = {agent: _usual_side(agent) for agent in joining}
    after = order.add(before, tracker.enlist(sides, before), action.side)
    late = [agent for agent in joining if agent.ref in after.done]
    lines = [f"From next round: {_who(late)}"] if late else []
    card = Card(f"Joining the encounter: {_who(joining)}", lines, accent=ACCENT)
    card.also = tracker.store(
        context, before, after if after.up else tracker.advanced(context, after)
    )
    return card


@handles(RemoveFromEncounter)
def remove(context: Context, action: RemoveFromEncounter) -> Card:
    encounter = _this_one(context, action.serial)
    if context.is_gm and not (action.character or action.picked):
        inside = [
            agent for ref in encounter.refs if (agent := characters.by_ref(context, Sheet, ref))
        ]
        return _picker(
            "Who leaves?", RemoveFromEncounter(character=None, serial=encounter.serial), inside
        )
    leaving = _theirs(
        context, action.character, action.picked, lambda agent: bool(agent.profile.scene)
    )
    if absent := [agent.name for agent in leaving if agent.ref not in encounter.refs]:
        raise Refusal(f"Not in the encounter: {listing(absent[:8])}.")
    card = Card(f"Leaving the encounter: {_who(leaving)}", accent=ACCENT)
    card.also = tracker.discharge(context, encounter, leaving)
    return card


@handles(EndTurn)
def next_turn(context: Context, action: EndTurn) -> Card:
    """A button names the round and whose turn it ends, so that two taps cannot skip anyone."""
    before = scene.running(context, action.during)
    if action.during and action.up != before.up:
        raise Refusal(f"That turn is over. {command('encounter show')} shows who is up.")
    after = tracker.advanced(context, order.pass_foes(before) if action.skip_foes else before)
    if not context.is_gm:
        agent = characters.by_ref(context, Sheet, before.up) if before.up else None
        if agent is None or agent.owner != context.user:
            who = f"{member(agent.owner)} or the GM" if agent and agent.owner else "the GM"
            raise Refusal(f"Only {who} can end this turn.")
    if before.up is None and after.up is None:
        raise Refusal(f"Nobody is able to act. Heal someone, or {command('encounter end')}.")
    return tracker.store(context, before, after)[0]


@handles(ShowEncounter, read_only=True)
def show(context: Context, _action: ShowEncounter) -> Card:
    scene.running(context)
    return tracker.board(context)


@handles(OfferInitiativeBoost, read_only=True)
def boost(context: Context, action: OfferInitiativeBoost) -> Card:
    agent = scene.able(context, action.character, action.during)
    sheet = agent.sheet
    if not sheet.round:
        raise Refusal(f"{agent.name} is not in the encounter. {command('encounter add')} joins it.")
    if not order.may_hasten(scene.running(context), agent.ref):
        raise Refusal(order.TOO_LATE)
    options = [Option(wording.rated(sheet, each), sheet.ref(each)) for each in sheet.abilities]
    call = UseAbility(character=agent.ref, during=action.during, on="initiative")
    return Card(
        f"Which ability makes {agent.name} quicker?",
        ["That is its use for round 1."],
        accent=ACCENT,
        controls=[Select("Choose an ability", call, "ability", options)],
        private=True,
    )


@handles(EndEncounter)
def end(context: Context, action: EndEncounter) -> Card:
    context.require_gm("end an encounter")
    encounter = _this_one(context, action.serial)
    sides = {each.ref: each.side for each in (*encounter.order, *encounter.left)}
    everyone = scene.gather(context, list(sides))
    took_part = [agent for agent in everyone if agent.table_id == context.table_id]
    for agent in took_part:
        tracker.restate(agent, rounds.recovered(rounds.leave(agent.sheet)))
    ENCOUNTER.drop(context)
    card = Card(f"The encounter ends in round {encounter.round}", accent=ACCENT)
    fallen = [npc for npc in took_part if npc.is_npc and not npc.sheet.standing]
    if beaten := [npc for npc in fallen if sides[npc.ref] == "foes"]:
        card.lines, card.also = [f"Beaten: {_who(beaten)}"], [_spoils(context, beaten)]
    return card


def end_button(encounter: Encounter) -> Button:
    return Button("End encounter", EndEncounter(serial=encounter.serial), "danger")


def _spoils(context: Context, beaten: Sequence[Agent]) -> Card:
    """For the GM alone, as XP would give away hit dice."""
    worth, sharers = sum(creation.worth(npc.sheet) for npc in beaten), len(scene.party(context))
    card = Card(f"Suggested XP: {worth:,} in all", accent=ACCENT, private=True)
    buttons = []
    if share := sharers and worth // sharers:
        buttons.append(Button(f"Award {share:,} each", AwardXp(amount=share), "good", once="x"))
    if any(map(foes.is_clearable, beaten)):
        buttons.append(Button("Clear away beaten foes", ClearBeatenFoes()))
    card.controls = buttons
    return card


def _this_one(context: Context, serial: int | None) -> Encounter:
    encounter = ENCOUNTER.get(context)
    if serial is not None and (encounter is None or encounter.serial != serial):
        raise Refusal("That encounter is over.")
    return encounter or scene.running(context)


def _ready(agents: Iterable[Agent]) -> list[Agent]:
    return list(filter(_is_ready, characters.readable(agents)))


def _is_ready(agent: Agent) -> bool:
    """Whether they take part unless the GM says otherwise. An unconscious agent may be healed."""
    sheet = agent.sheet
    return sheet.finished and (sheet.standing or not (agent.is_npc or sheet.dead))


def _theirs(
    context: Context, character: str | None, picked: list[str] | None, fits: Callable[[Agent], bool]
) -> list[Agent]:
    """Whoever was named or picked, if the caller may play them all; or the caller's own agent."""
    if character or picked:
        agents = scene.named(context, character, fits) if character else []
        agents = list(dict.fromkeys([*agents, *scene.aimed_at(context, None, None, picked)]))
    else:
        here, agents = context.table_id, [characters.acting(context, Sheet, None)]
        if agents[0].table_id != here:
            raise Refusal(f"{agents[0].name} is not seated here. {command('character use')} first.")
    if not all(permissions.may_play(context, agent) for agent in agents):
        context.require_gm("move other people's characters in or out of an encounter")
    return agents


def _check_joining(agents: Collection[Agent], already: int, advice: str) -> None:
    for agent in agents:
        if agent.sheet.dead or not agent.sheet.finished:
            raise Refusal(f"{agent.name} is {'dead' if agent.sheet.dead else 'not finished'}.")
    if already + len(agents) > MOST_MEMBERS:
        raise Refusal(f"An encounter holds {MOST_MEMBERS} at most.{advice}")


def _picker(question: str, call: Action, agents: Sequence[Agent]) -> Card:
    if not agents:
        raise Refusal(f"There is nobody to choose. {command('agent foe')} makes foes.")
    options = controls.names(agents[: 4 * MOST_OPTIONS])
    select = Select("Choose one or more", call, "picked", options, most=MOST_OPTIONS)
    return Card(question, accent=ACCENT, controls=[select], private=True)


def _who(agents: Sequence[Agent]) -> str:
    return listing(abridged([agent.short_name(wording.SHORT) for agent in agents], 6))
