"""Which NPCs the players know of.

One is named to them only once a public card has named it, though its exact name works before that.
One that was made in a prep channel is offstage: to players, it does not exist yet.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards.card import Button, Card, Control, Select
from bot.cards.markup import NAME, for_everyone, small
from bot.engine.actions import action
from bot.engine.character import CHARACTER, Character
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from rules.model import Model
from rules.text import abridged, listing
from storage.documents import at_table

_MOST_NAMED = 6
_PRUNE_ABOVE = 300  # refs; a table has fewer NPCs than that


@action("npc.bring_on")
class BringOn:
    refs: list[str]
    from_offer: bool = False


class Seen(Model):
    """The NPCs that have appeared. An undo cannot make the table forget one."""

    refs: tuple[str, ...] = ()


SEEN = DocumentType("seen", Seen, undoable=False)


def known(context: Context, characters: Sequence[Character[Any]]) -> list[Character[Any]]:
    """Those of the table's characters that may be named to the players in this channel."""
    doubtful = {each for each in characters if each.secret and not _is_in_scene_here(context, each)}
    seen = set(_seen(context)) if doubtful else set()
    return [c for c in characters if c not in doubtful or (c.ref in seen and not c.offstage)]


def is_unknown(context: Context, character: Character[Any]) -> bool:
    """Whether the players have yet to hear of it, so that looking after it is no news for them."""
    return not known(context, [character])


def bring_on(context: Context, npcs: Sequence[Character[Any]]) -> None:
    for npc in npcs:
        npc.amend(offstage=False)
    seen = _seen(context)
    if new := [npc.ref for npc in npcs if npc.ref not in seen]:
        if len(seen) > _PRUNE_ABOVE:
            here = {
                f"#{d.key}" for d in context.session.find(at_table(context.table_id, CHARACTER))
            }
            seen = tuple(ref for ref in seen if ref in here)
        SEEN.put(context, Seen(refs=(*seen, *new)))


def note_appearances(context: Context, card: Card) -> None:
    """Bring on the NPCs that a reply names in public or puts in a scene. Offer to, for new ones."""
    npcs = touched_secret_npcs(context)
    if not npcs:
        return
    if made := [npc for npc in npcs if npc.offstage and _was_just_added(context, npc)]:
        card.also = [*card.also, _offer(made, private=not context.in_prep)]
    if context.secluded:
        return
    if card.private:
        _keep_offstage(npcs, card.also)
    text = _public_text(card)
    # One who is in a scene was noted on joining it, which spares a fight a query.
    joined = [npc for npc in npcs if npc.profile.scene and npc.scene_changed]
    named = [npc for npc in npcs if not npc.profile.scene and f"{NAME}{npc.key}" in text]
    if joined or named:
        bring_on(context, joined + named)


def _keep_offstage(npcs: Sequence[Character[Any]], following: Sequence[Card]) -> None:
    """What follows a private change, such as a fall, is no entrance."""
    keys = [npc.key for npc in npcs if npc.offstage and not npc.profile.scene]
    for card in following:
        card.private = card.private or any(f"{NAME}{key}" in card.text for key in keys)


def withhold_unknown(context: Context, card: Card) -> None:
    """Take from a GM's public cards the options and buttons that name an NPC before its time."""
    npcs = touched_secret_npcs(context)
    if not npcs or context.in_prep or not context.is_gm:
        return
    public = [each for each in (card, *card.also) if each.controls and not each.private]
    if not public:
        return
    text = _public_text(card)
    unnamed = [npc for npc in npcs if not npc.profile.scene and f"{NAME}{npc.key}" not in text]
    if unknown := {npc.key for npc in set(unnamed) - set(known(context, unnamed))}:
        for each in public:
            each.controls = [_without(unknown, item) for item in each.controls]


def _offer(npcs: Sequence[Character[Any]], *, private: bool) -> Card:
    bringing = BringOn(refs=[npc.ref for npc in npcs], from_offer=True)
    return Card(
        f"Offstage: {listing(abridged([npc.name for npc in npcs], _MOST_NAMED))}",
        [small("Players cannot see, name or target them yet")],
        controls=[Button("Bring on", bringing, "primary")],
        private=private,
    )


def _without(keys: set[str], item: Control | Sequence[Button]) -> Control | Sequence[Button]:
    def is_safe(text: str) -> bool:
        return not any(key in text for key in keys)

    if isinstance(item, Select):
        return replace(item, options=[o for o in item.options if is_safe(o.label + o.value)])
    if isinstance(item, Button):
        return item if is_safe(item.label) else []
    return [button for button in item if is_safe(button.label)]


def touched_secret_npcs(context: Context) -> list[Character[Any]]:
    """The table's secret NPCs that this command has touched."""
    touched = context.characters.values()
    return [c for c in touched if c.secret and c.table_id == context.table_id]


def _public_text(card: Card) -> str:
    return "\n".join(for_everyone(each.text) for each in (card, *card.also) if not each.private)


def _seen(context: Context) -> tuple[str, ...]:
    seen = SEEN.get(context)
    return seen.refs if seen else ()


def _is_in_scene_here(context: Context, npc: Character[Any]) -> bool:
    return npc.is_in_scene_at(context.caller.channel) and not npc.offstage


def _was_just_added(context: Context, npc: Character[Any]) -> bool:
    session = context.session
    return npc.key in session.changed and session.before(npc.key).table_id != context.table_id
