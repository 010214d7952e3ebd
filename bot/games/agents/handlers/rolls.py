"""Attribute checks and saving throws."""

from dataclasses import replace

from bot.cards.card import Action, Button, Card
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents import scene
from bot.games.agents.actions import RollCheck, RollSave
from bot.games.agents.state import Agent
from bot.games.agents.views import controls
from bot.games.agents.views import rolls as views
from rules.agents import bonuses, rolls
from rules.agents.attributes import ATTRIBUTES, read_attribute
from rules.agents.bonuses import Help
from rules.agents.sheet import Sheet

SAVING_THROW = "Saving throw"


@handles(RollCheck)
def check(context: Context, action: RollCheck) -> Card:
    agent = scene.able(context, action.character, action.during)
    tested, asked = read_attribute(action.attribute), _help(agent, action)
    rules = scene.house_rules(context)
    sheet, rolled = rolls.check(agent.sheet, tested, asked, action.target, rules, context)
    agent.save(sheet)
    return views.result(agent, f"{tested} check", rolled, _next(context, agent, action, asked))


@handles(RollSave)
def save(context: Context, action: RollSave) -> Card:
    agent = scene.playing(context, action.character, action.during)
    if action.ability or action.effort or agent.sheet.dead:  # the unconscious still save, unaided
        agent.require_able()
    asked, rules = _help(agent, action), scene.house_rules(context)
    sheet, rolled = rolls.save(agent.sheet, asked, action.target, rules, context)
    agent.save(sheet)
    return views.result(agent, SAVING_THROW, rolled, _next(context, agent, action, asked))


def askable(sheet: Sheet) -> tuple[str, ...]:
    if sheet.dead or not sheet.finished:
        return ()
    return (SAVING_THROW, *ATTRIBUTES) if sheet.standing else (SAVING_THROW,)


def asked_for(ref: str, what: str, target: int | None) -> Action:
    """The roll that answers the GM's request."""
    if what == SAVING_THROW:
        return RollSave(character=ref, target=target)
    return RollCheck(character=ref, attribute=what, target=target)


def _help(agent: Agent, action: RollCheck | RollSave) -> Help:
    return bonuses.ask_for(
        agent.sheet, action.ability, effort=action.effort, modifier=action.modifier
    )


def _next(
    context: Context, agent: Agent, action: RollCheck | RollSave, asked: Help
) -> list[Button]:
    """Outside an encounter each roll is a new round, so the same abilities can help again."""
    if agent.sheet.round:
        return controls.end_turn(context, agent)
    abilities = "+".join(map(agent.sheet.ref, asked.abilities))
    again = replace(action, character=agent.ref, during="", ability=abilities, effort=False)
    return [Button("Again", again)]
