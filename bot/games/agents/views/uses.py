"""An ability put to something other than a roll; stances and weakness."""

from collections.abc import Mapping, Sequence

from bot.cards.card import Button, Card
from bot.cards.markup import secret
from bot.cards.words import signed
from bot.engine.play import groups
from bot.games.agents.actions import SetExposure
from bot.games.agents.scene import kit_of
from bot.games.agents.state import Agent
from bot.games.agents.views import wording
from bot.games.agents.views.wording import told
from rules.agents import bonuses, derived
from rules.agents.abilities import Ability
from rules.agents.combat import Combatant
from rules.agents.derived import Bonus
from rules.agents.sheet import Effect, Sheet, Stance


def freely(agent: Agent, used: Ability, spent: Sequence[Bonus], targets: Sequence[Agent]) -> Card:
    whom = "" if targets == [agent] else f" on {groups.listed(targets)}"
    note = "Say how. The GM decides what it does"
    return told(agent, f"uses {used.label}{whom}", [wording.sources(spent)], note=note)


def healed(agent: Agent, targets: Sequence[Agent], amount: int | None, *, full: bool) -> Card:
    how = f"Up to {amount} HP · {'once an encounter' if full else 'once a round'}"
    whom = "" if targets == [agent] else f" on {groups.listed(targets)}"
    return told(
        agent, f"uses Healing{whom}", [how if amount else "Out of a fight, it heals fully."]
    )


def boosted(
    agent: Agent, used: Ability, on: str, effects: Sequence[Effect], sheets: Mapping[Agent, Sheet]
) -> Card:
    """`sheets` are the targets' with the bonus on them, whether or not it lasts."""
    targets, lines = list(sheets), [wording.effect(each) for each in effects]
    for target, sheet in sheets.items():
        name = "" if targets == [agent] else f"{groups.short(target)}: "
        if on == "movement":
            lines.append(secret(target, name + wording.movement(sheet)))
        elif on == "AC":
            ac = wording.armor_class(Combatant(sheet, kit_of(target)).armor_class)
            lines.append(secret(target, f"{name}AC {ac}"))
    whom = "" if targets == [agent] else f" for {groups.listed(targets)}"
    note = ""
    if not bonuses.lasts(agent.sheet, on):
        note = "Outside an encounter it lasts only a moment, so the sheet stays as it is"
    elif agent.sheet.round and effects[0].rounds == 1:
        note = f"Until {groups.short(agent)}'s turn in the next round"
    return told(agent, f"puts {used.label} on {on}{whom}", lines, note=note)


def hastened(agent: Agent, die: int, spent: Sequence[Bonus]) -> Card:
    total = die + derived.total(spent)
    line = f"d6: {die} · {wording.sources(spent)} = {total}"
    return told(agent, f"acts on initiative {total}", [line])


def stance_taken(agent: Agent, stance: Stance) -> Card:
    step = derived.STANCE_ATTACK[stance]
    lines = [f"{signed(step)} to hit and damage · {signed(-step)} to AC"] if step else []
    if not agent.sheet.next_stance:
        return told(agent, f"takes the {stance} stance", lines)
    note = "They have already acted or been attacked in this one"
    return told(agent, f"will be {stance} from next round", lines, note=note)


def exposure(agent: Agent) -> Card:
    exposed, weakness = agent.sheet.exposed, agent.sheet.weakness or ""
    back = SetExposure(character=agent.ref, exposed=not exposed)
    if not exposed:
        again = [Button("Exposed again", back)]
        return told(agent, "is clear of their weakness", [weakness], again)
    cost = f"{signed(bonuses.WEAKNESS.amount)} on every roll that an augmentation helps"
    gone = [Button("It is gone", back)]
    return told(agent, "is exposed to their weakness", [weakness, cost], gone)


def geared(agent: Agent) -> Card:
    held = agent.weapon if agent.sheet.weapon != agent.found.weapon else None
    note = f"{held.name} is equipped, and is used until it is put away" if held else ""
    return told(agent, "changes gear", [wording.defence(agent)], note=note)
