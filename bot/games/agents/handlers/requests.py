"""How an agent answers the GM's request for a roll, or `/roll` by name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Action, Card, Option
from bot.cards.words import signed
from bot.engine.core.context import Context
from bot.engine.play.games import Ask, Harm
from bot.games.agents.actions import RollCheck, RollSave
from bot.games.agents.handlers.health import hurt
from bot.games.agents.state import Agent
from bot.games.agents.views import wording
from rules.agents import bonuses
from rules.agents.attributes import ATTRIBUTES
from rules.agents.rolls import SAVING_THROW
from rules.agents.sheet import Sheet
from rules.text import fold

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
