"""Who a whisper is for, and who has yet to read it."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.cast import stage
from bot.engine.core import audiences
from bot.engine.core.context import Context
from bot.engine.live import waits
from bot.engine.live.waits import Wait
from bot.features.journal.handlers import characters_named, names_in
from bot.features.speech.actions import ReadWhisper
from bot.features.speech.state import UNREAD, Unread
from rules.text import fold, listing

_THE_GM = "the GM"


class Listeners(NamedTuple):
    names: str  # as the table may hear them
    members: tuple[int, ...]  # the players among them
    has_gm: bool


def listeners(context: Context, typed: str) -> Listeners:
    """Read a list of names, of which one may be GM. What is whispered to an NPC is for the GM."""
    parts = names_in(context, typed)
    others = [part for part in parts if fold(part) not in ("gm", "the gm")]
    heroes = characters_named(context, others)
    known = stage.known(context, heroes)
    names = [hero.name for hero in known]
    if len(others) < len(parts) or len(known) < len(heroes):
        names.append(_THE_GM)
    members = tuple(dict.fromkeys(hero.owner for hero in heroes if hero.owner))
    return Listeners(listing(names), members, _THE_GM in names or any(h.is_npc for h in heroes))


def await_readers(context: Context, key: int, to: Listeners) -> tuple[int, ...]:
    """Put a whisper in its listeners' /todo, and return those members."""
    every = dict.fromkeys([*to.members, *(context.table.gms if to.has_gm else ())])
    members = tuple(user for user in every if user != context.user)
    if members or (to.has_gm and not context.is_gm):
        place, secluded = context.reply_channel, context.secluded
        unread = Unread(members=members, channel=place, secluded=secluded, since=context.now)
        UNREAD.put(context, unread, str(key))
    return members


def mark_read(context: Context, key: int) -> None:
    unread = UNREAD.get(context, str(key))
    if unread and (context.user in unread.members or (context.is_gm and not unread.members)):
        if others := tuple(user for user in unread.members if user != context.user):
            UNREAD.put(context, unread.but(members=others), str(key))
        else:
            UNREAD.drop(context, str(key))


@waits.source(UNREAD.kind)
def _unread(context: Context) -> Iterator[Wait]:
    """A whisper can be read anywhere, so one from a place out of reach waits where they are."""
    for key, each in UNREAD.at_table(context).items():
        is_open = not each.secluded and audiences.includes(
            context, audiences.of_play_in(each.channel)
        )
        yield Wait(
            None,
            "read a whisper",
            each.since,
            each.channel if is_open else context.caller.channel,
            ReadWhisper(speech=int(key)),
            members=each.members,
            holds_up_play=False,
        )
