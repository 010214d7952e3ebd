"""The controls that an agent is played with, on the sheet and on the card for their turn."""

from collections.abc import Sequence
from typing import get_args

from bot.cards.card import Button, Control, Option, Select
from bot.cards.words import signed
from bot.engine import characters
from bot.engine.context import Context
from bot.games.agents.actions import (
    Attack,
    ChooseTarget,
    ChooseUse,
    EndTurn,
    RollCheck,
    RollSave,
    SetExposure,
    SetStance,
    ShowSheetInPrivate,
)
from bot.games.agents.handlers import scene
from bot.games.agents.views import wording
from bot.games.agents.views.wording import Agent
from rules.agents import bonuses, derived
from rules.agents.attributes import ATTRIBUTES
from rules.agents.encounter import Encounter
from rules.agents.sheet import Sheet, Stance
from rules.text import count


def to_play(
    agent: Agent, during: str = "", foes: Sequence[Agent] = (), *, public: bool = False
) -> list[Control | list[Button]]:
    """With `foes` to list, an attack takes one tap and not two."""
    sheet, ref = agent.sheet, agent.ref
    if sheet.dead:
        return []
    saving = Button("Saving throw", RollSave(character=ref, during=during))
    if not sheet.standing:
        return [saving]
    basics: list[Control] = [
        saving,
        Button("Attack", ChooseTarget(character=ref, during=during), "primary"),
    ]
    if foes:
        basics = [
            Select("Attack", Attack(character=ref, during=during), "target", names(foes)),
            saving,
        ]
        if not agent.secret:
            basics.append(
                Button("Attack at range", ChooseTarget(character=ref, during=during, missile=True))
            )
    if public and agent.secret:  # the rest would show its abilities and modifiers
        return [*basics, Button("Sheet (GM)", ShowSheetInPrivate(character=ref))]
    checking = Select(
        "Check an attribute", RollCheck(character=ref, during=during), "attribute", checks(sheet)
    )
    using = Select(
        "Use an ability", ChooseUse(character=ref, during=during), "ability", _abilities(agent)
    )
    return [*basics, _switches(agent, during), using, checking]


def names(agents: Sequence[Agent]) -> list[Option]:
    return list(map(Option, characters.labels(agents), (agent.ref for agent in agents)))


def checks(sheet: Sheet) -> list[Option]:
    return [Option(f"{name} {signed(derived.modifier(sheet, name))}", name) for name in ATTRIBUTES]


def next_turn(encounter: Encounter, label: str) -> Button:
    return Button(label, EndTurn(during=scene.stamp(encounter), up=encounter.up), "good")


def end_turn(context: Context, agent: Agent) -> list[Control]:
    """The button for whoever is up, once they have done something."""
    encounter = scene.encounter_here(context, agent)
    return [next_turn(encounter, "End turn")] if encounter and encounter.up == agent.ref else []


def _switches(agent: Agent, during: str) -> list[Button]:
    sheet = agent.sheet
    if sheet.origin == "Trained":
        others = [each for each in get_args(Stance) if each != (sheet.next_stance or sheet.stance)]
        return [
            Button(each, SetStance(character=agent.ref, stance=each, during=during))
            for each in others
        ]
    if sheet.weakness:
        label = "Weakness gone" if sheet.exposed else "Weakness here"
        return [Button(label, SetExposure(character=agent.ref, exposed=not sheet.exposed))]
    return []


def _abilities(agent: Agent) -> list[Option]:
    sheet, options = agent.sheet, []
    for ability in sheet.abilities:
        state = "Used this round" if bonuses.is_used(sheet, ability) else ""
        if bonuses.is_sustained(sheet, ability):
            state = f"Lasting, for up to {count(ability.duration, 'round')}"
        options.append(Option(wording.rated(sheet, ability), sheet.ref(ability), state))
    return options
