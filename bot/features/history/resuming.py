"""The cards that put play back where an undo has left it."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.cards.card import Card
from bot.engine import live_cards
from bot.engine.context import Context
from bot.engine.games import Scenes, games
from bot.engine.scenes import Scene
from storage.changes import Change
from storage.documents import Document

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
    if not entry.public and entry.channel != here:
        return []  # what was said in a private thread must not be posted again outside it
    following, now = live_cards.reopened(context, restored), awaited(context, change)
    scenes = list(_scenes(context, change))
    for card in following:
        channels = [scene.channel for _rules, scene in scenes if scene.key == card.live]
        _send_to(card, channels[0] if channels else entry.channel, here)
    for rules, scene in scenes:
        if now[scene.key] != before.get(scene.key):
            for card in rules.turn_cards(scene):
                _send_to(card, scene.channel, here)
                following.append(card)
    return following


def _send_to(card: Card, channel: int | None, here: int) -> None:
    if channel != here and not card.private:
        card.channel = channel


def _scenes(context: Context, change: Change) -> Iterator[tuple[Scenes[Any, Any], Scene[Any]]]:
    """The scenes that a change touched, of those that are on."""
    kinds = {game.scenes.type.kind: game.scenes for game in games().values() if game.scenes}
    for copy in change.copies:
        rules = kinds.get(copy.key.partition(":")[0])
        scene = rules.type.get(context, copy.key) if rules else None
        if rules and scene and not scene.over:
            yield rules, scene
