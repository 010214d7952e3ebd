"""Making an agent. The rolls are stored at once, so walking away is no free reroll."""

from bot.cards.card import Answer, Card
from bot.engine import characters, seating
from bot.engine.context import Context
from bot.engine.guides import ChooseArchetype
from bot.engine.handlers import handles, run
from bot.games.agents.actions import CreateAgent, NameWeakness, QuickStart
from bot.games.agents.state import SHEET, house_rules
from bot.games.agents.views import picks
from bot.games.agents.views.sheet import progress, recruited
from rules.agents import creation
from rules.agents.abilities import DETAILS, OPEN_TO, closed_to, read_ability
from rules.agents.advancement import Pick, take
from rules.agents.attributes import read_attributes
from rules.agents.sheet import Sheet
from rules.refusal import Refusal
from rules.text import listing, tidy


@handles(CreateAgent)
def create(context: Context, action: CreateAgent) -> Card:
    # Every refusal comes before the dice, or it would be a way to roll the origin again.
    wanted, detail, weakness = _choices(action)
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
    card = recruited(context, agent, made, notes)
    if pending:
        card.controls = picks.details(agent, Pick("new", pending), DETAILS[pending])
    return card


def _choices(action: CreateAgent) -> tuple[str | None, str | None, str | None]:
    """The first ability, its detail and the weakness, as far as they were typed."""
    if action.detail and not action.ability:
        raise Refusal("A detail belongs to an ability. Give the ability too, or leave both out.")
    wanted, detail = read_ability(action.ability, action.detail) if action.ability else (None, None)
    weakness = tidy(action.weakness, "A weakness") if action.weakness else None
    if action.origin and wanted and (reason := closed_to(action.origin, wanted)):
        raise Refusal(f"{reason} Choose {listing(OPEN_TO[action.origin], 'or')}.")
    if action.origin and weakness and action.origin != "Artificial":
        raise Refusal(f"{creation.ONLY_ARTIFICIAL} Leave it out.")
    return wanted, detail, weakness


@handles(QuickStart, read_only=True)
def quick_start(context: Context, _action: QuickStart) -> Answer:
    return run(context, ChooseArchetype(game=SHEET.key))


@handles(NameWeakness)
def name_weakness(context: Context, action: NameWeakness) -> Answer:
    agent = characters.acting(context, Sheet, action.character)
    if not agent.sheet.needs_weakness:
        raise Refusal("That choice is already made.")
    if action.typing:
        return picks.weakness_form(agent)
    agent.save(creation.with_weakness(agent.sheet, action.weakness))
    return progress(context, agent)
