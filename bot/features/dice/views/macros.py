"""Cards about macros. Only their owner sees them."""

from collections.abc import Sequence

from bot.cards import pages
from bot.cards.card import Button, Card, Option, Select
from bot.cards.markup import bold, command, small
from bot.features.dice.actions import ListMacros, RollDice, SaveMacro
from bot.features.dice.views.reading import reading
from rules.dice.macros import Macro
from rules.dice.notation import parse

_PAGE = 15


def saved(macro: Macro, replaced: Macro | None) -> Card:
    lines = [macro.dice, *reading(parse(macro.dice).rolls)]
    if replaced and replaced.dice != macro.dice:
        lines.append(small(f"It was {replaced.dice}"))
    return Card(
        f"Saved {macro.name}",
        lines,
        footnote=f"Give its name to {command('roll')}.",
        controls=[Button("Roll it", RollDice(dice=macro.dice, name=macro.name), "primary")],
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
            Select("Roll one", RollDice(dice=""), "dice", options),
            *page.buttons(lambda to: ListMacros(page=to)),
        ],
        private=True,
        replace=True,
    )
