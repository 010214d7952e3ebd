"""Checks and saving throws: by command, at the GM's request, or from `/roll` by name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.cards.card import Action, Button, Card, Option
from bot.cards.words import signed
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import roll_requests
from bot.engine.play.games import Ask, Harm
from bot.engine.play.roll_requests import Answering
from bot.games.agents import scene
from bot.games.agents.actions import RollCheck, RollSave
from bot.games.agents.handlers.health import hurt
from bot.games.agents.state import Agent, house_rules
from bot.games.agents.views import controls, wording
from bot.games.agents.views import rolls as views
from rules.agents import bonuses, gear, rolls
from rules.agents.attributes import ATTRIBUTES, read_attribute
from rules.agents.bonuses import Help, ask_for
from rules.agents.house_rules import HouseRules
from rules.agents.rolls import SAVING_THROW, Roll
from rules.agents.sheet import Sheet
from rules.hazards import ticks_for
from rules.text import fold

Roller = Callable[[Help, int | None, HouseRules, Context], tuple[Sheet, Roll]]


@handles(RollCheck, prefetch=[roll_requests.prefetch])
def check(context: Context, action: RollCheck) -> Card:
    agent = scene.able(context, action.character, action.during, scene.having(action.ability))
    tested = read_attribute(action.attribute)
    modifiers = agent.modifiers(tested, gear.CHECKS)
    roll = partial(rolls.check, agent.sheet, tested, modifiers=modifiers)
    return _roll(roll_requests.answered_by(context, agent, tested), action, f"{tested} check", roll)


@handles(RollSave, prefetch=[roll_requests.prefetch])
def save(context: Context, action: RollSave) -> Card:
    agent = scene.playing(context, action.character, action.during, scene.having(action.ability))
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
        ticks = ticks_for(abs(rolled.total - rolled.needed)) if rolled.success else 0
        card = answering.settle(card, "success" if rolled.success else "failure", ticks)
        return controls.with_end_turn(context, card, agent)
    # Outside an encounter each roll is a new round, so the same abilities can help again.
    abilities = sheet.refs(asked.abilities)
    again = replace(action, character=agent.ref, during="", ability=abilities, effort=False)
    return card.plus(controls=[Button("Again", again)])


_EFFORT = "effort"  # after an ability's ref, in the value of an option
_OTHER_NAMES = {
    **dict.fromkeys(("save", "saves", "saving", "saving throws", "saving roll"), SAVING_THROW),
    **{fold(name[:3]): name for name in ATTRIBUTES},
    **{fold(name): name for name in ATTRIBUTES},
}


def _choices(sheet: Sheet) -> tuple[str, ...]:
    if sheet.dead or not sheet.finished:
        return ()
    return (SAVING_THROW, *ATTRIBUTES) if sheet.standing else (SAVING_THROW,)


def _reads(sheet: Sheet, typed: str) -> str | None:
    """Such as "Dex" or "Wisdom check". There is one saving throw, so "Dex save" is that."""
    words = fold(typed).removesuffix(" check").removesuffix(" roll")
    what = SAVING_THROW if words.endswith((" save", " saving throw")) else _OTHER_NAMES.get(words)
    return what if what in _choices(sheet) else None


def _action(ref: str, what: str, target: int | None) -> Action:
    if what == SAVING_THROW:
        return RollSave(character=ref, target=target)
    return RollCheck(character=ref, attribute=what, target=target)


def _extras(agent: Agent, _what: str) -> list[Option]:
    sheet = agent.sheet
    usable = [each for each in sheet.abilities if sheet.standing and bonuses.can_use(sheet, each)]
    options = [Option(wording.rated(sheet, each), sheet.ref(each)) for each in usable]
    if bonuses.can_exert(sheet):
        options += [
            Option(
                f"{wording.rated(sheet, each)}, with Extra Effort {signed(bonuses.EFFORT.amount)}",
                sheet.ref(each) + _EFFORT,
                "Once an encounter, and then tired",
            )
            for each in usable
        ]
    return options


def _with_extras(action: RollCheck | RollSave, values: Sequence[str]) -> Action:
    """Extra Effort goes to the ability that is named first."""
    exerted = [value.removesuffix(_EFFORT) for value in values if value.endswith(_EFFORT)]
    others = [value for value in values if not value.endswith(_EFFORT)]
    return replace(action, ability="+".join(exerted + others), effort=bool(exerted))


def _harm(context: Context, agent: Agent, harm: Harm) -> Card:
    return hurt(context, agent, harm.amount, harm.kind or None)


ASK = Ask(
    _choices,
    _action,
    reads=_reads,
    extras=_extras,
    with_extras=_with_extras,
    harm=_harm,
    command="agent check",
)
