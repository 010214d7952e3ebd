"""Attribute checks and saving throws."""

from dataclasses import replace

from bot.cards.card import Button, Card
from bot.engine import roll_requests
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.engine.roll_requests import Answering
from bot.games.agents import scene
from bot.games.agents.actions import RollCheck, RollSave
from bot.games.agents.state import Agent, house_rules
from bot.games.agents.views import controls
from bot.games.agents.views import rolls as views
from rules.agents import bonuses, gear, rolls
from rules.agents.attributes import read_attribute
from rules.agents.bonuses import Help
from rules.agents.rolls import SAVING_THROW, Roll


@handles(RollCheck, prefetch=[roll_requests.prefetch])
def check(context: Context, action: RollCheck) -> Card:
    agent = scene.able(context, action.character, action.during)
    tested, asked = read_attribute(action.attribute), _help(agent, action)
    rules = house_rules(context)
    request = roll_requests.answered_by(context, agent, tested)
    target = request.target(action.target)
    modifiers = agent.modifiers(tested, gear.CHECKS)
    sheet, rolled = rolls.check(
        agent.sheet, tested, asked, target, rules, context, modifiers=modifiers
    )
    agent.save(sheet)
    card = views.result(agent, f"{tested} check", rolled)
    return _settled(request, card, rolled, _again(agent, action, asked))


@handles(RollSave, prefetch=[roll_requests.prefetch])
def save(context: Context, action: RollSave) -> Card:
    agent = scene.playing(context, action.character, action.during)
    if action.ability or action.effort or agent.sheet.dead:  # the unconscious still save, unaided
        agent.require_able()
    asked, rules = _help(agent, action), house_rules(context)
    request = roll_requests.answered_by(context, agent, SAVING_THROW)
    target, modifiers = request.target(action.target), agent.modifiers(*gear.SAVES)
    sheet, rolled = rolls.save(agent.sheet, asked, target, rules, context, modifiers=modifiers)
    agent.save(sheet)
    card = views.result(agent, SAVING_THROW, rolled)
    return _settled(request, card, rolled, _again(agent, action, asked))


def _help(agent: Agent, action: RollCheck | RollSave) -> Help:
    return bonuses.ask_for(
        agent.sheet, action.ability, effort=action.effort, modifier=action.modifier
    )


def _again(agent: Agent, action: RollCheck | RollSave, asked: Help) -> Button:
    """Outside an encounter each roll is a new round, so the same abilities can help again."""
    abilities = "+".join(map(agent.sheet.ref, asked.abilities))
    again = replace(action, character=agent.ref, during="", ability=abilities, effort=False)
    return Button("Again", again)


def _settled(answering: Answering, card: Card, rolled: Roll, again: Button) -> Card:
    answering.settle(card, "success" if rolled.success else "failure")
    if answering.hero.profile.scene:
        controls.add_end_turn(answering.context, card, answering.hero)
    elif not answering.request:
        card.controls = [again]
    return card
