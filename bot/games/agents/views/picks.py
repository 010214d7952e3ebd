"""The choices that finish an agent, and those that a new level brings."""

from dataclasses import replace

from bot.cards.card import Button, Card, Control, Field, Form, Option, Select
from bot.cards.words import signed
from bot.engine.core.context import Context
from bot.games.agents.actions import MakePick, NameWeakness
from bot.games.agents.state import Agent, house_rules
from bot.games.agents.views import wording
from rules.agents.abilities import Detail
from rules.agents.advancement import Pick, increase_step, offered
from rules.agents.creation import WEAKNESSES
from rules.agents.origins import ABILITY_NOUN
from rules.agents.reference import SUMMARIES
from rules.agents.sheet import Sheet
from rules.text import NAME_LIMIT, listing


def selects(context: Context, agent: Agent) -> list[Control]:
    """One list for each kind of pick that is open."""
    sheet = agent.sheet
    picks, step = offered(sheet), increase_step(sheet, house_rules(context))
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
        return Option(pick.name, pick.key, SUMMARIES.get(pick.name, ""))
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
