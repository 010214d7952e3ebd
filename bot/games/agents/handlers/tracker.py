"""The encounter's live card, the card for each turn, and passing the turn on."""

from collections.abc import Mapping, Sequence

from bot.cards.card import Button, Card
from bot.cards.markup import ago, bold, member, small, strike
from bot.engine import characters, live_cards
from bot.engine.context import Context
from bot.games.agents.actions import EndTurn, OfferInitiativeBoost, ShowFoes
from bot.games.agents.handlers import encounters, scene
from bot.games.agents.handlers.scene import ENCOUNTER
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import ACCENT, Agent
from rules.agents import derived, rounds
from rules.agents import encounter as order
from rules.agents.encounter import Encounter, Side
from rules.agents.sheet import Sheet

BOARD = "encounter"

_CROWD = 12  # beyond this many, cards are compact


@live_cards.draws(BOARD)
def board(context: Context, _key: str = "") -> Card:
    encounter = ENCOUNTER.get(context)
    if encounter is None:
        return Card("The encounter is over", accent=ACCENT)
    present = {agent.ref: agent for agent in scene.gather(context, encounter.refs)}
    lines, heading, brief = [], None, len(present) > _CROWD
    for fighter in encounter.order:
        if agent := present.get(fighter.ref):
            if heading != (heading := (encounter.initiative(fighter), fighter.side)):
                lines.append(small(f"Initiative {heading[0]} · {fighter.side}"))
            lines.append(_entry(agent, up=fighter.ref == encounter.up, brief=brief))
    buttons = [controls.next_turn(encounter, "Next")]
    if encounter.round == 1:
        buttons.append(
            Button(
                "Boost initiative",
                OfferInitiativeBoost(character=None, during=scene.stamp(encounter)),
            )
        )
    buttons += [Button("Foes (GM)", ShowFoes()), encounters.end_button(encounter)]
    title = f"Encounter, round {encounter.round}"
    return Card(title, lines, accent=ACCENT, controls=buttons, live=f"{BOARD}:{context.table_id}")


def _entry(agent: Agent, *, up: bool, brief: bool) -> str:
    sheet, name = agent.sheet, agent.short_name(18 if brief else 40)
    notes = [wording.fallen(sheet)]
    if not agent.secret:
        ac = "" if brief else f"AC {wording.armor_class(derived.armor_class(sheet))}"
        states = wording.conditions(sheet)
        notes = [f"HP {sheet.hp}/{sheet.max_hp}", ac, *(states[:1] if brief else states)]
    name = f"▶ {bold(name)}" if up else name if sheet.standing else strike(name)
    return wording.dotted([name, *notes])


def turn_card(context: Context, encounter: Encounter) -> Card:
    """Calls whoever is up, and only them."""
    found = scene.gather(context, [encounter.up] if encounter.up else [])
    if not found:
        return Card("Nobody is able to act", controls=[encounters.end_button(encounter)])
    [agent], during = found, scene.stamp(encounter)
    card = Card(f"Round {encounter.round}: {agent.name} is up", accent=ACCENT)
    if agent.owner:
        card.lines, card.ping = [member(agent.owner)], [agent.owner]
    if not agent.secret:
        states = wording.dotted(wording.conditions(agent.sheet))
        card.lines = [*card.lines, wording.vitals(agent.sheet), *filter(None, [states])]
    against = encounter.side(agent.ref, allies=False)
    listed = scene.gather(context, against) if len(against) <= _CROWD else []
    targets = [each for each in listed if each.sheet.standing]
    ending = [controls.next_turn(encounter, "End turn")]
    if agent.is_npc and order.foes_follow(encounter):
        skip = EndTurn(during=during, up=agent.ref, skip_foes=True)
        ending.append(Button("End the foes' turns", skip))
    if listed and not targets:
        ending.append(encounters.end_button(encounter))
    card.controls = [*controls.to_play(agent, during, targets, public=True), ending]
    return card


def advanced(context: Context, encounter: Encounter) -> Encounter:
    """The encounter with the turn passed on, and every sheet reset if a round began."""

    def able(ref: str) -> bool:
        return any(agent.sheet.standing for agent in scene.gather(context, [ref]))

    if len(encounter.order) <= _CROWD:  # the next turn's card will list most of them
        characters.preload(context, encounter.refs)
    after = order.advance(encounter, able)
    if after.round != encounter.round:
        for agent in scene.gather(context, after.refs):
            agent.save(rounds.new_round(agent.sheet))
    return after


def store(context: Context, before: Encounter | None, after: Encounter) -> list[Card]:
    """Keep the encounter. If a new turn has begun, give the card that says so."""
    same = before is not None and (before.up, before.round) == (after.up, after.round)
    ENCOUNTER.put(context, after if same else after.but(since=context.now))
    return [] if same else [turn_card(context, after)]


def restate(agent: Agent, sheet: Sheet) -> None:
    """Save a sheet that enters or leaves an encounter, with `busy` to match, in one write."""
    if bool(sheet.round) == bool(agent.sheet.round):
        agent.amend(scene=f"encounter:{agent.table_id}" if sheet.round else "")
    else:
        agent.profile = agent.profile.but(
            scene=f"encounter:{agent.table_id}" if sheet.round else ""
        )
    agent.save(sheet)


def enlist(sides: Mapping[Agent, Side], running: Encounter | None = None) -> list[order.Fighter]:
    left, paused = ([each.ref for each in running.left], running.paused) if running else ([], {})
    for agent in sides:
        ref = agent.ref
        restate(agent, rounds.enter(agent.sheet, returning=ref in left, paused=paused.get(ref)))
    return [order.Fighter(ref=agent.ref, side=side) for agent, side in sides.items()]


def discharge(context: Context, encounter: Encounter, agents: Sequence[Agent]) -> list[Card]:
    """Take some out. The order and the turn stay, unless the one who is up goes."""
    refs, paused = [agent.ref for agent in agents], dict(encounter.paused)
    for agent in characters.readable(agents):
        if agent.sheet.round:
            paused[agent.ref] = agent.sheet.round.but(next_stance=None)
        restate(agent, rounds.leave(agent.sheet))
    for agent in agents:  # the damaged too
        agent.amend(scene="")
    after = order.remove(encounter, refs).but(paused=paused)
    return store(context, encounter, advanced(context, after) if encounter.up in refs else after)


def release(context: Context, agent: Agent) -> list[Card]:
    encounter = ENCOUNTER.get(context)
    return discharge(context, encounter, [agent]) if encounter else []


def awaited(context: Context) -> list[str]:
    encounter = ENCOUNTER.get(context)
    agent = characters.by_ref(context, Sheet, encounter.up) if encounter and encounter.up else None
    if encounter is None or agent is None:
        return []
    who = member(agent.owner) if agent.owner else "the GM"
    waited = f"{bold(agent.name)} ({who}), up since {ago(encounter.since)}"
    return [f"Encounter, round {encounter.round}: waiting for {waited}"]
