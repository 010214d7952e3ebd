"""NPCs who come on stage, and those of the GM's other tables."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Card, Option, Select
from bot.cards.markup import channel, small
from bot.engine.cast import naming
from bot.engine.core import tables
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.features.tables.actions import FetchNpcs, ListNpcsElsewhere
from rules.text import abridged, listing

_MOST_NAMED = 6


def brought_on(context: Context, npcs: Sequence[Character[Any]], *, from_offer: bool) -> Card:
    title = f"{_names(npcs)} {'is' if len(npcs) == 1 else 'are'} on stage"
    lines = [small("Players can now name and target them")] if context.in_prep else []
    return Card(title, lines, replace=from_offer, leaves_behind=Card(title) if from_offer else None)


def elsewhere(context: Context, npcs: Sequence[Character[Any]], number: int) -> Card:
    """Page 0 is the first, in a message of its own."""
    page = pages.even_page(number, npcs, most=MOST_OPTIONS)
    shown = list(zip(npcs, naming.labels(npcs), strict=True))[page.cut]
    lines = [
        f"{channel(tables.home_of(context.session, seat or 0))}: {listing(n for _, n in there)}"
        for seat, there in groupby(shown, lambda pair: pair[0].table_id)
    ]
    options = [Option(label, npc.ref, npc.sheet_type.title) for npc, label in shown]
    selects = [
        Select(placeholder, FetchNpcs(refs=[], copy=copy), "refs", options, most=MOST_OPTIONS)
        for placeholder, copy in (("Copy here", True), ("Bring here, leaving there", False))
    ]
    return Card(
        "NPCs at your other tables",
        lines,
        footnote=page.footnote,
        controls=[*selects, *page.buttons(lambda to: ListNpcsElsewhere(page=to))],
        private=True,
        replace=number > 0,
        shows=ListNpcsElsewhere(page=page.number),
    )


def fetched(npcs: Sequence[Character[Any]], action: FetchNpcs) -> Card:
    return Card(f"{'Copied' if action.copy else 'Brought'} here: {_names(npcs)}", private=True)


def _names(npcs: Sequence[Character[Any]]) -> str:
    return listing(abridged([npc.name for npc in npcs], _MOST_NAMED))
