"""The party at a glance: in full while that fits, then a line each, then in pages."""

from typing import NamedTuple

from bot.cards import pages
from bot.cards.card import Button, Card
from bot.cards.markup import ago, bold, command, member, small
from bot.engine import characters, live_cards, seating, waits
from bot.engine.character import CHARACTER, Character
from bot.engine.context import Context
from bot.engine.games import game_of
from bot.engine.handlers import handles
from bot.engine.versions import Unreadable
from bot.features.characters.actions import ShowSheet
from bot.features.requests import handlers as ask
from bot.features.roster.actions import (
    PinRoster,
    RemoveFromTable,
    ShowRoster,
    ShowRosterPage,
    UnpinRoster,
)
from rules.model import Model
from rules.refusal import Refusal
from storage.documents import Document, at_table

_AWAITED_ROOM = 900
_MOST_REMEMBERED = 5000


class _Entry(NamedTuple):
    full: str
    brief: str
    full_size: int
    brief_size: int


# A roster is redrawn whenever one character changes, so the others' entries are kept.
_entries: dict[Document, _Entry | None] = {}


def _entry(context: Context, document: Document) -> _Entry | None:
    if document not in _entries:
        if len(_entries) >= _MOST_REMEMBERED:
            _entries.clear()
        hero = Character.read(context.session, document)
        _entries[document] = _written(hero) if hero and not hero.secret else None
    return _entries[document]


def _written(hero: Character[Model]) -> _Entry:
    try:
        state, summary = (
            game_of(hero).roster_line(hero.sheet),
            game_of(hero).roster_brief(hero.sheet),
        )
    except Unreadable:
        state = summary = "This sheet is damaged."
    full = f"{bold(hero.name)} · {member(hero.owner) if hero.owner else 'NPC'}\n{state}"
    brief = f"{bold(hero.name)}{' (NPC)' * hero.is_npc} {summary}"
    return _Entry(full, brief, pages.size(full) + 1, pages.size(brief))


def _everyone(context: Context) -> list[_Entry]:
    """The party, and then the NPCs that have been revealed."""
    documents = context.session.find(at_table(context.table_id, CHARACTER))
    documents.sort(key=lambda document: document.owner is None)
    return [entry for document in documents if (entry := _entry(context, document))]


def roster_card(context: Context) -> Card:
    entries = _everyone(context)
    if not entries:
        return Card("The party", [f"Nobody is seated yet. {command('help')} makes a character."])
    awaited = [
        f"Waiting for {bold(w.character.name)} to {w.what}, {ago(w.since)}"
        for w in waits.at_table(context)
    ]
    awaited = pages.first(awaited + ask.awaited(context)[::-1], _AWAITED_ROOM)
    room = pages.ROOM - sum(map(pages.size, awaited))
    buttons = [Button("My sheet", ShowSheet())]
    if sum(entry.full_size for entry in entries) <= room:
        lines = pages.apart(entry.full for entry in entries) + [""] * bool(awaited) + awaited
        return Card("The party", lines, controls=buttons)
    shown = entries[pages.split((entry.brief_size for entry in entries), room)[0]]
    lines = [entry.brief for entry in shown]
    if left_out := len(entries) - len(shown):
        lines.append(small(f"… and {left_out} more, under Everyone in full"))
    buttons.append(Button("Everyone in full", ShowRosterPage(number=0)))
    return Card("The party", lines + awaited, controls=buttons)


@live_cards.draws(live_cards.ROSTER)
def live_card(context: Context, _key: str) -> Card | None:
    return roster_card(context) if context.table.roster else None


@handles(ShowRoster, read_only=True)
def show(context: Context, _action: ShowRoster) -> Card:
    return roster_card(context)


@handles(ShowRosterPage, read_only=True)
def page(context: Context, action: ShowRosterPage) -> Card:
    """Page 0 is the first, in a message of its own."""
    entries = _everyone(context)
    cuts = pages.split(entry.full_size for entry in entries)
    at = min(max(action.number, 1), len(cuts))
    return Card(
        "The party",
        pages.apart(entry.full for entry in entries[cuts[at - 1]]),
        footnote=f"Page {at} of {len(cuts)}",
        controls=pages.turners(at, len(cuts), lambda number: ShowRosterPage(number=number)),
        private=True,
        replace=action.number > 0,
    )


@handles(PinRoster)
def pin(context: Context, _action: PinRoster) -> Card:
    context.require_gm("pin the roster")
    if context.table.roster != context.caller.channel:
        context.set_table(context.table.but(roster=context.caller.channel))
    live_cards.write(
        context.session, context.here, live_cards.read(context.session, context.here), due=True
    )
    return Card("The roster is on", ["It updates by itself."], live=live_cards.ROSTER)


@handles(UnpinRoster)
def unpin(context: Context, _action: UnpinRoster) -> Card:
    context.require_gm("take the roster down")
    if context.table.roster is None:
        raise Refusal(f"No roster is up. {command('roster pin')} posts one.")
    context.set_table(context.table.but(roster=None))
    return Card("The roster is off")


@handles(RemoveFromTable)
def remove(context: Context, action: RemoveFromTable) -> Card:
    context.require_gm("remove a character from the table")
    hero = characters.target(context, Model, action.target)
    if hero.owner:
        following = seating.unseat(context, hero)
        hint = f"{member(hero.owner)} keeps the sheet"
    else:
        following = seating.retire(context, hero)
        hint = f"{command('character restore')} brings them back"
    title = f"{hero.name} is removed from the table"
    return Card(title, [small(hint)], accent=game_of(hero).accent, also=following)
