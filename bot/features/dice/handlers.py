"""Rolls, odds and macros. What was typed is read as dice, then as a macro, then from the sheet."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.cards.card import Action, Answer, Card, Heavy
from bot.cards.markup import command, italic
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles, run
from bot.engine.play.games import Ask, game_of, sheet_in_play
from bot.features.dice.actions import DeleteMacro, ListMacros, RollDice, SaveMacro, ShowOdds
from bot.features.dice.state import MACROS, macros_of
from bot.features.dice.views import rolls as views
from bot.features.dice.views.odds import MOST_CHARTS, odds_cards
from bot.features.dice.views.rolls import roll_card
from bot.features.journal import tables as random_tables
from rules import names
from rules.dice import labels
from rules.dice.hints import hint_for_name
from rules.dice.limits import MOST_CHARACTERS
from rules.dice.macros import macro
from rules.dice.notation import could_be_name, dice_first, parse
from rules.dice.rolling import roll_all
from rules.dice.targets import name_and_target
from rules.model import Model
from rules.refusal import Refusal
from rules.text import fold, quoted, tidy

Roller = tuple[Character[Any], Ask[Any]]

_LABEL = re.compile(r"#| ! ?")
_WORD = re.compile(r" [^\W\d]")


def choices(context: Context, speaker: Character[Any] | None = None) -> list[str]:
    rollers = _rollers(context, speaker)
    return [
        choice for character, ask in rollers for choice in ask.choices(sheet_in_play(character))
    ]


def sums(context: Context, typed: str) -> list[str]:
    """Ways to finish a sum of traits that has been begun: Wits + Sc."""
    start, plus, begun = typed.rpartition("+")
    found = []
    for character, ask in _rollers(context, None) if plus else ():
        traits = {
            part for each in ask.choices(sheet_in_play(character)) for part in each.split(" + ")
        }
        for trait in sorted(each for each in traits if fold(each).startswith(fold(begun))):
            with suppress(Refusal):
                found.append(ask.reads(sheet_in_play(character), f"{start} + {trait}"))
    return list(filter(None, found))


def action_for(context: Context, typed: str, speaker: Character[Any] | None) -> Action | None:
    """The game's own roll, for the first of the caller's characters who has such a thing."""
    rollers = _rollers(context, speaker)
    for character, ask in rollers:  # a cliché may be called Man vs 10
        if whole := _exactly(typed, ask.choices(sheet_in_play(character))):
            return ask.action(character.ref, whole, None)
    name, target = name_and_target(typed)
    if found := _find(rollers, name):
        character, ask, what = found
        if target is not None and not ask.targets:
            raise _nothing_else_follows(ask, what)
        if target is not None and target not in ask.targets:
            raise Refusal(f"{what} can be rolled against {ask.targets[0]} to {ask.targets[-1]}.")
        return ask.action(character.ref, what, target)
    for character, ask in rollers:
        for choice in ask.choices(sheet_in_play(character)):
            if fold(typed).startswith((f"{fold(choice)} ", f"{fold(choice)}+")):
                raise _nothing_else_follows(ask, choice)
    return None


def why_none(context: Context, speaker: Character[Any] | None) -> str:
    """Why the likeliest character's rolls are not on offer, if they cannot act."""
    likeliest = next((character for character, _ask in _rollers(context, speaker)), None)
    if likeliest is None or not likeliest.unable:
        return ""
    return f"{likeliest.name} is {likeliest.unable}, so some rolls on their sheet cannot be made."


def _nothing_else_follows(ask: Ask[Any], what: str) -> Refusal:
    more = f"For more, use {command(ask.command)}."
    if ask.targets:
        return Refusal(f"Only a number to beat, after vs, can follow: {what} vs 6. {more}")
    return Refusal(f"{what} is rolled by itself, with no number to beat. {more}")


def _find(rollers: Sequence[Roller], name: str) -> tuple[Character[Any], Ask[Any], str] | None:
    """A whole name on any of their sheets comes before the beginning of one."""
    for character, ask in rollers:
        sheet = sheet_in_play(character)
        if what := _exactly(name, ask.choices(sheet)) or ask.reads(sheet, name):
            return character, ask, what
    for character, ask in rollers:
        if found := names.matches(name, ask.choices(sheet_in_play(character))):
            return character, ask, names.find(name, found, "roll")
    return None


def _exactly(typed: str, among: Sequence[str]) -> str | None:
    return next(iter(names.whole_matches(typed, among)), None)


def _rollers(context: Context, speaker: Character[Any] | None) -> list[Roller]:
    """The caller's characters at this table, or else any of theirs, the likeliest first."""
    if speaker:
        playing = [speaker]
    else:
        own = characters.mine(context, Model)
        playing = [each for each in own if each.table_id == context.here] or own
        playing.sort(key=lambda each: characters.precedence(each, context.caller), reverse=True)
    asks = [(each, game_of(each).ask) for each in characters.readable(playing)]
    return [(character, ask) for character, ask in asks if ask]


@handles(RollDice)
def roll(context: Context, action: RollDice) -> Answer:
    if action.name:  # with no dice, it was picked from the list of macros
        dice = action.dice or macros_of(context).named(action.name).dice
        return _roll_dice(context, replace(action, dice=dice))
    meant, label = _roll_or_table(context, action.dice)
    if isinstance(meant, RollDice):
        return _roll_dice(context, meant)
    answer = run(context, meant)
    if label and isinstance(answer, Card):
        return replace(answer, lines=[italic(label), *answer.lines])
    return answer


