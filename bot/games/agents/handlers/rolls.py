"""Attribute checks and saving throws."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.cards.card import Button, Card
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import roll_requests
from bot.engine.play.roll_requests import Answering
from bot.games.agents import scene
from bot.games.agents.actions import RollCheck, RollSave
from bot.games.agents.state import house_rules
from bot.games.agents.views import controls
from bot.games.agents.views import rolls as views
from rules.agents import gear, rolls
from rules.agents.attributes import read_attribute
from rules.agents.bonuses import Help, ask_for
from rules.agents.house_rules import HouseRules
from rules.agents.rolls import SAVING_THROW, Roll
from rules.agents.sheet import Sheet

Roller = Callable[[Help, int | None, HouseRules, Context], tuple[Sheet, Roll]]


@handles(RollCheck, prefetch=[roll_requests.prefetch])
def check(context: Context, action: RollCheck) -> Card:
    agent = scene.able(context, action.character, action.during)
    tested = read_attribute(action.attribute)
    modifiers = agent.modifiers(tested, gear.CHECKS)
    roll = partial(rolls.check, agent.sheet, tested, modifiers=modifiers)
    return _roll(roll_requests.answered_by(context, agent, tested), action, f"{tested} check", roll)


@handles(RollSave, prefetch=[roll_requests.prefetch])
def save(context: Context, action: RollSave) -> Card:
    agent = scene.playing(context, action.character, action.during)
    if action.ability or action.effort or agent.sheet.dead:  # the unconscious still save, unaided
        agent.require_able()
    answering = roll_requests.answered_by(context, agent, SAVING_THROW)
    roll = partial(rolls.save, agent.sheet, modifiers=agent.modifiers(*gear.SAVES))
    return _roll(answering, action, SAVING_THROW, roll)


def _roll(answering: Answering, action: RollCheck | RollSave, what: str, roll: Roller) -> Card:
    context, agent = answering.context, answering.hero
    asked = ask_for(agent.sheet, action.ability, effort=action.effort, modifier=action.modifier)
    sheet, rolled = roll(asked, answering.target(action.target), house_rules(context), context)
    agent.save(sheet)
    card = views.result(agent, what, rolled)
    if agent.profile.scene or answering.request:
        card = answering.settle(card, "success" if rolled.success else "failure")
        return controls.with_end_turn(context, card, agent)
    # Outside an encounter each roll is a new round, so the same abilities can help again.
    abilities = sheet.refs(asked.abilities)
    again = replace(action, character=agent.ref, during="", ability=abilities, effort=False)
    return card.plus(controls=[Button("Again", again)])
