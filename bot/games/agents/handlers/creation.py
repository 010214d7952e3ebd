"""Making an agent. The rolls are stored at once, so walking away is no free reroll."""

from bot.cards.card import Answer, Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import seating
from bot.games.agents.actions import CreateAgent, NameWeakness
from bot.games.agents.state import house_rules
from bot.games.agents.views import picks
from bot.games.agents.views.sheet import progress, recruited
from rules.agents import creation
from rules.agents.abilities import DETAILS, closed_to
from rules.agents.advancement import Pick, take
from rules.agents.attributes import read_attributes
from rules.agents.sheet import Sheet
from rules.refusal import Refusal


@handles(CreateAgent)
def create(context: Context, action: CreateAgent) -> Card:
    # Every refusal comes before the dice, or it would be a way to roll the origin again.
    typed = action.ability, action.detail, action.weakness
    wanted, detail, weakness = creation.read_choices(action.origin, *typed)
    scores = read_attributes(action.attributes) if action.attributes else None
    rules = house_rules(context)
    made = creation.recruit(action.origin, scores, rules, context)
    sheet, notes, pending = made.sheet, [], None
    if wanted and sheet.origin and (reason := closed_to(sheet.origin, wanted)):
        notes.append(reason)
    elif wanted in DETAILS and not detail:
        pending = wanted
    elif wanted:
        sheet, _ = take(sheet, Pick("new", wanted), detail, rules)
    if weakness and sheet.needs_weakness:
        sheet = creation.with_weakness(sheet, weakness)
    elif weakness:
        notes.append(f"{creation.ONLY_ARTIFICIAL} It was left out.")
    if pending:
        notes.append(f"{pending} needs its {DETAILS[pending].noun}.")
    agent = seating.create(context, action.name, sheet, npc=action.npc)
    asking = picks.details(agent, Pick("new", pending), DETAILS[pending]) if pending else []
    return recruited(context, agent, made, notes, asking)


@handles(NameWeakness)
def name_weakness(context: Context, action: NameWeakness) -> Answer:
    agent = characters.acting(context, Sheet, action.character)
    if not agent.sheet.needs_weakness:
        raise Refusal("That choice is already made.")
    if action.typing:
        return picks.weakness_form(agent)
    agent.save(creation.with_weakness(agent.sheet, action.weakness))
    return progress(context, agent)
