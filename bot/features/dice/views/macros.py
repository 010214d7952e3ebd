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


def listed(macros: Sequence[Macro], page: int) -> Card:
    if not macros:
        how = f"Name a roll with {command('macro save')}, then give that name to {command('roll')}."
        return Card("You have no macros here", [how], private=True, replace=True)
    lines = [f"{bold(each.name)}: {each.dice}" for each in macros]
    cuts = pages.split(map(pages.size, lines), most=_PAGE)
    page = min(page, len(cuts))
    options = [Option(each.name, each.name, each.dice) for each in macros[cuts[page - 1]]]
    return Card(
        f"Your macros, page {page} of {len(cuts)}" if len(cuts) > 1 else "Your macros",
        lines[cuts[page - 1]],
        controls=[
            Select("Roll one", RollDice(dice=""), "dice", options),
            *pages.turners(page, len(cuts), lambda number: ListMacros(page=number)),
        ],
        private=True,
        replace=True,
    )
