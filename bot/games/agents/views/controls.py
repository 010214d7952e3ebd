"""The controls that an agent is played with, and the private menus that they open."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Control, Option, Select
from bot.cards.words import dotted, signed
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.engine.play.encounters import controls as turn_controls
from bot.games.agents import scene
from bot.games.agents.actions import (
    Attack,
    ChooseTarget,
    ChooseUse,
    RollCheck,
    RollSave,
    SetExposure,
    SetStance,
    Use,
    UseAbility,
)
from bot.games.agents.state import ENCOUNTER, Agent
from bot.games.agents.views import wording
from bot.games.agents.views.wording import ACCENT
from rules.agents import bonuses, derived
from rules.agents.abilities import Ability
from rules.agents.attributes import ATTRIBUTES
from rules.agents.encounter import may_hasten
from rules.agents.rolls import melee_only
from rules.agents.sheet import Sheet, Stance
from rules.refusal import Refusal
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


def targets(context: Context, agent: Agent, action: ChooseTarget) -> Card:
    used = agent.sheet.several(action.ability)
    attack = Attack(
        character=agent.ref,
        during=action.during,
        ability=action.ability,
        effort=action.effort,
        missile=action.missile,
    )
    offers: list[Control] = [
        _choose("Choose a target", attack, scene.opponents(context, agent), used),
        Button("Roll with no target", attack),
    ]
    if not any(map(melee_only, used)):
        other = "In melee instead" if action.missile else "At range instead"
        offers.append(
            Button(other, replace(action, character=agent.ref, missile=not action.missile))
        )
    helping = [wording.rated(agent.sheet, each) for each in used]
    if action.effort:
        helping.append(bonuses.EFFORT.source)
    return Card(
        f"{agent.name} attacks {'at range' if action.missile else 'in melee'}",
        [f"With {dotted(helping)}"] if helping else [],
        accent=ACCENT,
        controls=offers,
        private=True,
        replace=True,
    )


def uses(context: Context, agent: Agent, used: Ability, *, effort: bool) -> Card:
    """Everything that one ability can be put to just now."""
    sheet, encounter = agent.sheet, ENCOUNTER.of(context, agent)
    during = encounter.round_token() if encounter else ""
    use = UseAbility(character=agent.ref, during=during, ability=sheet.ref(used), effort=effort)
    fresh = not bonuses.is_used(sheet, used)
    offers = _healing(context, agent, used, use) if used.name == "Healing" else []
    if bonuses.can_use(sheet, used):
        offers += _rolls(agent, use)
    if fresh and encounter and may_hasten(encounter.state, agent.ref):
        offers.append(Button("Initiative", replace(use, on="initiative")))
    if fresh:
        offers += _values(context, agent, used, use)
    if not offers:
        raise Refusal(f"{used.label} has been used this round. It returns next round.")
    if bonuses.can_exert(sheet):
        exerting = f"Extra Effort {signed(bonuses.EFFORT.amount)}"
        switch = ChooseUse(
            character=agent.ref, during=during, ability=use.ability, effort=not effort
        )
        offers.append(Button("Without Extra Effort" if effort else exerting, switch, "danger"))
    title = wording.rated(sheet, used) + (", with Extra Effort" if effort else "")
    lines = [f"What does {agent.name} use it for?"]
    return Card(title, lines, accent=ACCENT, controls=offers, private=True, replace=True)


def initiative(agent: Agent, during: str) -> Card:
    use = UseAbility(character=agent.ref, during=during, on="initiative")
    return Card(
        f"Which ability makes {agent.name} quicker?",
        ["That is its use for round 1."],
        accent=ACCENT,
        controls=[Select("Choose an ability", use, "ability", abilities(agent.sheet))],
        private=True,
    )


def _rolls(agent: Agent, use: UseAbility) -> list[Control]:
    ref, during, ability, effort = agent.ref, use.during, use.ability, use.effort
    attack = ChooseTarget(character=ref, during=during, ability=ability, effort=effort)
    save = RollSave(character=ref, during=during, ability=ability, effort=effort)
    check = RollCheck(character=ref, during=during, ability=ability, effort=effort)
    return [
        Button("Attack", attack, "primary"),
        Button("Saving throw", save),
        Select("Add it to a check", check, "attribute", checks(agent.sheet)),
    ]


def _values(context: Context, agent: Agent, used: Ability, use: UseAbility) -> list[Control]:
    offers: list[Control] = []
    if not agent.sheet.is_specialty(used):
        offers += [Button("AC", replace(use, on="AC")), Button("Move", replace(use, on="movement"))]
    offers.append(Button("Something else", replace(use, on="something else")))
    if "Affects Others" in used.enhancements:
        allies = [each for each in scene.allies(context, agent) if each is not agent]
        offers += [
            _choose("Add it to an ally's next roll", replace(use, on="next roll"), allies, [used]),
            _choose("Add it to an ally's AC", replace(use, on="AC"), allies, [used]),
        ]
    return offers


def _healing(context: Context, agent: Agent, used: Ability, use: UseAbility) -> list[Control]:
    sheet = agent.sheet
    ways: dict[str, Use] = {"Heal fully": "full heal"}
    if sheet.round:
        if sheet.round.healed:
            return []
        half = bonuses.healed_by(sheet, used, full=False, effort=use.effort)
        full = bonuses.healed_by(sheet, used, full=True, effort=use.effort)
        ways = {f"Heal {half}": "half heal"}
        if not sheet.full_heal_used:
            ways[f"Heal {full} (once)"] = "full heal"
    offers: list[Control] = [
        Button(label, replace(use, on=on), "good") for label, on in ways.items()
    ]
    if "Affects Others" in used.enhancements:
        allies = scene.allies(context, agent)
        offers += [
            _choose(f"{label}: an ally", replace(use, on=on), allies, [used])
            for label, on in ways.items()
        ]
    return offers


def _choose(
    placeholder: str, action: Action, among: Sequence[Agent], used: Sequence[Ability]
) -> Select:
    if any("Burst" in ability.enhancements for ability in used):
        return Select(placeholder, action, "picked", groups.options(among), most=MOST_OPTIONS)
    return Select(placeholder, action, "target", groups.options(among))
