"""Cards that wait for an answer. Each is a live card, which is edited once: when it ends."""

import hashlib
from functools import cached_property

import orjson

from bot.cards.card import Action, Card, Offer, Waiting
from bot.cards.markup import member, small
from bot.engine.core.context import Context
from bot.engine.core.controls import ControlId, packed
from bot.engine.live import live_cards, redaction, waits
from bot.engine.live.approvals import asking
from bot.engine.live.approvals.state import is_approval
from bot.engine.live.live_cards import Ending
from bot.engine.live.repeats import USED
from bot.engine.live.waits import Wait


def name_of(waiting: Waiting | Offer, ids: list[str]) -> str:
    """Return a waiting card's name as a live card. The name encodes what it waits for."""
    if isinstance(waiting, Waiting) and waiting.answer:
        return _name_for(waiting.answer)
    once_keys = [key for each in ids if (key := ControlId.parse(each).once_key)]
    if not once_keys:
        raise ValueError("a card that waits needs an answer, or a control that works once")
    if isinstance(waiting, Offer):  # many cards can follow one wait
        return f"{_name_for(waiting.answer)}/{once_keys[0]}"
    return once_keys[0]


def ending_of(card: Card) -> Ending | None:
    """Return what must be kept of a card that waits, in order to show it once the wait is over."""
    if card.waiting is None:
        return None
    kept = Ending(title=card.title, lines=tuple(card.lines), footnote=card.footnote, last_line="")
    if isinstance(card.waiting, Offer):
        return kept.but(accent=card.accent)
    return kept.but(last_line=card.waiting.ended, news=card.waiting.news)


def ended(ending: Ending, usual_words: str) -> Card:
    if ending.accent is not None:
        return Card(ending.title, ending.lines, footnote=ending.footnote, accent=ending.accent)
    lines = [*ending.lines, small(ending.last_line or usual_words)]
    return Card(ending.title, lines, footnote=ending.footnote)


def note_what_ended_them(context: Context, reply: Card) -> None:
    """Give each waiting card that this command ended a last line that says who did it."""
    cards = live_cards.read(context.session, context.table_id).posted
    if not cards:
        return
    awaited, by = Awaited(context), f" by {member(context.user)}" if context.user else ""
    for name, posted in cards.items():
        ending = posted.ending
        is_open = ending and ending.accent is None and not (ending.last_line or is_approval(name))
        if is_open and not context.shut_out and name not in awaited:
            is_seen = not reply.private and posted.channel == context.caller.channel
            how = f": {reply.title}" if is_seen else ""
            live_cards.end_with(context, name, f"Settled{by}{how}")


class Awaited:
    """`name in awaited` says whether the card of that name still waits."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def __contains__(self, name: str) -> bool:
        kind, _, key = name.partition(":")
        if is_approval(name):
            return asking.is_open(self._context, key)
        if kind == USED.kind:
            return self._context.session.get(name) is None
        return name.partition("/")[0] in self._listed

    def redrawn(self, name: str, ending: Ending) -> Card | None:
        """Return a waiting card as it should look now, if its wait knows how to draw it."""
        wait = self._listed.get(name)
        if wait is None or wait.draw is None:
            return None
        card = redaction.for_everyone(wait.draw())
        return card.but(lines=[*card.lines, *ending.news], live=name, ping=())

    @cached_property
    def _listed(self) -> dict[str, Wait]:
        return {_name_for(wait.answer): wait for wait in waits.at_table(self._context)}


def _name_for(answer: Action) -> str:
    return "wait:" + hashlib.blake2b(orjson.dumps(packed(answer)), digest_size=8).hexdigest()
