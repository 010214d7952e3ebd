"""XP awarded, levels gained, and the picks that finish an agent or come with a level."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import bold
from bot.cards.words import dotted, signed
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.games.agents.actions import LevelUp, MakePick, NameWeakness
from bot.games.agents.state import HOMEBREW, Agent, house_rules
from bot.games.agents.views import wording
from bot.games.agents.views.wording import ACCENT, told
from rules.agents import origins
from rules.agents.abilities import Ability, Detail
from rules.agents.advancement import (
    HitPoints,
    Pick,
    increase_step,
    levels_waiting,
    offered,
    open_kinds,
)
from rules.agents.creation import WEAKNESSES
from rules.agents.origins import ABILITY_NOUN, Origin
from rules.agents.reference import SUMMARIES
from rules.agents.sheet import Sheet
from rules.text import NAME_LIMIT, listing


def selects(context: Context, agent: Agent) -> list[Control]:
    """One list for each kind of pick that is open."""
    sheet = agent.sheet
    picks = offered(sheet, HOMEBREW.around(agent))
    step = increase_step(sheet, house_rules(context))
    noun = ABILITY_NOUN[sheet.origin] if sheet.origin else ""
    placeholders = {
        "new": f"A new {noun}",
        "increase": f"Increase a bonus by {step}",
        "enhance": "Add an enhancement",
    }
    action = MakePick(character=agent.ref, made=sheet.picks_made)
    return [
        Select(placeholder, action, "pick", options)
        for kind, placeholder in placeholders.items()
        if (options := [_option(sheet, pick, step) for pick in picks if pick.kind == kind])
    ]


def _option(sheet: Sheet, pick: Pick, step: int) -> Option:
    if pick.kind == "new":
        own = pick.homebrew.text.split("\n")[0] if pick.homebrew else ""
        return Option(pick.name, pick.key, SUMMARIES.get(pick.name, own))
    ability = sheet.ability(pick.name)
    if pick.enhancement:
        label = f"{ability.label}: {pick.enhancement}"
        return Option(label, pick.key, SUMMARIES[pick.enhancement])
    label = f"{wording.rated(sheet, ability)} → {signed(sheet.bonus(ability) + step)}"
    return Option(label, pick.key)


def details(agent: Agent, pick: Pick, wanted: Detail) -> list[Control]:
    action = MakePick(character=agent.ref, made=agent.sheet.picks_made, pick=pick.key)
    options = [Option(example, example) for example in wanted.examples]
    listed = Select(f"Choose the {wanted.noun}", action, "detail", options)
    if wanted.closed:
        return [listed]
    return [listed, Button("Type another", replace(action, typing=True))]


def which_detail(agent: Agent, pick: Pick, wanted: Detail) -> Card:
    title = f"{pick.enhancement or pick.name}: which {wanted.noun}?"
    return Card(title, accent=wording.ACCENT, controls=details(agent, pick, wanted), private=True)


def detail_form(action: MakePick, pick: Pick, wanted: Detail) -> Form:
    box = Field(f"Which {wanted.noun}?", "detail", limit=NAME_LIMIT)
    return Form(pick.enhancement or pick.name, replace(action, typing=False), [box])


def weakness_form(agent: Agent) -> Form:
    box = Field("What upsets the augmentations?", "weakness", hint="Neither common nor rare")
    return Form("Weakness", NameWeakness(character=agent.ref), [box])


def question(sheet: Sheet) -> str:
    """What a half-made agent lacks."""
    lacking = []
    if sheet.origin and not sheet.abilities:
        lacking.append(f"a first {ABILITY_NOUN[sheet.origin]}")
    if sheet.needs_weakness:
        lacking.append("a weakness")
    return f"Choose {listing(lacking)}."


def remaining(context: Context, agent: Agent) -> list[Control]:
    """The controls that answer `question`."""
    controls = [] if agent.sheet.abilities else selects(context, agent)
    if agent.sheet.needs_weakness:
        options = [Option(weakness, weakness) for weakness in WEAKNESSES]
        controls += [
            Select("Choose a weakness", NameWeakness(character=agent.ref), "weakness", options),
            Button("Type a weakness", NameWeakness(character=agent.ref, typing=True)),
        ]
    return controls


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
    return told(agent, "has a pick to make", lines, selects(context, agent))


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
        return selects(context, agent)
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
