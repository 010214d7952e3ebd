"""Damage, healing and rest."""

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import several, story_time
from bot.engine.play.story_time import Passed
from bot.games.agents import scene
from bot.games.agents.actions import Heal, Rest, TakeDamage
from bot.games.agents.state import Agent, house_rules
from bot.games.agents.views import health as views
from bot.games.agents.views.wording import told
from rules.agents import health
from rules.agents.sheet import Sheet
from rules.refusal import Refusal


@handles(TakeDamage)
@several.each_named(Sheet, lambda agent, _: not agent.sheet.dead)
def take_damage(context: Context, action: TakeDamage) -> Card:
    agent = characters.acting(context, Sheet, action.character)
    if agent.sheet.dead:
        raise Refusal(f"{agent.name} is dead already.")
    return hurt(context, agent, action.amount, health.read_type(action.kind))


def hurt(context: Context, agent: Agent, amount: int, kind: str | None) -> Card:
    sheet, harm = health.damage(agent.sheet, amount, kind, house_rules(context))
    agent.save(sheet)
    return views.damaged(agent, harm, kind).plus(also=views.news(context, [agent]))


def _can_heal(agent: Agent, action: Heal) -> bool:
    return action.revive if agent.sheet.dead else health.is_hurt(agent.sheet)


@handles(Heal)
@several.each_named(Sheet, _can_heal, companions=True)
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
    return card.plus(also=views.news(context, [agent]))


@handles(Rest)
def rest(context: Context, action: Rest) -> Card:
    if action.party and action.character:
        raise Refusal("Rest either one character or the party, not both.")
    if action.party:
        context.require_gm("rest the whole party")
        resting = scene.party(context, companions=True)
    else:
        resting = [characters.acting(context, Sheet, action.character)]
    if not resting or resting[0].sheet.dead:
        raise Refusal("Only living agents can rest, and that names none.")
    for agent in resting:
        agent.save(health.rest(agent.sheet, action.days))
    return views.rested(None if action.party else resting[0], action.days)


@story_time.follows(Sheet)
def heal_naturally(_context: Context, agent: Agent, passed: Passed) -> list[str]:
    agent.save(health.after_nights(agent.sheet, passed.dawns))
    return []


def require_hurt(agent: Agent) -> None:
    if agent.sheet.dead:
        raise Refusal(
            f"{agent.name} is dead. The GM can {command('undo')} that, or use"
            f" {command('agent heal')} with revive."
        )
    if not health.is_hurt(agent.sheet):
        raise Refusal(f"{agent.name} is at full HP already.")
