"""The controls that an agent is played with, on the sheet and on the card for their turn."""

from collections.abc import Sequence
from typing import get_args

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.words import signed
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.engine.play.encounters import controls as turn_controls
from bot.games.agents.actions import (
    Attack,
    ChooseTarget,
    ChooseUse,
    RollCheck,
    RollSave,
    SetExposure,
    SetStance,
)
from bot.games.agents.state import ENCOUNTER, Agent
from bot.games.agents.views import wording
from rules.agents import bonuses, derived
from rules.agents.attributes import ATTRIBUTES
from rules.agents.sheet import Sheet, Stance
from rules.text import count


def basics(agent: Agent, during: str = "", targets: Sequence[Agent] = ()) -> list[Control]:
    """What anyone can do. With `targets` to list, an attack takes one tap and not two."""
    if agent.sheet.dead:
        return []
    saving = Button("Saving throw", RollSave(character=agent.ref, during=during))
    if not agent.sheet.standing:
        return [saving]
    if not targets:
        aiming = ChooseTarget(character=agent.ref, during=during)
        return [Button("Attack", aiming, "primary"), saving]
    attack = Attack(character=agent.ref, during=during)
    at_range = ChooseTarget(character=agent.ref, during=during, missile=True)
    return [
        Select("Attack", attack, "target", groups.options(targets)),
        saving,
        Button("Attack at range", at_range),
    ]


def particulars(agent: Agent, during: str = "") -> list[Control | list[Button]]:
    """What shows this agent's own abilities and modifiers."""
    if not agent.sheet.standing:
        return []
    using = ChooseUse(character=agent.ref, during=during)
    checking = RollCheck(character=agent.ref, during=during)
    return [
        _switches(agent, during),
        Select("Use an ability", using, "ability", abilities(agent.sheet)),
        Select("Check an attribute", checking, "attribute", checks(agent.sheet)),
    ]


def checks(sheet: Sheet) -> list[Option]:
    return [Option(f"{name} {signed(derived.modifier(sheet, name))}", name) for name in ATTRIBUTES]


def with_end_turn(context: Context, card: Card, agent: Agent) -> Card:
    return turn_controls.with_end_turn(card, ENCOUNTER.of(context, agent), agent)


def _switches(agent: Agent, during: str) -> list[Button]:
    sheet = agent.sheet
    if sheet.origin == "Trained":
        return [
            Button(stance, SetStance(character=agent.ref, stance=stance, during=during))
            for stance in get_args(Stance)
            if stance != (sheet.next_stance or sheet.stance)
        ]
    if sheet.weakness:
        label = "Weakness gone" if sheet.exposed else "Weakness here"
        return [Button(label, SetExposure(character=agent.ref, exposed=not sheet.exposed))]
    return []


def abilities(sheet: Sheet) -> list[Option]:
    options = []
    for ability in sheet.abilities:
        state = "Used this round" if bonuses.is_used(sheet, ability) else ""
        if bonuses.is_sustained(sheet, ability):
            state = f"Lasting, for up to {count(ability.duration, 'round')}"
        options.append(Option(wording.rated(sheet, ability), sheet.ref(ability), state))
    return options
