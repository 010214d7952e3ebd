"""Which NPCs the players know of.

An NPC is listed for players only after a public card names it, but typing its exact name works.
An NPC made in a prep channel is offstage: to players, it does not exist yet.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cards.card import Button, Card, Control, Select
from bot.cards.markup import NAME, for_everyone, small
from bot.engine.core.actions import action
from bot.engine.core.character import CHARACTER, Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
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
    """Return whether the players have yet to hear of this NPC, or of any change to it."""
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


def note_appearances(context: Context, cards: list[Card]) -> list[Card]:
    """Bring on the NPCs that a reply names in public, or puts in a scene.

    Return the reply's cards, with an offer to bring on any NPC that was just made offstage.
    """
    npcs = touched_secret_npcs(context)
    if made := [npc for npc in npcs if npc.offstage and _was_just_added(context, npc)]:
        cards = [*cards, _offer(made, private=not context.in_prep)]
    if cards[0].private and len(cards) > 1 and not context.in_prep:
        cards = _without_entrances(context, npcs, cards)
    if context.secluded:
        return cards
    text = _public_text(cards)
    # One who is in a scene was noted on joining it, which spares a fight a query.
    joined = [npc for npc in npcs if npc.profile.scene and npc.scene_changed]
    named = [npc for npc in npcs if not npc.profile.scene and f"{NAME}{npc.key}" in text]
    if joined or named:
        bring_on(context, joined + named)
    return cards


def _without_entrances(
    context: Context, npcs: Sequence[Character[Any]], cards: list[Card]
) -> list[Card]:
    """For a private reply: make private each further card that names an unseen NPC."""
    not_joining = [npc for npc in npcs if not (npc.profile.scene and npc.scene_changed)]
    unseen = _unknown_keys(context, not_joining)
    return [
        card.but(private=True) if any(f"{NAME}{key}" in card.text for key in unseen) else card
        for card in cards
    ]


def withhold_unknown(context: Context, cards: list[Card]) -> list[Card]:
    """Return a GM's cards without the public controls that name an NPC unknown to players."""
    npcs = touched_secret_npcs(context)
    if not npcs or context.in_prep or not context.is_gm:
        return cards
    if not any(card.controls and not card.private for card in cards):
        return cards
    text = _public_text(cards)
    unnamed = [npc for npc in npcs if not npc.profile.scene and f"{NAME}{npc.key}" not in text]
    if not (unknown := _unknown_keys(context, unnamed)):
        return cards
    return [
        card
        if card.private
        else card.but(controls=[_without(unknown, item) for item in card.controls])
        for card in cards
    ]


def _unknown_keys(context: Context, npcs: Sequence[Character[Any]]) -> set[str]:
    return {npc.key for npc in set(npcs) - set(known(context, npcs))}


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
    touched = context.characters.values()
    return [c for c in touched if c.secret and c.table_id == context.table_id]


def _public_text(cards: Sequence[Card]) -> str:
    """Return what the table at large reads, which leaves out a card that is posted in prep."""
    public = (c for c in cards if not (c.private or (c.audience and c.audience.secluded)))
    return "\n".join(for_everyone(card.text) for card in public)


def _seen(context: Context) -> tuple[str, ...]:
    seen = SEEN.get(context)
    return seen.refs if seen else ()


def _is_in_scene_here(context: Context, npc: Character[Any]) -> bool:
    return npc.is_in_scene_at(context.caller.channel) and not npc.offstage


def _was_just_added(context: Context, npc: Character[Any]) -> bool:
    session = context.session
    return npc.key in session.changed and session.before(npc.key).table_id != context.table_id
