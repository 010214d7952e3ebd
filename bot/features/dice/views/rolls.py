"""The card of a roll, with its verdict and dice, and the private cards about macros."""

from collections.abc import Sequence

from bot.cards import pages
from bot.cards.card import Accent, Button, Card, Option, Select
from bot.cards.markup import SMALL, bold, command, italic, member, small
from bot.cards.words import dotted
from bot.features.dice.actions import ListMacros, RollDice, SaveMacro, ShowOdds
from bot.features.dice.views.chances import chance_of_success
from bot.features.dice.views.reading import level, outcome, reading
from bot.features.dice.views.working import heading, roll_lines, working
from rules.dice.expression import Expression, Roll
from rules.dice.macros import Macro
from rules.dice.notation import parse
from rules.dice.odds import quick_chance
from rules.dice.rolling import Result

_FEWER_FACES = (200, 100, 50, 20, 10, 5, 2, 0)  # for each pool


def roll_card(user: int, again: RollDice, expression: Expression, results: list[Result]) -> Card:
    label = dotted([again.name, expression.label])
    controls = [Button("Again", again)]
    only, footnote = expression.rolls[0], ""
    if len(expression.rolls) == 1 and only.target:
        footnote = chance_of_success(only)
        if not footnote and _has_odds(only):
            controls.append(Button("Odds", ShowOdds(dice=again.dice)))
    return Card(
        f"{member(user)} {_title(results)}",
        _fitted([italic(label)] if label else [], expression, results),
        footnote=footnote,
        accent=_accent(results[0]) if len(results) == 1 else Accent.PLAIN,
        controls=controls,
    )


def _has_odds(roll: Roll) -> bool:
    quick = quick_chance(roll)
    return quick.chance is not None or quick.worth_asking


def _title(results: Sequence[Result]) -> str:
    if len(results) == 1:
        return f"rolls {outcome(results[0])}"
    totals = ", ".join([level(result.roll, result.total) for result in results])
    return f"rolls {totals}" if len(totals) <= 100 else f"makes {len(results)} rolls"


def _accent(result: Result) -> Accent:
    if result.roll.target and not result.roll.also_counts:
        return Accent.SUCCESS if result.success else Accent.FAILURE
    return Accent.FAILURE if result.botched else Accent.PLAIN


def _fitted(label: list[str], expression: Expression, results: Sequence[Result]) -> list[str]:
    """The lines with every face, or else with as many as one message has room for."""
    lines = [*label, *_lines(expression, results, most=None)]
    for most in _FEWER_FACES:
        if pages.fits(lines):
            break
        too_many = small("Too many faces to show. The totals count them all.")
        lines = [*label, *_lines(expression, results, most), too_many]
    return lines


def _lines(expression: Expression, results: Sequence[Result], most: int | None) -> list[str]:
    notes = reading(expression.rolls)
    if len(results) > 1:
        return [*roll_lines(results, most), *notes]
    small_print = small(heading(results[0].roll))
    if notes:
        small_print += f" · {notes[0].removeprefix(SMALL)}"
    return [working(results[0], most), small_print, *notes[1:]]


_PAGE = 15


def saved(macro: Macro, replaced: Macro | None) -> Card:
    lines = [macro.dice, *reading(parse(macro.dice).rolls)]
    controls = [Button("Roll it", RollDice(dice=macro.dice, name=macro.name), "primary")]
    if replaced and replaced.dice != macro.dice:
        lines.append(small(f"It was {replaced.dice}"))
        restore = SaveMacro(name=replaced.name, dice=replaced.dice)
        controls.append(Button("Put it back", restore, once="s"))
    return Card(
        f"Saved {macro.name}",
        lines,
        footnote=f"Give its name to {command('roll')}.",
        controls=controls,
        private=True,
    )


def deleted(macro: Macro) -> Card:
    restore = Button("Save it again", SaveMacro(name=macro.name, dice=macro.dice), once="s")
    return Card(f"Deleted {macro.name}", [macro.dice], controls=[restore], private=True)


def listed(macros: Sequence[Macro], number: int) -> Card:
    if not macros:
        how = f"Name a roll with {command('macro save')}, then give that name to {command('roll')}."
        return Card("You have no macros here", [how], private=True, replace=True)
    lines = [f"{bold(each.name)}: {each.dice}" for each in macros]
    page = pages.page(number, map(pages.size, lines), most=_PAGE)
    options = [Option(each.name, each.name, each.dice) for each in macros[page.cut]]
    return Card(
        f"Your macros, {page.footnote.lower()}" if page.footnote else "Your macros",
        lines[page.cut],
        controls=[
            Select("Roll one", RollDice(dice=""), "name", options),
            *page.buttons(lambda to: ListMacros(page=to)),
        ],
        private=True,
        replace=True,
    )
