"""Saying what a command changed, as "Blood 3 → 2", by comparing each game's tracked stats."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.cards import pages
from bot.cards.card import Card, Waiting
from bot.cards.markup import bold, member, small
from bot.cards.words import dotted, signed
from bot.engine.cast import effects, played
from bot.engine.core.character import CHARACTER, Character
from bot.engine.core.context import Context
from bot.engine.core.versions import Unreadable
from bot.engine.live import redaction
from bot.engine.play import counters, seating
from bot.engine.play.games import TrackedStats, game_of
from rules.model import Model
from rules.text import clip

Sheets = Mapping[Character[Any], Model]


def announce(context: Context, cards: list[Card], *, secrets_too: bool) -> list[Card]:
    """Return a reply's cards with what the command changed added to the first.

    If that card is private, the table hears of its characters' changes on a further one. A secret
    NPC's go on it only with `secrets_too`; otherwise a caller who is a GM is told in private.
    It also notes whom the caller played, and tells them if a new character has taken that place.
    """
    played.note(context)
    first, *following = cards
    following, until = _with_own_changes(following)
    changes = list(moved(context, until))
    told = [(each, change) for each, change in changes if secrets_too or not each.secret]
    lines, actor = [_line(*each) for each in told], context.actor
    if told and told[0][0] is actor and _is_alone(context):
        lines = [told[0][1]]
    if actor and actor.owner and actor.owner != context.user:
        lines.append(small(f"{member(context.user)} acted for {member(actor.owner)}"))
    cards = [*_extended(first, lines), *following]
    if first.private and (public := [_line(*each) for each in told if not each[0].secret]):
        cards += _extended(Card("A hidden roll" if context.rolled else "A change"), public)
    cards += seating.who_is_played(context)
    secrets = _ended_in_secret(context)
    if not secrets_too and any(each.secret for each, _change in changes) and context.is_gm:
        secrets += [_line(*each) for each in moved(context) if each[0].secret]
    return redaction.tell_gm(cards, secrets) if secrets else cards


def _line(character: Character[Any], change: str) -> str:
    return f"{bold(character.name)}: {change}"


def _with_own_changes(cards: Sequence[Card]) -> tuple[list[Card], Sheets]:
    """Add its own changes to each card that has `since`. Also return the sheets before them all."""
    until: dict[Character[Any], Model] = {}
    told = []
    for card in reversed(cards):
        lines = []
        for character, before in (card.since or {}).items():
            stats = game_of(character).tracked_stats
            change = describe(stats(before), stats(until.get(character, character.sheet)))
            if change and not character.secret:
                lines.append(_line(character, change))
            until[character] = before
        told.append(card.plus(lines=lines) if lines else card)
    return told[::-1], until


def _ended_in_secret(context: Context) -> list[str]:
    """Return lines for the GM on secret NPCs' conditions that ended during players' commands.

    Only a GM's own command can be answered privately to them, so until then the NPC keeps a list.
    """
    lines = []
    for npc in [each for each in context.characters.values() if each.is_npc]:
        is_amended = npc.found_profile is not npc.profile
        just_now = effects.gone(npc.found_profile, npc.profile) if is_amended and npc.secret else []
        earlier = npc.profile.ended_unseen
        if not (just_now or earlier):
            continue
        if not context.is_gm:
            npc.amend(ended_unseen=list(dict.fromkeys([*earlier, *just_now])))
        elif earlier and (npc is context.actor or npc.key in context.session.undoable):
            npc.amend(ended_unseen=())
            lines.append(_line(npc, effects.have_ended(earlier)))
    return lines


def _is_alone(context: Context) -> bool:
    """Return whether a card is about one character only, so that its changes need no name."""
    changed = sum(document.kind == CHARACTER for document in context.session.changed.values())
    return changed == 1 and not context.targets


def _extended(card: Card, lines: list[str]) -> list[Card]:
    """Return the card with more lines, and further cards for any that do not fit on it."""
    if not lines:
        return [card]
    every, rest = [*card.lines, *lines], []
    if len(lines) > 1 and not pages.fits(every):
        every, *rest = (every[page] for page in pages.split(map(pages.size, every)))
    waiting = card.waiting
    if isinstance(waiting, Waiting):
        waiting = waiting._replace(news=every[len(card.lines) :])
    return [
        card.but(lines=every, waiting=waiting),
        *(Card("Continued", more, accent=card.accent, private=card.private) for more in rest),
    ]


def moved(context: Context, until: Sheets | None = None) -> Iterator[tuple[Character[Any], str]]:
    """Yield each character whose tracked stats changed, and how. `until` gives end sheets."""
    session = context.session
    for key, document in session.changed.items():
        if document.kind != CHARACTER or (before := session.before(key)).body is None:
            continue
        held = context.characters.get(key)
        then = held if held and held.came_from(before) else Character.read(session, before)
        now = held or Character.read(session, document)
        if then and now:
            moves = _sheet_moves(then, now, until.get(now) if until else None)
            if then.found_profile is not now.profile:
                moves = dotted([moves, effects.ended(then.found_profile, now.profile)])
            if counted := counters.moves(now):
                moves = dotted([moves, counted])
            if moves:
                yield now, moves


def _sheet_moves(then: Character[Any], now: Character[Any], until: Model | None) -> str:
    stats = game_of(now).tracked_stats
    try:
        before, after = then.found, until or now.sheet
    except Unreadable:
        return ""
    return "" if before is after else describe(stats(before), stats(after))


def describe(before: TrackedStats, after: TrackedStats) -> str:
    moves = []
    for label, new in after.items():
        if before.get(label) == new:
            continue
        if isinstance(new, bool):
            if new or label in before:
                moves.append(f"{'now' if new else 'no longer'} {label}")
        elif label in before:
            moves.append(f"{clip(label, 60)} {_written(before[label])} → {_written(new)}")
    return " · ".join(moves)


def _written(value: int | str) -> str:
    return signed(value) if isinstance(value, int) and value < 0 else str(value)
