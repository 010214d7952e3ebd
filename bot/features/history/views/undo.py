"""What undo says: who took back what, and what that restored."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from bot.cards.card import Button, Card
from bot.cards.markup import ago, bold, command, member, small
from bot.engine import changes
from bot.engine.character import Character
from bot.engine.context import Context
from bot.features.history.actions import Undo
from bot.features.history.views import entries, restored
from storage.changes import Change
from storage.documents import Document
from storage.journal import Entry


def what(entry: Entry) -> str:
    """A change, as anyone at the table may hear of it."""
    if entry.hidden:
        return "a private change"
    return entries.title_of(entry.public) or "a change whose entry was erased"


def choices(latest: Sequence[Change], blocked: Collection[int]) -> Card:
    """For the GM, who may read every entry."""
    lines = [f"The last change is a roll {_by(latest[0].entry)}. Undoing it cancels the roll."]
    buttons = []
    for place, change in enumerate(latest, 1):
        entry, waits = change.entry, change.number in blocked
        title = entries.title_of(entries.text_of(entry)) or what(entry)
        notes = {"a roll": entry.rolled, "a later change depends on it": waits}
        byline = [_by(entry), ago(entry.at), *(note for note, applies in notes.items() if applies)]
        lines += [f"{bold(place)}. {entries.shortened(title)}", small(" · ".join(byline))]
        undo = Undo(interaction=entry.interaction)
        buttons.append(Button(f"Undo {place}", undo, once="u", disabled=waits))
    return Card(
        "Undo which change?",
        lines,
        footnote=f"{command('undo')} with a character takes back that one's last change.",
        controls=buttons,
        private=True,
    )


def undone(
    context: Context,
    entry: Entry,
    documents: Sequence[Document],
    following: Sequence[Card],
    *,
    only: Character[Any] | None = None,
) -> Card:
    """`only` is the character whose part alone was restored."""
    if not entry.public:  # it may have been to an NPC that the table has yet to hear of
        documents = [d for d in documents if d.owner or context.session.before(d.key).owner]
    values = list(restored.lines(context.session, documents, in_detail=_may_detail(entry)))
    byline = _byline(context, entry, only)
    card = Card(f"{entries.UNDONE}{what(entry)}", [*values, byline])
    further = []
    if entry.hidden:  # only its actor or a GM comes this far, and both may read it
        further.append(Card(f"{entries.UNDONE}{entries.title_of(entry.hidden)}", private=True))
    if entry.public and (channel := _table_channel(context)):
        told = [*restored.lines(context.session, documents, in_detail=False), *_moves(context)]
        further.append(Card(card.title, [*told, byline], channel=channel))
    card.also = [*further, *following]
    return card


def _may_detail(entry: Entry) -> bool:
    return not (entry.hidden or entry.rolled)


def _table_channel(context: Context) -> int | None:
    """Where to tell the table, if it cannot see the caller's channel."""
    if context.table_id != context.here or context.in_prep:
        return context.home
    return context.caller.parent if context.secluded else None


def _moves(context: Context) -> Iterator[str]:
    moved = [(hero, moves) for hero, moves in changes.moved(context) if not hero.secret]
    return (f"{bold(hero.name)}: {moves}" for hero, moves in moved[: restored.MOST_LINES])


def _byline(context: Context, entry: Entry, only: Character[Any] | None) -> str:
    whose = "their own change" if entry.actor == context.user else f"a change {_by(entry)}"
    said = f"{member(context.user)} took back {whose}, made {ago(entry.at)}."
    if only:
        said += f" Only {only.name}'s part is undone, since later changes depend on the rest."
    if entry.rolled:
        said += " The roll stays in the log."
    return small(said)


def _by(entry: Entry) -> str:
    if entry.actor:
        return f"by {member(entry.actor)}"
    return "by the bot" if entry.table_id else "whose entry was erased"
