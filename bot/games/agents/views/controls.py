"""The controls that an agent is played with, and the private menus that they open."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Control, Option, Select
from bot.cards.markup import command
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
    ShowMore,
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


def particulars(agent: Agent, during: str = "") -> list[Control]:
    """What shows this agent's own abilities and modifiers."""
    if not agent.sheet.standing:
        return []
    checking = RollCheck(character=agent.ref, during=during)
    return [
        *_switches(agent, during),
        ability_select(agent, during),
        Select("Check an attribute", checking, "attribute", checks(agent.sheet)),
    ]


def ability_select(agent: Agent, during: str) -> Select:
    using = ChooseUse(character=agent.ref, during=during)
    return Select("Use an ability", using, "ability", abilities(agent.sheet))


def more(agent: Agent, action: ShowMore) -> Card:
    """The controls that a turn's card has no room for."""
    return Card(
        f"What else does {agent.name} do?",
        accent=ACCENT,
        controls=particulars(agent, action.during),
        private=True,
        shows=action,
    )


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


def targets(context: Context, agent: Agent, attack: Attack) -> Card:
    """Ask whom an attack is for. Only opponents are listed."""
    used, opponents = agent.sheet.several(attack.ability), scene.opponents(context, agent)
    attack = replace(attack, character=agent.ref)
    offers: list[Control] = [
        _choose("Choose a target", attack, opponents, used),
        Button("Roll with no target", replace(attack, untargeted=True)),
    ]
    is_plain = not (attack.modifier or attack.weapon or attack.kind)
    if is_plain and not any(map(melee_only, used)):
        other = ChooseTarget(
            character=agent.ref,
            during=attack.during,
            ability=attack.ability,
            effort=attack.effort,
            missile=not attack.missile,
        )
        offers.append(Button("In melee instead" if attack.missile else "At range instead", other))
    helping = [wording.rated(agent.sheet, each) for each in used]
    if attack.effort:
        helping.append(bonuses.EFFORT.source)
    lines = [f"With {dotted(helping)}"] if helping else []
    if not (opponents or agent.is_npc):
        lines.append(
            f"No foe is here. The GM makes one with {command('agent foe')}, and brings it on with"
            f" {command('encounter start')} or {command('encounter add')}."
        )
    return Card(
        f"{agent.name} attacks {'at range' if attack.missile else 'in melee'}",
        lines,
        accent=ACCENT,
        controls=offers,
        private=True,
    )


def uses(context: Context, agent: Agent, used: Ability, *, effort: bool) -> Card:
    """Everything that one ability can be put to just now."""
    sheet, encounter = agent.sheet, ENCOUNTER.of(context, agent)
    during = encounter.round_token() if encounter else ""
    use = UseAbility(character=agent.ref, during=during, ability=sheet.ref(used), effort=effort)
    fresh = not bonuses.is_used(sheet, used)
    heals = _healing(agent, used, use)
    offers: list[Control] = [*heals]
    if bonuses.can_use(sheet, used):
        offers += _rolls(agent, use)
    if fresh and encounter and may_hasten(encounter.state, agent.ref):
        offers.append(Button("Initiative", replace(use, on="initiative")))
    if fresh:
        offers += _values(agent, used, use)
    if not offers:
        raise _used_up(used)
    if bonuses.can_exert(sheet):
        exerting = f"Extra Effort {signed(bonuses.EFFORT.amount)}"
        switch = ChooseUse(
            character=agent.ref, during=during, ability=use.ability, effort=not effort
        )
        offers.append(Button("Without Extra Effort" if effort else exerting, switch, "danger"))
    if bonuses.reaches_others(used) and (fresh or heals):
        allies = [each for each in scene.allies(context, agent) if heals or each is not agent]
        offers.append(_choose("Use it for an ally", use, allies, [used]))
    title = wording.rated(sheet, used) + (", with Extra Effort" if effort else "")
    lines = [f"What does {agent.name} use it for?"]
    return Card(title, lines, accent=ACCENT, controls=offers, private=True, replace=True)


def uses_for(agent: Agent, used: Ability, allies: Sequence[Agent], action: UseAbility) -> Card:
    """Everything that one ability can do for these allies just now."""
    use = replace(action, character=agent.ref, ability=agent.sheet.ref(used))
    use = replace(use, target=None, others=None, picked=[each.ref for each in allies])
    ways: dict[str, Use] = {"Their next roll": "next roll"}
    if used.is_power:
        ways |= {"Their AC": "AC", "Their movement": "movement"}
    ways["Something else"] = "something else"
    offers = _healing(agent, used, use)
    if not bonuses.is_used(agent.sheet, used):
        offers += [Button(label, replace(use, on=on)) for label, on in ways.items()]
    if not offers:
        raise _used_up(used)
    title = f"What does {wording.rated(agent.sheet, used)} do for {groups.listed(allies)}?"
    return Card(title, accent=ACCENT, controls=offers, private=True)


def _used_up(used: Ability) -> Refusal:
    return Refusal(f"{used.label} has been used this round. It returns next round.")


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


def _values(agent: Agent, used: Ability, use: UseAbility) -> list[Control]:
    offers: list[Control] = []
    if not agent.sheet.is_specialty(used):
        offers += [Button("AC", replace(use, on="AC")), Button("Move", replace(use, on="movement"))]
    offers.append(Button("Something else", replace(use, on="something else")))
    return offers


def _healing(agent: Agent, used: Ability, use: UseAbility) -> list[Button]:
    sheet = agent.sheet
    if used.acts_as != "Healing" or (sheet.round and sheet.round.healed):
        return []
    ways: dict[str, Use] = {"Heal fully": "full heal"}
    if sheet.round:
        half = bonuses.healed_by(sheet, used, full=False, effort=use.effort)
        full = bonuses.healed_by(sheet, used, full=True, effort=use.effort)
        ways = {f"Heal {half}": "half heal"}
        if not sheet.full_heal_used:
            ways[f"Heal {full} (once)"] = "full heal"
    return [Button(label, replace(use, on=on), "good") for label, on in ways.items()]


def _choose(
    placeholder: str, action: Action, among: Sequence[Agent], used: Sequence[Ability]
) -> Select:
    if any("Burst" in ability.enhancements for ability in used):
        return Select(placeholder, action, "picked", groups.options(among), most=MOST_OPTIONS)
    return Select(placeholder, action, "target", groups.options(among))