def _roll_or_table(context: Context, typed: str) -> tuple[Action, str]:
    """As `_read`, but a table's title is rolled too, even one such as "d6 Rumours"."""
    title = _LABEL.split(typed)[0].strip()
    try:
        meant, label = _read(context, typed, None)
        is_dice = isinstance(meant, RollDice) and not meant.name
        has_words = is_dice and parse(typed).label and _WORD.search(title)  # else, no query
    except Refusal:
        if table := _table(context, typed):
            return table
        titles = random_tables.titles(context)
        if (near := nearly_named(context, title, None, titles)) in titles:
            raise Refusal(
                f"There is no table called {quoted(title)}. Did you mean {near}?"
            ) from None
        raise
    return (_table(context, typed) if has_words else None) or (meant, label)


def _table(context: Context, typed: str) -> tuple[Action, str] | None:
    """The roll on the table with this title, and any label that follows the title."""
    cuts = [(typed[: mark.start()], typed[mark.end() :]) for mark in _LABEL.finditer(typed)]
    for title, label in [(typed, ""), *cuts[:2]]:
        if table := random_tables.named(context, title):
            return table, labels.tidied(label)
    return None


def nearly_named(
    context: Context, typed: str, speaker: Character[Any] | None, others: Sequence[str] = ()
) -> str | None:
    """The macro, roll from a sheet or other name that the whole text is, or is a slip for."""
    macros = [each.name for each in macros_of(context).saved]
    every = [*macros, *choices(context, speaker), *choices(context), *others]
    alike = [name for name in every if abs(len(name) - len(typed)) <= 2]
    return names.nearest(typed, alike, at_least=80)


def _roll_dice(context: Context, meant: RollDice) -> Card:
    expression = parse(meant.dice)
    results = roll_all(expression, context)
    context.count_as_roll()  # so that a hidden sum with no dice in it is hidden too
    return roll_card(context.user, meant, expression, results)


@handles(ShowOdds, read_only=True)
def odds(context: Context, action: ShowOdds) -> Heavy:
    rolling = _dice_or_macro(context, action.dice)
    if rolling is None:
        if action_for(context, _label_apart(context, action.dice, None)[0], None):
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
    return _read(context, typed, speaker)[0]


def _read(context: Context, typed: str, speaker: Character[Any] | None) -> tuple[Action, str]:
    """The roll, and the label of one that is from a sheet. Dice keep theirs in their text."""
    if rolling := _dice_or_macro(context, typed):
        return rolling, ""
    name, label = _label_apart(context, typed, speaker)
    if on_sheet := action_for(context, name, speaker):
        return on_sheet, label
    rollable = choices(context, speaker)
    unknown = _unknown(context, typed, "macro or roll" if rollable else "macro", rollable)
    raise Refusal(f"{why_none(context, speaker)}\n{unknown}".lstrip())


def _label_apart(context: Context, typed: str, speaker: Character[Any] | None) -> tuple[str, str]:
    """Split "Fence vs 10 # the ring" at its label. The # in a cliché such as Fan #1 begins none."""
    text = tidy(typed, "A roll", MOST_CHARACTERS)
    if not _LABEL.search(text):
        return text, ""
    begun = [len(each) for each in choices(context, speaker) if fold(text).startswith(fold(each))]
    if mark := _LABEL.search(text, max(begun, default=0)):
        return text[: mark.start()].rstrip(), labels.tidied(text[mark.end() :])
    return text, ""


def _dice_or_macro(context: Context, typed: str) -> RollDice | None:
    """A macro becomes its dice and its name, so that a button rolls the same for anyone."""
    if not could_be_name(typed):
        return RollDice(dice=typed)
    if found := macros_of(context).invoked(tidy(typed, "A roll", MOST_CHARACTERS)):
        macro, dice = found
        return RollDice(dice=dice, name=macro.name)
    return None


def _unknown(context: Context, typed: str, what: str, rollable: Sequence[str] = ()) -> Refusal:
    if hint := hint_for_name(typed):
        return Refusal(hint)
    known = [*(macro.name for macro in macros_of(context).saved), *rollable]
    example = dice_first(typed) or "4dF, 3d6+2 or d20 adv # a label"
    return Refusal(
        f"{names.unknown(typed, known, what)}\nDice come first, as in {example}. "
        f"To name a roll, use {command('macro save')}."
    )


@handles(SaveMacro)
def save(context: Context, action: SaveMacro) -> Card:
    new, macros = macro(action.name, action.dice), macros_of(context)
    MACROS.put(context, macros.including(new))
    return views.saved(new, replaced=macros.get(new.name))


@handles(DeleteMacro)
def delete(context: Context, action: DeleteMacro) -> Card:
    macros = macros_of(context)
    old = macros.named(action.name)
    if (left := macros.without(old)).saved:
        MACROS.put(context, left)
    else:
        MACROS.drop(context)
    return views.deleted(old)


@handles(ListMacros, read_only=True)
def show(context: Context, action: ListMacros) -> Card:
    return views.listed(macros_of(context).saved, action.page)
