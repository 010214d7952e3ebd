"""Private menus that let an ability or an attack be played by tapping."""

from dataclasses import replace

from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Control, Select
from bot.cards.words import signed
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import (
    Attack,
    ChooseTarget,
    ChooseUse,
    RollCheck,
    RollSave,
    UseAbility,
)
from bot.games.agents.handlers import scene
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import ACCENT, Agent
from rules.agents import bonuses, derived
from rules.agents.abilities import Ability
from rules.agents.encounter import Encounter, may_hasten
from rules.agents.rolls import melee_only
from rules.agents.sheet import Sheet
from rules.refusal import Refusal

_MOST_LISTED = 2 * MOST_OPTIONS  # anyone further down can still be named in the command


@handles(ChooseTarget, read_only=True)
def aim(context: Context, action: ChooseTarget) -> Card:
    agent = scene.able(context, action.character, action.during)
    sheet, ref = agent.sheet, agent.ref
    used = sheet.several(action.ability)
    call = Attack(
        character=ref,
        during=action.during,
        ability=action.ability,
        effort=action.effort,
        missile=action.missile,
    )
    foes = [each for each in around(context, agent, allies=False) if each.sheet.standing]
    other = "In melee instead" if action.missile else "At range instead"
    helping = [wording.rated(sheet, each) for each in used] + ["Extra Effort"] * action.effort
    switch = Button(
        other,
        ChooseTarget(
            character=ref,
            during=action.during,
            ability=action.ability,
            effort=action.effort,
            missile=not action.missile,
        ),
    )
    return Card(
        f"{agent.name} attacks {'at range' if action.missile else 'in melee'}",
        [f"With {wording.dotted(helping)}"] if helping else [],
        accent=ACCENT,
        controls=[
            _choose("Choose a target", call, foes, burst=any(map(_bursts, used))),
            Button("Roll with no target", call),
            *([] if any(map(melee_only, used)) else [switch]),
        ],
        private=True,
        replace=True,
    )


@handles(ChooseUse, read_only=True)
def ability(context: Context, action: ChooseUse) -> Card:
    agent = scene.able(context, action.character, action.during)
    return ability_card(
        context, agent, agent.sheet.ability(action.ability), action.during, effort=action.effort
    )


def ability_card(
    context: Context, agent: Agent, used: Ability, during: str, *, effort: bool
) -> Card:
    """Everything that one ability can be put to just now."""
    sheet, ref, which = agent.sheet, agent.ref, agent.sheet.ref(used)
    encounter = scene.encounter_of(context, agent)
    during = during or (scene.stamp(encounter) if encounter else "")
    fresh, offers = not bonuses.is_used(sheet, used), list[Control]()
    call = UseAbility(character=ref, during=during, ability=which, effort=effort)
    if used.name == "Healing":
        offers += _healing(context, agent, used, call, effort=effort)
    if fresh or bonuses.is_sustained(sheet, used):
        checking = RollCheck(character=ref, during=during, ability=which, effort=effort)
        offers += [
            Button(
                "Attack",
                ChooseTarget(character=ref, during=during, ability=which, effort=effort),
                "primary",
            ),
            Button(
                "Saving throw", RollSave(character=ref, during=during, ability=which, effort=effort)
            ),
            Select("Add it to a check", checking, "attribute", controls.checks(sheet)),
        ]
    if fresh:
        offers += _values(context, agent, used, call, encounter)
    if not offers:
        raise Refusal(f"{used.label} has been used this round. It returns next round.")
    if bonuses.can_exert(sheet):
        label = (
            "Without Extra Effort" if effort else f"Extra Effort {signed(bonuses.EFFORT.amount)}"
        )
        offers.append(
            Button(
                label,
                ChooseUse(character=ref, during=during, ability=which, effort=not effort),
                "danger",
            )
        )
    title = wording.rated(sheet, used) + ", with Extra Effort" * effort
    lines = [f"What does {agent.name} use it for?"]
    return Card(title, lines, accent=ACCENT, controls=offers, private=True, replace=True)


def around(context: Context, agent: Agent, *, allies: bool) -> list[Agent]:
    """Those on one side: of the agent's encounter, or else of the table, newest first."""
    if encounter := scene.encounter_of(context, agent):
        return scene.gather(context, encounter.side(agent.ref, allies=allies))
    side = [c for c in characters.present(context, Sheet) if (c.is_npc == agent.is_npc) == allies]
    return characters.readable(side[::-1][:_MOST_LISTED])


def _values(
    context: Context, agent: Agent, used: Ability, call: Action, encounter: Encounter | None
) -> list[Control]:
    offers: list[Control] = []
    if encounter and may_hasten(encounter, agent.ref):
        offers.append(Button("Initiative", replace(call, on="initiative")))
    if not agent.sheet.is_specialty(used):
        offers += [
            Button("AC", replace(call, on="AC")),
            Button("Move", replace(call, on="movement")),
        ]
    offers.append(Button("Something else", replace(call, on="something else")))
    if "Affects Others" in used.enhancements:
        allies = [each for each in around(context, agent, allies=True) if each is not agent]
        offers += [
            _choose(f"Add it to an ally's {on}", replace(call, on=on), allies, burst=_bursts(used))
            for on in ("next roll", "AC")
        ]
    return offers


def _healing(
    context: Context, agent: Agent, used: Ability, call: Action, *, effort: bool
) -> list[Control]:
    sheet, ways = agent.sheet, {"Heal fully": "full heal"}
    if sheet.round:
        bonus = sheet.bonus(used) + bonuses.EFFORT.amount * effort
        ways = {f"Heal {derived.healing(bonus, full=False)}": "half heal"}
        if not sheet.full_heal_used:
            ways[f"Heal {bonus} (once)"] = "full heal"
        if sheet.round.healed:
            return []
    offers: list[Control] = [
        Button(label, replace(call, on=on), "good") for label, on in ways.items()
    ]
    if "Affects Others" in used.enhancements:
        allies = around(context, agent, allies=True)
        offers += [
            _choose(f"{label}: an ally", replace(call, on=on), allies, burst=_bursts(used))
            for label, on in ways.items()
        ]
    return offers


def _choose(placeholder: str, call: Action, among: list[Agent], *, burst: bool) -> Select:
    if burst:
        return Select(placeholder, call, "picked", controls.names(among), most=MOST_OPTIONS)
    return Select(placeholder, call, "target", controls.names(among))


def _bursts(used: Ability) -> bool:
    return "Burst" in used.enhancements
