"""Attribute checks and saving throws."""

from dataclasses import replace

from bot.cards.card import Accent, Action, Button, Card
from bot.cards.markup import bold
from bot.cards.words import percent
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import RollCheck, RollSave
from bot.games.agents.handlers import scene
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import Agent
from rules.agents import bonuses, rolls
from rules.agents.attributes import ATTRIBUTES, read_attribute
from rules.agents.rolls import Roll
from rules.agents.sheet import Sheet

SAVING_THROW = "Saving throw"


@handles(RollCheck)
def check(context: Context, action: RollCheck) -> Card:
    agent, tested = (
        scene.able(context, action.character, action.during),
        read_attribute(action.attribute),
    )
    asked = bonuses.ask_for(
        agent.sheet, action.ability, effort=action.effort, modifier=action.modifier
    )
    sheet, rolled = rolls.check(
        agent.sheet, tested, asked, action.target, scene.house(context), context
    )
    agent.save(sheet)
    again = RollCheck(
        character=agent.ref, attribute=tested, target=action.target, modifier=action.modifier
    )
    return _result(context, agent, f"{tested} check", rolled, _again(agent, again, asked))


@handles(RollSave)
def save(context: Context, action: RollSave) -> Card:
    agent = scene.playing(context, action.character, action.during)
    if action.ability or action.effort or agent.sheet.dead:  # the unconscious still save, unaided
        scene.require_standing(agent)
    asked = bonuses.ask_for(
        agent.sheet, action.ability, effort=action.effort, modifier=action.modifier
    )
    sheet, rolled = rolls.save(agent.sheet, asked, action.target, scene.house(context), context)
    agent.save(sheet)
    again = RollSave(character=agent.ref, target=action.target, modifier=action.modifier)
    return _result(context, agent, SAVING_THROW, rolled, _again(agent, again, asked))


def askable(sheet: Sheet) -> tuple[str, ...]:
    if sheet.dead or not sheet.finished:
        return ()
    return (SAVING_THROW, *ATTRIBUTES) if sheet.standing else (SAVING_THROW,)


def asked_for(ref: str, what: str, target: int | None) -> Action:
    """The roll that answers the GM's request."""
    if what == SAVING_THROW:
        return RollSave(character=ref, target=target)
    return RollCheck(character=ref, attribute=what, target=target)


def faces(rolled: Roll) -> str:
    """The die, each modifier with its source, and the total."""
    parts = wording.dotted([f"d20: {rolled.face}", wording.sources(rolled.bonuses)])
    return f"{parts} = {bold(rolled.total)}" if rolled.bonuses else parts


def _again(agent: Agent, call: Action, asked: bonuses.Help) -> list[Button]:
    """Outside an encounter each roll is a new round, so the same abilities can help again."""
    if agent.sheet.round:
        return []
    return [Button("Again", replace(call, ability="+".join(map(agent.sheet.ref, asked.abilities))))]


def _result(context: Context, agent: Agent, what: str, rolled: Roll, again: list[Button]) -> Card:
    outcome = "success" if rolled.success else "failure"
    card = Card(
        f"{agent.name} rolls {rolled.total}: {outcome}",
        [what],
        accent=Accent.SUCCESS if rolled.success else Accent.FAILURE,
        controls=[*again, *controls.end_turn(context, agent)],
    )
    if agent.secret:
        return card
    card.title = f"{agent.name} rolls {rolled.total} against {rolled.needed}: {outcome}"
    card.lines = [what, faces(rolled)]
    if rolled.under:
        limit = wording.dotted([f"Score {rolled.target}", wording.sources(rolled.bonuses)])
        card.lines = [f"{what}, {rolled.needed} or under", f"d20: {bold(rolled.face)}", limit]
    card.footnote = f"Chance of success: {percent(rolled.chance)}"
    return card
