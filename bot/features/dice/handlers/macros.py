"""Saving, listing and deleting macros. Only their owner sees these cards."""

from bot.cards import pages
from bot.cards.card import Button, Card, Option, Select
from bot.cards.markup import bold, command, small
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.features.dice.actions import DeleteMacro, ListMacros, RollDice, SaveMacro
from bot.features.dice.handlers.saved import MACROS, macros_of
from bot.features.dice.views import wording
from rules.dice.macros import macro
from rules.dice.notation import parse
from rules.text import clip

_PAGE = 15


@handles(SaveMacro)
def save(context: Context, action: SaveMacro) -> Card:
    new, macros = macro(action.name, action.dice), macros_of(context)
    MACROS.put(context, macros.including(new))
    lines = [new.dice, *wording.reading(parse(new.dice).rolls)]
    if (old := macros.get(new.name)) and old.dice != new.dice:
        lines.append(small(f"It was {old.dice}"))
    return Card(
        f"Saved {new.name}",
        lines,
        footnote=f"Give its name to {command('roll')}.",
        controls=[Button("Roll it", RollDice(dice=new.dice, name=new.name), "primary")],
        private=True,
    )


@handles(DeleteMacro)
def delete(context: Context, action: DeleteMacro) -> Card:
    macros = macros_of(context)
    old = macros.named(action.name)
    if (left := macros.without(old)).saved:
        MACROS.put(context, left)
    else:
        MACROS.drop(context)
    restoring = Button("Save it again", SaveMacro(name=old.name, dice=old.dice), once="s")
    return Card(f"Deleted {old.name}", [old.dice], controls=[restoring], private=True)


@handles(ListMacros, read_only=True)
def show(context: Context, action: ListMacros) -> Card:
    page = action.page
    saved = macros_of(context).saved
    if not saved:
        how = f"Name a roll with {command('macro save')}, then give that name to {command('roll')}."
        return Card("You have no macros here", [how], private=True, replace=True)
    lines = [f"{bold(each.name)}: {each.dice}" for each in saved]
    cuts = pages.split(map(pages.size, lines), most=_PAGE)
    page = min(page, len(cuts))
    shown = saved[cuts[page - 1]]
    options = [Option(each.name, each.name, clip(each.dice, 100)) for each in shown]
    return Card(
        "Your macros" + f", page {page} of {len(cuts)}" * (len(cuts) > 1),
        lines[cuts[page - 1]],
        controls=[
            Select("Roll one", RollDice(dice=""), "dice", options),
            *pages.turners(page, len(cuts), ListMacros),
        ],
        private=True,
        replace=True,
    )
