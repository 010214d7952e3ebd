"""Saying what a command changed, as "Blood 3 → 2", by comparing each game's tracked stats."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.cards import pages
from bot.cards.card import Card
from bot.cards.markup import bold, member, small
from bot.cards.words import dotted, signed
from bot.engine import effects
from bot.engine.character import CHARACTER, Character
from bot.engine.context import Context
from bot.engine.games import TrackedStats, game_of
from bot.engine.versions import Unreadable
from rules.model import Model
from rules.text import clip

Sheets = Mapping[Character[Any], Model]


def announce(context: Context, card: Card, *, secrets_too: bool) -> None:
    """Add the changes to a card. If it is private, the players' changes get a public one too."""
    lines, public = [], []
    until = _tell_own_changes(card.also) if card.also else None
    changes = [
        (each, change) for each, change in moved(context, until) if secrets_too or not each.secret
    ]
    for character, change in changes:
        lines.append(f"{bold(character.name)}: {change}")
        if card.private and not character.secret:
            public.append(lines[-1])
    actor = context.actor
    if changes and changes[0][0] is actor and _is_alone(context):
        lines = [changes[0][1]]
    if actor and actor.owner and actor.owner != context.user:
        lines.append(small(f"{member(context.user)} acted for {member(actor.owner)}"))
    card.also = [*_extend(card, lines), *card.also]
    if public:
        news = Card("A hidden roll" if context.rolled else "A change")
        card.also = [*card.also, news, *_extend(news, public)]
    if ended := _ended_in_secret(context, told_already=secrets_too):
        card.also = [*card.also, Card("For the GM only", pages.first(ended), private=True)]


def _tell_own_changes(cards: Sequence[Card]) -> Sheets:
    """Add each card's own changes to it, and give the sheets as they were before any of those."""
    until: dict[Character[Any], Model] = {}
    for card in reversed(cards):
        for character, before in (card.since or {}).items():
            stats = game_of(character).tracked_stats
            change = describe(stats(before), stats(until.get(character, character.sheet)))
            if change and not character.secret:
                card.lines = [*card.lines, f"{bold(character.name)}: {change}"]
            until[character] = before
    return until


def _ended_in_secret(context: Context, *, told_already: bool) -> list[str]:
    """Only a GM's own command can tell them in private. Until there is one, the NPC remembers."""
    lines = []
    for npc in [each for each in context.characters.values() if each.is_npc]:
        just_now = effects.gone(npc.found_profile, npc.profile) if npc.secret else []
        earlier = npc.profile.ended_unseen
        if not (just_now or earlier):
            continue
        if not context.is_gm:
            npc.amend(ended_unseen=list(dict.fromkeys([*earlier, *just_now])))
            continue
        if npc is context.actor or npc.key in context.session.undoable:
            npc.amend(ended_unseen=())
        elif not just_now:
            continue
        if ended := effects.have_ended([*earlier, *([] if told_already else just_now)]):
            lines.append(f"{bold(npc.name)}: {ended}")
    return lines


def _is_alone(context: Context) -> bool:
    """Whether a card is about one character only, so that its changes need no name."""
    changed = sum(document.kind == CHARACTER for document in context.session.changed.values())
    return changed == 1 and not context.targets


def _extend(card: Card, lines: list[str]) -> list[Card]:
    """Add lines to a card, and give further cards for those that a large party leaves over."""
    card.lines = every = [*card.lines, *lines]
    if len(lines) <= 1 or pages.fits(every):
        return []
    card.lines, *rest = (every[page] for page in pages.split(map(pages.size, every)))
    return [Card("Continued", more, accent=card.accent, private=card.private) for more in rest]


def moved(context: Context, until: Sheets | None = None) -> Iterator[tuple[Character[Any], str]]:
    """Each character whose tracked stats moved, and how, up to now or to their sheet `until`."""
    session = context.session
    for key, document in session.changed.items():
        if document.kind != CHARACTER or (before := session.before(key)).body is None:
            continue
        played = context.characters.get(key)
        then = played if played and played.came_from(before) else Character.read(session, before)
        now = played or Character.read(session, document)
        if then and now:
            moves = _sheet_moves(then, now, until.get(now) if until else None)
            if then.found_profile is not now.profile:
                moves = dotted([moves, effects.ended(then.found_profile, now.profile)])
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
