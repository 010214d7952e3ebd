"""What undo says: who took back what, and what that restored."""

from collections.abc import Collection, Sequence
from re import Match
from typing import Any

from bot.cards.card import Button, Card
from bot.cards.markup import ago, bold, command, member, small
from bot.engine.cast import stage
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import changes, seating
from bot.features.history.actions import Undo
from bot.features.history.views import entries, restored
from rules.text import count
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
    free = [change.entry for change in latest if change.number not in blocked]
    for place, entry in enumerate(free, 1):
        byline = [_by(entry), ago(entry.at), *(["a roll"] if entry.rolled else [])]
        title = entries.gist(entry) or "(erased)"
        lines += [f"{bold(place)}. {title}", small(" · ".join(byline))]
        buttons.append(Button(f"Undo {place}", Undo(interaction=entry.interaction)))
    if blocked:
        lines.append(
            f"{count(len(blocked), 'other change')} must wait until later ones are undone."
        )
    return Card(
        "Undo which change?",
        lines,
        footnote=f"{command('undo')} with a character takes back that one's last change.",
        controls=buttons,
        private=True,
    )


def would_delete(hero: Character[Any], entry: Entry) -> Card:
    delete = Undo(interaction=entry.interaction)
    return Card(
        f"Delete {hero.name}?",
        [
            f"The last change is the one that made {hero.name}, {ago(entry.at)}.",
            f"Undoing it deletes {member(hero.owner or 0)}'s character for good.",
        ],
        footnote=f"{command('undo')} with another character takes back that one's last change.",
        controls=[Button(f"Delete {hero.short_name(40)}", delete, "danger", once="u")],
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
    values = list(restored.lines(context.session, documents, in_detail=_may_detail(entry)))
    byline = _without_unseen(context, _byline(context, entry, only))
    title, further = _without_unseen(context, f"{entries.UNDONE}{what(entry)}"), []
    if entry.hidden:  # only its actor or a GM comes this far, and both may read it
        further.append(Card(f"{entries.UNDONE}{entries.title_of(entry.hidden)}", private=True))
    if entry.public and (channel := _table_channel(context)):
        told = [*restored.lines(context.session, documents, in_detail=False), *_moves(context)]
        place = entry.channel if context.is_forum(channel) else channel
        further.append(Card(title, [*told, byline], channel=place))
    return Card(title, [*values, byline], also=[*further, *following])


def passed_over(entry: Entry) -> Card:
    stays = "It changed nothing that can be undone, so the change before it was taken back."
    return Card("Your last entry stays", [entries.gist(entry), small(stays)], private=True)


def _without_unseen(context: Context, text: str) -> str:
    """Return text with "an NPC" for each one who has never appeared, or is offstage."""

    def told(name: Match[str]) -> str:
        stored = context.session.get(name[1])
        is_sheet = stored and stored.kind in seating.SHEETS
        hero = Character.read(context.session, stored) if stored and is_sheet else None
        if not (hero and hero.secret):
            return name[0]
        seen = stage.SEEN.get(context) or stage.Seen()
        return name[0] if hero.ref in seen.refs and not hero.offstage else "an NPC"

    return entries.NAMED.sub(told, text)


def _may_detail(entry: Entry) -> bool:
    return not (entry.hidden or entry.rolled)


def _table_channel(context: Context) -> int | None:
    """Where to tell the table, if it cannot see the caller's channel."""
    if context.reply_to:
        return None
    if context.table_id != context.here or context.in_prep:
        return context.home
    return context.caller.parent if context.secluded else None


def _moves(context: Context) -> list[str]:
    """Return the public changes to tracked stats, which the engine adds only to the first card."""
    moved = [(hero, moves) for hero, moves in changes.moved(context) if not hero.secret]
    return [f"{bold(hero.name)}: {moves}" for hero, moves in moved[: restored.MOST_LINES]]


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
    return "by the bot" if entry.table_id else "by someone who has erased their data"
