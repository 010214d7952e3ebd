"""One table in several channels."""

from collections.abc import Collection

from bot.cards.card import Card
from bot.cards.markup import channel, command
from bot.engine.core import tables
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.core.tables import FORUM, Table
from bot.engine.live import failed_posts
from bot.engine.play import places, scenes
from bot.features.tables import merging
from bot.features.tables.actions import (
    CancelLink,
    CopyRollsHere,
    LinkChannel,
    ShowTable,
    UnlinkChannel,
    UnlinkDeleted,
)
from bot.features.tables.views import links as views
from rules.refusal import Refusal

MOST_CHANNELS = 25
CONFIRM_WITHIN_SECONDS = 600


@handles(ShowTable, read_only=True)
def show(context: Context, _action: ShowTable) -> Card:
    return views.overview(context, has_deleted=bool(_deleted(context)))


@handles(LinkChannel)
def link(context: Context, action: LinkChannel) -> Card:
    context.require_gm("link a channel")
    if action.asked_at and context.now - action.asked_at > CONFIRM_WITHIN_SECONDS:
        raise Refusal(f"That question has lapsed. Use {command('table link')} again.")
    other = tables.table_for(context.session, action.channel)
    is_new = other != context.table_id
    if is_new:
        _require_linkable(context, action, other)
    else:
        _require_change_of_use(context, action)
    table = _with_channel(context, action)
    contents = merging.contents(context, other) if is_new else None
    if not action.asked_at and ((contents and any(contents)) or (action.prep and action.is_open)):
        return views.confirmation(context, action, contents)
    if is_new:
        logs = merging.logs(context, other, as_prep=bool(action.prep))
        table = table.but(
            earlier_logs=table.earlier_logs | logs,
            was_open=context.table_at(other).was_open | table.was_open,
        )
        merging.absorb(context, other, as_prep=bool(action.prep))
        tables.point(context.session, action.channel, context.table_id, former=other)
    context.set_table(table)
    if action.prep and (cure := context.posting_obstacle(action.channel)) not in ("", FORUM):
        failed_posts.note(context.session, context.table_id, {action.channel: cure}, told=True)
    return views.linked(context, action, contents)


@handles(CopyRollsHere)
def copy_rolls_here(context: Context, _action: CopyRollsHere) -> Card:
    context.require_gm("choose where hidden rolls are copied")
    post, forum = context.caller.channel, context.caller.parent
    if forum is None or forum not in context.table.prep:
        raise Refusal("This is no longer a post in this table's prep.")
    if cure := context.posting_obstacle():
        raise Refusal(f"The bot cannot post here. {cure}")
    places.PREP_POST.put(context, places.PrepPost(post=post, forum=forum))
    return views.overview(context, has_deleted=bool(_deleted(context)), replace=True)


def _require_linkable(context: Context, action: LinkChannel, other: int) -> None:
    theirs, name = context.table_at(other), channel(action.channel)
    caller = context.caller
    if not caller.is_hidden(action.channel) and caller.can_view(action.channel) is False:
        raise Refusal("You cannot view that channel.")
    if not (context.user in theirs.gms if theirs.had_gm else action.manages_it):
        raise Refusal(
            f"Linking needs the right to run both, and you do not run {name}. Its GM, or someone"
            f" with Manage Channels there, can use {command('gm add')}."
        )
    if len(theirs.channels) > 1:
        unlink_it = command("table unlink")
        raise Refusal(f"{name} is linked to another table. Use {unlink_it} there first.")
    scenes.require_none_on(context.at(other))
    if len(_channels(context)) >= MOST_CHANNELS:
        raise Refusal(
            f"A table can have {MOST_CHANNELS} channels at most, and any number of threads."
        )


def _require_change_of_use(context: Context, action: LinkChannel) -> None:
    is_prep, name = action.channel in context.table.prep, channel(action.channel)
    if action.prep in (None, is_prep):
        raise Refusal(f"{name} is {'a prep channel' if is_prep else 'part'} of this table already.")
    scenes.require_none_on(context, [action.channel])


def _with_channel(context: Context, action: LinkChannel) -> Table:
    """Managing one channel must not open another's secrets, so a linked table has a named GM."""
    table = context.table
    channels = tuple(dict.fromkeys([*_channels(context), action.channel]))
    prep = [each for each in table.prep if each != action.channel]
    if action.prep:
        prep.append(action.channel)
    are_open = {context.caller.places[-1]: action.here_is_open, action.channel: action.is_open}
    gms = table.gms or [context.user]
    return _playable(
        table.but(channels=channels, prep=prep, gms=gms, was_open=table.was_open | are_open)
    )


@handles(CancelLink)
def cancel(_context: Context, _action: CancelLink) -> Card:
    return Card("Nothing was linked", private=True, replace=True)


@handles(UnlinkChannel)
def unlink(context: Context, action: UnlinkChannel) -> Card:
    context.require_gm("unlink a channel")
    if action.channel not in _channels(context):
        raise Refusal(f"{channel(action.channel)} is not linked to this table.")
    scenes.require_none_on(context, [action.channel])
    was_prep = action.channel in context.table.prep
    _detach(context, [action.channel])
    own = tables.table_for(context.session, action.channel)  # whose log goes on without this one
    logs = {each: alone for each, alone in context.table.earlier_logs.items() if each != own}
    context.set_table(context.table.but(earlier_logs=logs))
    return views.unlinked(context, action.channel, was_prep=was_prep)


@handles(UnlinkDeleted)
def unlink_deleted(context: Context, _action: UnlinkDeleted) -> Card:
    context.require_gm("unlink a channel")
    if not (deleted := _deleted(context)):
        raise Refusal("None of this table's channels has been deleted.")
    _detach(context, deleted)
    return views.overview(context, has_deleted=False, replace=True)


def _detach(context: Context, leaving: Collection[int]) -> None:
    """Each becomes a table of its own, with these GMs and house rules. All else stays here."""
    session, table = context.session, context.table
    remaining = table.but(
        channels=[each for each in _channels(context) if each not in leaving],
        prep=[each for each in table.prep if each not in leaving],
        roster=None if table.roster in leaving else table.roster,
    )
    context.set_table(_playable(remaining))
    for number, place in enumerate(leaving):
        # Under its former id it has its old log again. This table's founder has none.
        own = tables.former_table(session, place) or context.caller.interaction + number
        alone = Table(gms=table.gms, house_rules=table.house_rules, channels=(place,))
        tables.write(session, own, alone)
        tables.point(session, place, own)


def _playable(table: Table) -> Table:
    if set(table.channels) <= set(table.prep):
        link_one = command("table link")
        raise Refusal(f"A table needs a channel that is not for prep. {link_one} another first.")
    return table


def _channels(context: Context) -> tuple[int, ...]:
    return tables.channels_of(context.session, context.table_id)


def _deleted(context: Context) -> list[int]:
    """The table's channels that Discord no longer lists. It says nothing if the bot is not in."""
    views_of = {each: context.caller.can_view(each) for each in _channels(context)}
    unknown = [each for each, can_view in views_of.items() if can_view is None]
    return unknown if len(unknown) < len(views_of) else []
