"""Damage, healing and rest."""

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import Damage, Heal, Rest
from bot.games.agents.handlers import scene
from bot.games.agents.views import wording
from bot.games.agents.views.wording import ACCENT, Agent, told
from rules.agents import derived, health
from rules.agents.health import Harm
from rules.agents.sheet import Sheet
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, count, tidy


def read_type(typed: str | None) -> str | None:
    return tidy(typed, "A damage type", NAME_LIMIT) if typed else None


def reduction(harm: Harm) -> list[str]:
    """What each protection did, and what got through."""
    notes = [f"{each.source} stops {each.amount}" for each in harm.stopped]
    notes += [f"{label} is ignored" for label in harm.ignored]
    return [*notes, f"takes {harm.taken}"] if notes else []


@handles(Damage)
def damage(context: Context, action: Damage) -> Card:
    kind = action.kind
    agent, kind = characters.acting(context, Sheet, action.character), read_type(kind)
    before = agent.sheet
    if before.dead:
        raise Refusal(f"{agent.name} is dead already.")
    sheet, harm = health.damage(before, action.amount, kind, scene.house(context))
    agent.save(sheet)
    notes = reduction(harm)[:-1]
    lines = [wording.dotted([f"{action.amount} dealt", *notes])] if notes else []
    card = told(agent, f"takes {harm.taken} {f'{kind} ' if kind else ''}damage", lines)
    met = derived.protections(sheet, kind)
    unmet = [a.label for a in sheet.abilities if derived.stops(sheet, a) and a not in met]
    if unmet:
        card.footnote = f"Not of this damage type: {', '.join(unmet)}"
    card.also = fall(agent, before)
    return card


@handles(Heal)
def heal(context: Context, action: Heal) -> Card:
    agent = characters.acting(context, Sheet, action.character)
    before = agent.sheet
    if action.revive and before.dead:
        context.require_gm("bring back the dead")
        agent.save(health.revive(before, action.amount))
        card = told(agent, "is brought back")
    else:
        require_hurt(agent)
        agent.save(health.heal(before, action.amount))
        card = told(agent, f"heals {agent.sheet.hp - before.hp} HP")
    card.also = fall(agent, before)
    return card


@handles(Rest)
def rest(context: Context, action: Rest) -> Card:
    if action.party and action.character:
        raise Refusal("Rest either one character or the party, not both.")
    if action.party:
        context.require_gm("rest the whole party")
    resting = (
        scene.party(context)
        if action.party
        else [characters.acting(context, Sheet, action.character)]
    )
    if not resting or resting[0].sheet.dead:
        raise Refusal("Only living agents can rest, and that names none.")
    for agent in resting:
        agent.save(health.rest(agent.sheet, action.days))
    span = f"rests for {count(action.days, 'day')}"
    card = Card(f"The party {span}", accent=ACCENT) if action.party else told(resting[0], span)
    card.footnote = "Each day heals 1 HP. Four weeks, or the Healing power, heal everything"
    return card


def require_hurt(agent: Agent) -> None:
    if agent.sheet.dead:
        raise Refusal(
            f"{agent.name} is dead. The GM can {command('undo')} that, or use"
            f" {command('agent heal')} with revive."
        )
    if not health.is_hurt(agent.sheet):
        raise Refusal(f"{agent.name} is at full HP already.")


def fall(agent: Agent, before: Sheet) -> list[Card]:
    """Everyone sees a secret NPC fall or get up, though not the numbers."""
    state = wording.fallen(agent.sheet)
    if agent.secret and state != wording.fallen(before):
        return [Card(f"{agent.name} is {state or 'back on their feet'}", accent=ACCENT)]
    return []
