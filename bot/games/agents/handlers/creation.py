"""Making, showing and editing a sheet. Its rolls are stored at once, so leaving is no reroll."""

from bot.cards.card import Answer, Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import groups, seating
from bot.games.agents import scene
from bot.games.agents.actions import (
    ClearBeatenFoes,
    CreateAgent,
    CreateFoes,
    NameWeakness,
    ShowAgent,
    ShowFoes,
)
from bot.games.agents.state import ENCOUNTER, HOMEBREW, Agent, house_rules
from bot.games.agents.views import advancement
from bot.games.agents.views import encounter as views
from bot.games.agents.views.health import news
from bot.games.agents.views.sheet import progress, recruited, sheet_card
from bot.games.agents.views.wording import ACCENT
from rules.agents import creation, health
from rules.agents.abilities import closed_to, detail_of
from rules.agents.advancement import new_pick, take
from rules.agents.attributes import read_attributes
from rules.agents.creation import provenance
from rules.agents.sheet import Sheet
from rules.refusal import Refusal


@handles(CreateAgent)
def create(context: Context, action: CreateAgent) -> Card:
    # Every refusal comes before the dice, or it would be a way to roll the origin again.
    typed = action.ability, action.detail, action.weakness
    own = HOMEBREW.at(context)
    wanted, detail, weakness = creation.read_choices(action.origin, *typed, own)
    needs = detail_of(wanted, own) if wanted and not detail else None
    scores = read_attributes(action.attributes) if action.attributes else None
    rules = house_rules(context)
    made = creation.recruit(action.origin, scores, rules, context)
    sheet, notes, pending = made.sheet, [], None
    if wanted and sheet.origin and (reason := closed_to(sheet.origin, wanted, own)):
        notes.append(reason)
    elif wanted and needs:
        pending = new_pick(wanted, own)
    elif wanted:
        sheet, _ = take(sheet, new_pick(wanted, own), detail, rules)
    if weakness and sheet.needs_weakness:
        sheet = creation.with_weakness(sheet, weakness)
    elif weakness:
        notes.append(f"{creation.ONLY_ARTIFICIAL} It was left out.")
    if pending and needs:
        notes.append(f"{pending.name} needs its {needs.noun}.")
    agent = seating.create(context, action.name, sheet, npc=action.npc)
    asking = advancement.details(agent, pending, needs) if pending and needs else []
    return recruited(context, agent, made, notes, asking)


@handles(NameWeakness)
def name_weakness(context: Context, action: NameWeakness) -> Answer:
    agent = characters.acting(context, Sheet, action.character)
    if not agent.sheet.needs_weakness:
        raise Refusal("That choice is already made.")
    if action.typing:
        return advancement.weakness_form(agent)
    agent.save(creation.with_weakness(agent.sheet, action.weakness))
    return progress(context, agent)


@handles(CreateFoes)
def create_foes(context: Context, action: CreateFoes) -> Card:
    context.require_gm("make foes")
    names = groups.numbered(context, action.name, action.count)
    abilities = (
        creation.foe_abilities(action.ability, HOMEBREW.at(context)) if action.ability else []
    )
    foes = []
    for name in names:
        sheet = creation.foe(
            action.hd,
            context,
            plus=action.plus,
            ac=action.ac,
            weapon=action.weapon,
            abilities=abilities,
            attacks=action.attacks,
        )
        foes.append(seating.create(context, name, sheet, npc=True))
    return views.made(context, foes, action.plus)


@handles(ShowFoes, read_only=True)
def show_foes(context: Context, action: ShowFoes) -> Card:
    context.require_gm("see the foes' numbers")
    fighting = scene.gather(context, ENCOUNTER.require(context, token=action.serial).state.refs)
    return views.numbers([each for each in fighting if each.is_npc])


@handles(ClearBeatenFoes)
def clear_beaten_foes(context: Context, _action: ClearBeatenFoes) -> Card:
    """Retire them, which frees their names."""
    context.require_gm("clear away foes")
    npcs = characters.readable(each for each in characters.on_stage(context, Sheet) if each.is_npc)
    beaten = [each for each in npcs if each.sheet.is_beaten_foe and not each.profile.scene]
    if not beaten:
        raise Refusal("No beaten foes are left to clear away.")
    for npc in beaten:
        seating.retire(context, npc)
    return Card(f"Beaten foes cleared away: {len(beaten)}", accent=ACCENT)


@handles(ShowAgent, read_only=True)
def show_agent(context: Context, action: ShowAgent) -> Card:
    agent = characters.acting(context, Sheet, action.character)
    return sheet_card(context, agent, private=action.private)


def edited(context: Context, agent: Agent, old: Sheet) -> list[Card]:
    agent.save(health.after_edit(old, provenance(old, agent.sheet), house_rules(context)))
    return news(context, [agent])
