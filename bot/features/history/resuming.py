"""The cards that put play back where an undo has left it."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.cards.card import Card
from bot.engine import live_cards
from bot.engine.context import Context
from bot.engine.games import Scenes, games
from bot.engine.roll_requests import ROLL_REQUEST
from bot.engine.scenes import Scene
from storage.changes import Change
from storage.documents import Document
from storage.journal import Entry

Awaited = dict[str, tuple[str, set[str]]]  # by scene: its round, and who it waits for


def awaited(context: Context, change: Change) -> Awaited:
    return {
        scene.key: (
            scene.round_token(),
            {w.character.key for w in rules.waits(scene) if w.character},
        )
        for rules, scene in _scenes(context, change)
    }


def cards(
    context: Context, change: Change, restored: Sequence[Document], before: Awaited
) -> list[Card]:
    """New live cards for what was reopened, and the card of a turn that has come back."""
    entry, here = change.entry, context.reply_channel or context.caller.channel
    following, now = live_cards.reopened(context, restored), awaited(context, change)
    scenes = list(_scenes(context, change))
    for card in following:
        places = [(s.channel, s.secluded) for _rules, s in scenes if s.key == card.live]
        channel, secluded = places[0] if places else _place_of(context, card, entry)
        _send_to(card, channel, secluded, here)
    for rules, scene in scenes:
        if now[scene.key] != before.get(scene.key):
            for card in rules.turn_cards(scene):
                _send_to(card, scene.channel, scene.secluded, here)
                following.append(card)
    return following


def _place_of(context: Context, card: Card, entry: Entry) -> tuple[int | None, bool]:
    """A card's channel, and whether that is secluded. A request may be answered from anywhere."""
    kind, _, key = card.live.partition(":")
    if kind == ROLL_REQUEST.kind and (request := ROLL_REQUEST.get(context, key)):
        return request.channel or context.home, request.in_private
    return entry.channel, not entry.public


def _send_to(card: Card, channel: int | None, secluded: bool, here: int) -> None:
    if channel != here and not card.private:
        card.channel, card.secluded = channel, secluded


def _scenes(context: Context, change: Change) -> Iterator[tuple[Scenes[Any, Any], Scene[Any]]]:
    """The scenes that a change touched, of those that are on."""
    kinds = {game.scenes.type.kind: game.scenes for game in games().values() if game.scenes}
    for copy in change.copies:
        rules = kinds.get(copy.key.partition(":")[0])
        scene = rules.type.get(context, copy.key) if rules else None
        if rules and scene and not scene.over:
            yield rules, scene
