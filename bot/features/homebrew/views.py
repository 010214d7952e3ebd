"""A table's homebrew: the list, one entry, its form, and news of a change."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from bot.cards import pages
from bot.cards.card import Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import bold, small
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.homebrew import Entry
from bot.features.homebrew import state
from bot.features.homebrew.actions import (
    ListHomebrew,
    OpenHomebrew,
    OpenHomebrewForm,
    RemoveHomebrew,
    WriteHomebrew,
)
from rules.homebrew import LONGEST_NAME
from rules.text import PHRASE_LIMIT, abridged, clip, listing

_ON_A_PAGE, _IN_A_ROW = 6, 3
_BOXES = ("details", "second", "third", "fourth")


def listed(context: Context, asked: ListHomebrew) -> Card:
    kinds = [kind for kind in state.kinds() if asked.kind in (None, kind)]
    entries = [entry for kind in kinds for entry in state.entries(context, kind)]
    page = pages.even_page(asked.page, entries, most=_ON_A_PAGE)
    lines = []
    for kind, group in groupby(entries[page.cut], lambda entry: entry.kind):
        lines.append(small(bold(f"{state.kinds()[kind].game.title} {kind}")))
        lines += [f"{bold(entry.name)}: {clip(entry.details, 48)}" for entry in group]
    options = [Option(e.name, f"{e.kind} {e.name}", e.kind) for e in entries[page.cut]]
    placeholder = "Change or remove one" if context.is_gm else "Read one"
    controls: list[Control | Sequence[Button]] = [
        Select(placeholder, OpenHomebrew(), "entry", options),
        page.buttons(lambda number: replace(asked, page=number)),
    ]
    if context.is_gm:
        adding = [Button(f"+ {kind.title()}", OpenHomebrewForm(kind=kind)) for kind in kinds]
        controls += [adding[at : at + _IN_A_ROW] for at in range(0, len(adding), _IN_A_ROW)]
    return Card(
        "Homebrew at this table",
        lines or _what_can_be_added(kinds),
        footnote=page.footnote,
        controls=controls,
        private=True,
        shows=asked,
    )


def _what_can_be_added(kinds: Sequence[str]) -> list[str]:
    by_game = groupby(kinds, lambda kind: state.kinds()[kind].game.title)
    return ["None yet. The GM can add:", *(f"{bold(g)}: {', '.join(of)}" for g, of in by_game)]


def entry_card(context: Context, entry: Entry) -> Card:
    card = _card(f"The {entry.kind} {entry.name}", entry)
    return replace(card, private=True, controls=card.controls if context.is_gm else ())


def added(entry: Entry) -> Card:
    return _card(f"New {entry.kind}: {entry.name}", entry)


def changed(old: Entry, new: Entry, left_behind: Sequence[Character[Any]]) -> Card:
    lines = [small(f"It was: {old.details}")]
    if names := [hero.name for hero in left_behind if not hero.secret]:
        lines.append(f"That would be illegal for {listing(abridged(names, 5))}, so theirs stays.")
    card = _card(f"The {new.kind} {new.name} is changed", new)
    return replace(card, replace=True).plus(lines=lines)


def removed(entry: Entry) -> Card:
    lines = ["A sheet that has it keeps it.", small(f"It was: {entry.details}")]
    return Card(f"The {entry.kind} {entry.name} is removed", lines, replace=True)


def _card(title: str, entry: Entry) -> Card:
    game = state.kinds()[entry.kind].game
    return Card(
        title,
        [state.addition(entry).text],
        footnote=f"{game.title} homebrew, for all to look up",
        accent=game.accent,
        controls=[
            Button("Change", OpenHomebrewForm(kind=entry.kind, name=entry.name)),
            Button("Remove", RemoveHomebrew(kind=entry.kind, name=entry.name), once="x"),
        ],
    )


def new_form(kind: str, name: str = "") -> Form:
    naming = Field("Name", "name", clip(name, LONGEST_NAME), limit=LONGEST_NAME)
    return Form(f"A new {kind}", WriteHomebrew(kind=kind, is_new=True), [naming, *_boxes(kind)])


def change_form(entry: Entry) -> Form:
    parts = zip(_boxes(entry.kind), state.addition(entry).parts, strict=True)
    boxes = [box._replace(value=part) for box, part in parts]
    return Form(f"Change {entry.name}", WriteHomebrew(kind=entry.kind, name=entry.name), boxes)


def _boxes(kind: str) -> list[Field]:
    return [
        Field(ask.label, fills, hint=ask.example, required=ask.required, limit=2 * PHRASE_LIMIT)
        for ask, fills in zip(state.kinds()[kind].model.asks, _BOXES, strict=False)
    ]
