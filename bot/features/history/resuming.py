"""The cards that put play back where an undo has left it."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.live import live_cards
from bot.engine.play import places
from bot.engine.play.games import Scenes, games
from bot.engine.play.roll_requests import ROLL_REQUEST
from bot.engine.play.scenes import Scene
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
    """New live cards for what was reopened, and the card of a turn that has come back.

    A scene gets one card: its live card, which says who is awaited, or else that turn's.
    """
    now, scenes = awaited(context, change), list(_scenes(context, change))
    following = []
    for card in live_cards.reopened(context, restored):
        held_in = [(s.channel, s.secluded) for _rules, s in scenes if s.key == card.live]
        place = held_in[0] if held_in else _place_of(context, card, change.entry)
        following.append(_sent_to(context, card, *place))
    for rules, scene in scenes:
        is_reposted = any(card.live == scene.key for card in following)
        if now[scene.key] != before.get(scene.key) and not is_reposted:
            back = now[scene.key][1] - before.get(scene.key, ("", set()))[1]
            every = rules.turn_cards(scene)
            called = [card for card in every if any(key in card.text for key in back)][:1] or every[
                :1
            ]
            following += [_sent_to(context, card, scene.channel, scene.secluded) for card in called]
    return following


def end_cards_of_unmade_scenes(context: Context, restored: Sequence[Document]) -> None:
    """An undo that takes back a scene's start restores the scene before it, under the same key.

    The new scene's live card must not go on to show that one.
    """
    posted = live_cards.read(context.session, context.table_id).posted
    for old in restored:
        if old.key in posted and old.kind.endswith(".over"):
            card = posted[old.key]
            live_cards.edit_once(context, f"{live_cards.UNDONE}:{card.message}", card)


def _place_of(context: Context, card: Card, entry: Entry) -> tuple[int | None, bool]:
    """A card's channel, and whether that is secluded. A request may be answered from anywhere."""
    kind, _, key = card.live.partition(":")
    if kind == ROLL_REQUEST.kind and (request := ROLL_REQUEST.get(context, key)):
        return request.channel or context.home, request.in_private
    return entry.channel, not entry.public


def _sent_to(context: Context, card: Card, channel: int | None, secluded: bool) -> Card:
    if channel is None or channel == context.reply_channel or card.private:
        return card
    return places.posted_in(card, channel, secluded=secluded)


def _scenes(context: Context, change: Change) -> Iterator[tuple[Scenes[Any, Any], Scene[Any]]]:
    """The scenes that a change touched, of those that are on."""
    kinds = {game.scenes.type.kind: game.scenes for game in games().values() if game.scenes}
    for copy in change.copies:
        rules = kinds.get(copy.key.partition(":")[0])
        scene = rules.type.get(context, copy.key) if rules else None
        if rules and scene and not scene.over:
            yield rules, scene
