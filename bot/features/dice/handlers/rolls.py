"""Rolling what was typed, and asking for its odds. Dice come first, then macros, then the sheet."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.cards.card import Action, Answer, Heavy
from bot.cards.markup import command
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles, run
from bot.features.dice.actions import RollDice, ShowOdds
from bot.features.dice.handlers import sheet_rolls
from bot.features.dice.state import macros_of
from bot.features.dice.views.odds import MOST_CHARTS, odds_cards
from bot.features.dice.views.rolls import roll_card
from rules import names
from rules.dice.hints import hint_for_name
from rules.dice.limits import MOST_CHARACTERS
from rules.dice.notation import could_be_name, parse
from rules.dice.rolling import roll_all
from rules.refusal import Refusal
from rules.text import tidy


@handles(RollDice)
def roll(context: Context, action: RollDice) -> Answer:
    meant = action if action.name else understood(context, action.dice)
    if not isinstance(meant, RollDice):
        return run(context, meant)
    expression = parse(meant.dice)
    results = roll_all(expression, context)
    context.count_as_roll()  # so that a hidden sum with no dice in it is hidden too
    return roll_card(context.user, meant, expression, results)


@handles(ShowOdds, read_only=True)
def odds(context: Context, action: ShowOdds) -> Heavy:
    rolling = _dice_or_macro(context, action.dice)
    if rolling is None:
        if sheet_rolls.action_for(context, tidy(action.dice, "A roll", MOST_CHARACTERS), None):
            raise Refusal(
                "A roll from a sheet shows its chance on its own card. Here, give dice, as in"
                " 3d6 vs 10."
            )
        raise _unknown(context, action.dice, "macro")
    expression = parse(rolling.dice)
    if len(expression.rolls) > MOST_CHARTS:
        raise Refusal(f"You can see the odds of {MOST_CHARTS} rolls at once at most.")
    return Heavy(partial(odds_cards, expression, rolling, private=context.hidden))


def understood(context: Context, typed: str, speaker: Character[Any] | None = None) -> Action:
    """The roll that the text stands for: `RollDice`, or a game's own. Plain dice load nothing.

    It looks on the sheet of `speaker`, or else on the caller's.
    """
    if rolling := _dice_or_macro(context, typed):
        return rolling
    if on_sheet := sheet_rolls.action_for(context, tidy(typed, "A roll", MOST_CHARACTERS), speaker):
        return on_sheet
    choices = sheet_rolls.choices(context, speaker)
    unknown = _unknown(context, typed, "macro or roll" if choices else "macro", choices)
    raise Refusal(f"{sheet_rolls.why_none(context, speaker)}\n{unknown}".lstrip())


def _dice_or_macro(context: Context, typed: str) -> RollDice | None:
    """A macro becomes its dice and its name, so that a button rolls the same for anyone."""
    if not could_be_name(typed):
        return RollDice(dice=typed)
    if found := macros_of(context).invoked(tidy(typed, "A roll", MOST_CHARACTERS)):
        macro, dice = found
        return RollDice(dice=dice, name=macro.name)
    return None


def _unknown(context: Context, typed: str, what: str, choices: Sequence[str] = ()) -> Refusal:
    if hint := hint_for_name(typed):
        return Refusal(hint)
    known = [*(macro.name for macro in macros_of(context).saved), *choices]
    return Refusal(
        f"{names.unknown(typed, known, what)}\nDice come first, as in 4dF, 3d6+2 or "
        f"d20 adv # a label. To name a roll, use {command('macro save')}."
    )
