"""XP awarded, levels gained and picks made."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Control, Select
from bot.cards.markup import bold
from bot.cards.words import dotted, signed
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.games.agents.actions import LevelUp
from bot.games.agents.state import Agent
from bot.games.agents.views import picks, wording
from bot.games.agents.views.wording import ACCENT, told
from rules.agents import origins
from rules.agents.abilities import Ability
from rules.agents.advancement import HitPoints, Pick, levels_waiting, open_kinds
from rules.agents.origins import Origin
from rules.agents.sheet import Sheet

_MOST_BUTTONS = 5
_VERBS = {"new": "gains", "increase": "increases", "enhance": "enhances"}


def level_up_button(agent: Agent, label: str) -> Button:
    """It holds the level that it was made at, so that it gains one level only."""
    return Button(label, LevelUp(character=agent.ref, level=agent.sheet.level), "good")


def awarded(earners: Sequence[Agent], amount: int) -> Card:
    what = f"{'gains' if amount > 0 else 'loses'} {abs(amount):,} XP"
    ready = [agent for agent in earners if levels_waiting(agent.sheet)]
    offers: list[Control] = [level_up_button(e, f"Level up {groups.short(e)}") for e in ready]
    if len(ready) > _MOST_BUTTONS:
        offers = [Select("Level up", LevelUp(character=None), "character", groups.options(ready))]
    if len(earners) == 1:
        return told(earners[0], what, controls=offers)
    return Card(f"Each agent {what}", accent=ACCENT, controls=offers)


def pick_waiting(context: Context, agent: Agent) -> Card:
    lines = ["It can wait for as long as you like, but comes before the next level."]
    return told(agent, "has a pick to make", lines, picks.selects(context, agent))


def level_gained(context: Context, agent: Agent, before: Sheet, rolled: HitPoints) -> Card:
    sheet = agent.sheet
    lines = [*_steps(sheet.origin or "Trained", sheet.level), wording.hit_point_roll(rolled)]
    if sheet.max_hp == before.max_hp:
        lines.append(f"That is no better, so Max HP stays {sheet.max_hp}.")
    note = "Make one pick, now or on any later day" if open_kinds(sheet) else ""
    return told(agent, f"reaches level {sheet.level}", lines, _onward(context, agent), note=note)


def pick_made(context: Context, agent: Agent, pick: Pick, ability: Ability) -> Card:
    notes = [wording.always_on(agent.sheet, ability), wording.enhancements(ability)]
    line = dotted([bold(wording.rated(agent.sheet, ability)), *notes])
    return told(agent, f"{_VERBS[pick.kind]} {ability.label}", [line], _onward(context, agent))


def _onward(context: Context, agent: Agent) -> list[Control]:
    """The open pick, or else the next level that is waiting."""
    if open_kinds(agent.sheet):
        return picks.selects(context, agent)
    if levels_waiting(agent.sheet):
        return [level_up_button(agent, f"Level up to {agent.sheet.level + 1}")]
    return []


def _steps(origin: Origin, level: int) -> list[str]:
    old, new = origins.row(origin, level - 1), origins.row(origin, level)
    attack = signed(new.attack)
    attack = f"{signed(old.attack)} → {attack}" if new.attack != old.attack else f"stays {attack}"
    return [
        f"Save {old.save} → {new.save} · Attack {attack}",
        f"HD {old.hit_dice} → {new.hit_dice}",
    ]
