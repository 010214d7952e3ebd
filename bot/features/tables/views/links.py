"""A table's channels, and what linking or unlinking one does."""

import dataclasses
from typing import Any

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Accent, Button, Card, Control, Option, Select
from bot.cards.markup import bold, channel, command, member, small
from bot.engine.cast import characters
from bot.engine.cast.stage import BringOn
from bot.engine.core import tables
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.core.typed import spaced
from bot.engine.play import places, story_time
from bot.features.tables.actions import (
    CancelLink,
    CopyRollsHere,
    LinkChannel,
    ListNpcsElsewhere,
    ShowTable,
    UnlinkDeleted,
)
from bot.features.tables.merging import Contents
from bot.features.tables.views.gm import who_runs
from bot.features.todo.actions import ShowReminders
from bot.features.todo.state import REMINDERS
from rules.model import Model
from rules.text import abridged, count, listing, upper_first

_MOST_NAMED = 12
_PREP = "What happens there is for the GM alone, and NPCs made there are offstage."
_COPY_HERE = "Copy hidden rolls here"


def overview(context: Context, *, has_deleted: bool, replace: bool = False) -> Card:
    table = context.table
    channels = tables.channels_of(context.session, context.table_id)
    played_in = [each for each in channels if each not in table.prep]
    lines = [who_runs(table), f"{bold('Channels')} {' '.join(map(channel, played_in))}"]
    if table.prep and context.is_gm:
        lines.append(f"{bold('Prep')} {' '.join(map(channel, table.prep))}")
        lines.append(small(_where_copies_go(context)))
    if table.roster:
        lines.append(f"{bold('Roster')} {channel(table.roster)}")
    lines.append(f"{bold('Party')} {count(len(characters.party(context, Model)), 'character')}")
    if (minute := story_time.now(context)) is not None:
        lines.append(f"{bold('Time')} {story_time.written(minute)}")
    controls: list[Control] = [Button("Reminders", ShowReminders())]
    if context.is_gm:
        if set(tables.run_by(context.session, context.user)) - {context.table_id}:
            controls.append(Button("NPCs from another table", ListNpcsElsewhere()))
        forum, is_chosen = (
            context.caller.parent,
            places.copies_go_to(context) == context.caller.channel,
        )
        if forum and forum in table.prep and context.is_forum(forum) and not is_chosen:
            controls.append(Button(_COPY_HERE, CopyRollsHere(), "primary"))
        if has_deleted:
            controls.append(Button("Forget deleted channels", UnlinkDeleted()))
        if offstage := [
            each for each in characters.including_unseen(context, Model) if each.offstage
        ]:
            names = abridged([npc.name for npc in offstage], _MOST_NAMED)
            lines.append(f"{bold('Offstage')} {listing(names)}")
            options = [Option(npc.name, npc.ref) for npc in offstage[-3 * MOST_OPTIONS :]]
            controls.append(
                Select("Bring on", BringOn(refs=[]), "refs", options, most=MOST_OPTIONS)
            )
    footnote = f"{command('table link')} adds a channel. Threads come with theirs."
    return Card(
        "This table",
        lines,
        footnote=footnote if context.is_gm else "",
        controls=controls,
        private=True,
        replace=replace,
        shows=ShowTable(),
    )


def _where_copies_go(context: Context) -> str:
    if (place := places.copies_go_to(context)) is None:
        return (
            f"For copies of hidden rolls, use {command('table show')} in one of its posts, and tap"
            f" “{_COPY_HERE}”."
        )
    if cure := context.posting_obstacle(place):
        return f"Hidden rolls cannot be copied to {channel(place)} yet. {cure}"
    return f"Hidden rolls are copied to {channel(place)}."


def confirmation(context: Context, action: LinkChannel, contents: Contents | None) -> Card:
    name, lines = channel(action.channel), []
    if action.prep and action.is_open:
        lines.append(bold(f"⚠️ Everyone in the server can read {name}."))
        lines.append("They would see your prep and every hidden roll. Make it private first.")
    if contents and any(contents):
        lines += _consequences(context, action, contents)
    agreed = dataclasses.replace(action, asked_at=context.now)
    buttons = [
        Button("Link it", agreed, "danger", once="l"),
        Button("Cancel", CancelLink(), once="l"),
    ]
    return Card(f"Link {name}?", lines, accent=Accent.PARTIAL, controls=buttons, private=True)


def _consequences(context: Context, action: LinkChannel, contents: Contents) -> list[str]:
    there = context.at(tables.table_for(context.session, action.channel))
    moving, staying = list[str](), list[str]()
    shown_to_players = staying if action.prep else moving
    for each in contents.characters:
        if each.owner:
            unseated = ", who loses the seat" if action.prep else ""
            shown_to_players.append(f"{each.name} · {member(each.owner)}{unseated}")
        else:
            moving.append(f"{each.name} · {'NPC, offstage' if action.prep else 'NPC'}")
    counted = {
        "retired NPC": contents.retired_npcs,
        "secret note": contents.secret_notes,
        "clock": contents.clocks,
        "journal page": contents.pages,
    }
    moving += [count(number, noun) for noun, number in counted.items() if number]
    for kind in contents.singles:
        fits_in = kind.pooled or kind.merged or kind.get(context) is None
        (shown_to_players if fits_in else staying).append(_described(kind, there))
    if contents.has_waiting:
        shown_to_players.append("Whatever waits for an answer")
    if contents.has_roster:
        staying.append("Its pinned roster")
    lines = []
    for heading, things in (
        ("These move to this table:", moving),
        ("These are left behind:", staying),
    ):
        lines += [bold(heading), *pages.first(things, 1200)] if things else []
    if contents.other_gms:
        lines.append(f"{listing(map(member, contents.other_gms))} will no longer be GM there.")
    if contents.has_other_rules:
        lines.append("This table's house rules will take the place of its own.")
    readers = "the GM" if action.prep else "those who can view it"
    return [*lines, small(f"Its log so far joins this table's, for {readers}.")]


def _described(kind: DocumentType[Any], there: Context) -> str:
    if kind is story_time.STORY_TIME:
        return f"Story time: {story_time.written(story_time.now(there) or 0)}"
    if kind is REMINDERS and (reminders := REMINDERS.get(there)) and reminders.skip_after:
        return "Reminders, which skip whoever is late"
    return upper_first(spaced(kind.kind))


def linked(context: Context, action: LinkChannel, contents: Contents | None) -> Card:
    name, was_asked = channel(action.channel), bool(action.asked_at)
    if action.prep:
        title = f"{name} is this table's prep channel"
        return Card(title, [_PREP, _where_copies_go(context)], private=True, replace=was_asked)
    lines = [
        "It shares the GMs, party, NPCs, house rules, log and roster.",
        who_runs(context.table),
    ]
    if contents and (moved := [each.name for each in contents.characters if each.owner]):
        lines.append(f"Now seated here: {listing(abridged(moved, _MOST_NAMED))}")
    answered = Card(f"{name} is linked", private=True) if was_asked else None
    return Card(f"{name} is part of this table", lines, leaves_behind=answered)


def unlinked(context: Context, place: int, *, was_prep: bool) -> Card:
    stays = f"The party, NPCs and log stay with {channel(context.home)}."
    lines = [stays, small(f"{command('character use')} seats a character in another channel")]
    return Card(f"{channel(place)} is a table of its own again", lines, private=was_prep)
