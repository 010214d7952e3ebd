"""Making an agent. The rolls are stored at once, so walking away is no free reroll."""

from bot.cards.card import Answer, Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import small
from bot.engine import characters, seating
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import CreateAgent, NameWeakness, QuickStart
from bot.games.agents.handlers import picks, scene, sheets
from bot.games.agents.views import wording
from bot.games.agents.views.wording import Agent
from rules.agents import creation
from rules.agents.abilities import DETAILS, OPEN_TO, closed_to, read_ability
from rules.agents.advancement import Pick, take
from rules.agents.attributes import read_attributes
from rules.agents.origins import ABILITY_NOUN
from rules.agents.sheet import Sheet
from rules.refusal import Refusal
from rules.text import listing, tidy

WEAKNESSES = ("Strong magnets", "Deep cold", "Salt water", "Radio jamming", "Electric shocks")

_CODE_NAMES = ("Halcyon", "Lodestar", "Marlin", "Nightjar", "Quill", "Sable", "Tern", "Vesper")


@handles(CreateAgent)
def create(context: Context, action: CreateAgent) -> Card:
    detail = action.detail
    weakness = action.weakness
    # Every refusal comes before the dice, or it would be a way to roll the origin again.
    if detail and not action.ability:
        raise Refusal("A detail belongs to an ability. Give the ability too, or leave both out.")
    wanted, detail = read_ability(action.ability, detail) if action.ability else (None, None)
    weakness = tidy(weakness, "A weakness") if weakness else None
    if action.origin and wanted and (reason := closed_to(action.origin, wanted)):
        raise Refusal(f"{reason} Choose {listing(OPEN_TO[action.origin], 'or')}.")
    if action.origin and weakness and action.origin != "Artificial":
        raise Refusal(f"{creation.ONLY_ARTIFICIAL} Leave it out.")
    scores, rules = (
        read_attributes(action.attributes) if action.attributes else None,
        scene.house(context),
    )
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
    agent = seating.create(context, action.name, sheet, npc=action.npc)
    card = _with_dice(progress(context, agent), made, notes)
    if pending:
        card.controls = picks.details(agent, Pick("new", pending), DETAILS[pending])
        card.lines = [*card.lines, f"{pending} needs its {DETAILS[pending].noun}."]
    return card


@handles(QuickStart)
def quick_start(context: Context, _action: QuickStart) -> Card:
    """An agent with every choice left to the dice."""
    rules = scene.house(context)
    made = creation.recruit(None, None, rules, context)
    sheet = made.sheet
    name = _any_of(context, OPEN_TO[sheet.origin or "Trained"])
    detail = _any_of(context, DETAILS[name].examples) if name in DETAILS else None
    sheet, _ = take(sheet, Pick("new", name), detail, rules)
    if sheet.needs_weakness:
        sheet = creation.with_weakness(sheet, _any_of(context, WEAKNESSES))
    names = [f"Agent {word}" for word in _CODE_NAMES]
    agent = seating.create(context, seating.free_name(context, names), sheet)
    return _with_dice(progress(context, agent), made, [])


@handles(NameWeakness)
def name_weakness(context: Context, action: NameWeakness) -> Answer:
    agent = characters.acting(context, Sheet, action.character)
    if not agent.sheet.needs_weakness:
        raise Refusal("That choice is already made.")
    if action.typing:
        box = Field("What upsets the augmentations?", "weakness", hint="Neither common nor rare")
        return Form("Weakness", NameWeakness(character=action.character), [box])
    agent.save(creation.with_weakness(agent.sheet, action.weakness))
    return progress(context, agent)


def progress(context: Context, agent: Agent) -> Card:
    card = sheets.sheet_card(context, agent)
    card.title += " is ready" if agent.sheet.finished else " is nearly ready"
    return card


def question(sheet: Sheet) -> str:
    first = f"a first {ABILITY_NOUN[sheet.origin]}" if sheet.origin and not sheet.abilities else ""
    return f"Choose {listing(filter(None, [first, 'a weakness' * sheet.needs_weakness]))}."


def remaining(context: Context, agent: Agent) -> list[Control]:
    """The controls for whatever a half-made agent lacks."""
    controls = [] if agent.sheet.abilities else picks.selects(context, agent)
    if agent.sheet.needs_weakness:
        options = [Option(weakness, weakness) for weakness in WEAKNESSES]
        controls += [
            Select("Choose a weakness", NameWeakness(character=agent.ref), "weakness", options),
            Button("Type a weakness", NameWeakness(character=agent.ref, typing=True)),
        ]
    return controls


def _with_dice(card: Card, made: creation.Recruit, notes: list[str]) -> Card:
    origin = f"Origin d6: {made.origin_die}" if made.origin_die else ""
    scores = [f"{name[:3]} {' '.join(map(str, d))}" for name, d in made.attribute_dice.items()]
    rows = [wording.dotted(scores[:3]), wording.dotted(scores[3:])]
    rows += [origin, wording.hit_point_roll(made.hit_points)]
    card.lines = [*(small(row) for row in rows if row), *card.lines, *notes]
    return card


def _any_of(context: Context, words: tuple[str, ...]) -> str:
    return words[context.roll(1, len(words))[0] - 1]
