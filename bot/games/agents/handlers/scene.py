"""What every Agents action starts from: the agent, the house rules and the table's encounter."""

import re
from collections.abc import Callable, Sequence

from bot.cards.markup import command
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from bot.games.agents.views.wording import Agent, fallen
from rules.agents.encounter import Encounter
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import Sheet
from rules.refusal import Refusal
from rules.text import clip, fold

ENCOUNTER = DocumentType("encounter", Encounter)


def house(context: Context) -> HouseRules:
    return context.house_rules("agents", HouseRules)


def playing(context: Context, character: str | None, during: str = "") -> Agent:
    """The acting agent, once it is made. `during` is the `stamp` of a control from one round."""
    agent = characters.acting(context, Sheet, character, fits=lambda sheet: sheet.finished)
    if not agent.sheet.finished:
        raise Refusal(f"{agent.name} is not finished. {command('sheet')} has the choices left.")
    if during:
        running(context, during)
    return agent


def able(context: Context, character: str | None, during: str = "") -> Agent:
    """The acting agent, if it is on its feet."""
    agent = playing(context, character, during)
    require_standing(agent)
    return agent


def require_standing(agent: Agent) -> None:
    if not agent.sheet.standing:
        raise Refusal(f"{agent.name} is {fallen(agent.sheet)}, and cannot act until healed.")


def running(context: Context, during: str = "") -> Encounter:
    encounter = ENCOUNTER.get(context)
    if during and (encounter is None or not during.startswith(f"{encounter.serial}.")):
        raise Refusal("That encounter is over.")
    if encounter is None:
        raise Refusal(f"No encounter is running. The GM can {command('encounter start')}.")
    if during and during != stamp(encounter):
        raise Refusal(f"That round is over. {command('encounter show')} shows this one.")
    return encounter


def stamp(encounter: Encounter) -> str:
    return f"{encounter.serial}.{encounter.round}"


def encounter_of(context: Context, agent: Agent) -> Encounter | None:
    return ENCOUNTER.get(context) if agent.sheet.round else None


def encounter_here(context: Context, agent: Agent) -> Encounter | None:
    """The agent's encounter, unless it is being played from another table's channel.

    Turns pass only at the encounter's own table, where the next player will see their card.
    """
    return encounter_of(context, agent) if context.table_id == context.here else None


def gather(context: Context, refs: Sequence[str]) -> list[Agent]:
    """The characters behind these refs, without any that are gone or damaged."""
    characters.preload(context, refs)
    return characters.readable(
        agent for ref in refs if (agent := characters.by_ref(context, Sheet, ref))
    )


def party(context: Context) -> list[Agent]:
    """The living agents at the table."""
    return [
        agent
        for agent in characters.readable(characters.party(context, Sheet))
        if not agent.sheet.dead
    ]


def group_name(name: str) -> str:
    """What numbered foes have in common: Goon, for Goon 3."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name


def named(context: Context, typed: str, fits: Callable[[Agent], bool]) -> list[Agent]:
    """Everyone in a list of names. A group's name stands for those of it who fit."""
    everyone = characters.present(context, Sheet)
    folded, found = [fold(agent.plain_name) for agent in everyone], list[Agent]()
    parts = [typed] if fold(typed) in folded else re.split("[,;]", typed)
    for part in filter(None, map(str.strip, parts)):
        word = fold(part)
        stems = () if word in folded else (word, word.removesuffix("s"), word.removesuffix("es"))
        group = [
            agent
            for agent, name in zip(everyone, folded, strict=True)
            if name.startswith(stems) and agent.is_npc and group_name(name) in stems
        ]
        found += (
            filter(fits, characters.readable(group))
            if group
            else [characters.target(context, Sheet, part)]
        )
    if not found:
        raise Refusal(f"“{clip(typed, 60)}” names nobody who can take part in that.")
    return list(dict.fromkeys(found))


def aimed_at(
    context: Context, target: str | None, others: str | None, picked: Sequence[str] | None
) -> list[Agent]:
    """The targets of an attack or an ability, whether typed or picked from a list."""
    characters.preload(context, picked or ())
    found = [characters.target(context, Sheet, each) for each in [target, *(picked or ())] if each]
    found += named(context, others, lambda agent: agent.sheet.standing) if others else []
    return list(dict.fromkeys(found))


def require_consent(
    context: Context, targets: Sequence[Agent], what: str, *, exempt: Sequence[Agent] = ()
) -> None:
    """Another member's agent needs their leave; several members' need the GM's."""
    owners = {target.owner for target in targets if target not in exempt} - {None, context.user}
    if owners:
        pinned = {"target": None, "others": None, "picked": [target.ref for target in targets]}
        owner = owners.pop() if len(owners) == 1 else None
        require_approval(context, what, owner=owner, pinned=pinned)
