"""Private menus that let an ability or an attack be played by tapping."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Control, Select
from bot.cards.words import dotted, signed
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.games.agents import scene
from bot.games.agents.actions import (
    Attack,
    ChooseTarget,
    ChooseUse,
    RollCheck,
    RollSave,
    Use,
    UseAbility,
)
from bot.games.agents.state import ENCOUNTER, Agent
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import ACCENT
from rules.agents import bonuses
from rules.agents.abilities import Ability
from rules.agents.encounter import may_hasten
from rules.agents.rolls import melee_only
from rules.refusal import Refusal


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
        controls=[Select("Choose an ability", use, "ability", controls.abilities(agent.sheet))],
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
        Select("Add it to a check", check, "attribute", controls.checks(agent.sheet)),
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
