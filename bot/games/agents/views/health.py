"""Damage, healing and rest, and the news of who has fallen."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.words import dotted
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.engine.play.encounters import turns
from bot.games.agents.state import ENCOUNTER, Agent
from bot.games.agents.views.wording import ACCENT, told
from rules.agents import derived
from rules.agents.health import Harm
from rules.text import count


def protections(harm: Harm) -> list[str]:
    """What each protection did."""
    stopping = [f"{each.source} stops {each.amount}" for each in harm.stopped]
    return stopping + [f"{label} is ignored" for label in harm.ignored]


def damaged(agent: Agent, harm: Harm, kind: str | None) -> Card:
    sheet, notes = agent.sheet, protections(harm)
    lines = [dotted([f"{harm.dealt} dealt", *notes])] if notes else []
    met = derived.protections(sheet, kind)
    unmet = [a.label for a in sheet.abilities if derived.stops(sheet, a) and a not in met]
    note = f"Not of this damage type: {', '.join(unmet)}" if unmet else ""
    return told(agent, f"takes {harm.taken} {f'{kind} ' if kind else ''}damage", lines, note=note)


def rested(agent: Agent | None, days: int) -> Card:
    """For one agent, or else for the party."""
    title = f"{agent.name if agent else 'The party'} rests for {count(days, 'day')}"
    note = "Each day heals 1 HP. Four weeks, or the Healing power, heal everything"
    return Card(title, footnote=note, accent=ACCENT, about=agent)


def news(context: Context, agents: Sequence[Agent], *, told_already: bool = False) -> list[Card]:
    """A public card, if needed, on who fell or got up in this command and on a beaten side.

    A change to a player's agent is announced in any case, so only the secret need a card.
    """
    changed = [each for each in agents if each.sheet.fallen != each.found.fallen]
    untold = [
        f"{groups.short(each, 40)} is {each.sheet.fallen or 'back on their feet'}"
        for each in changed
        if each.secret and not told_already
    ]
    felled = [each for each in changed if each.found.standing and each.profile.scene]
    ending = turns.outcome(ENCOUNTER.of(context, felled[0]) if felled else None)
    if not untold:
        return ending
    first, *rest = [*untold, *(each.title for each in ending)]
    return [replace(ending[0] if ending else Card("", accent=ACCENT), title=first, lines=rest)]
