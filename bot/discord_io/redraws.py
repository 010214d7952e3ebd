"""Edits that are made from a message itself: clearing a select, and marking controls as used.

A client holds a pick until its message is updated, and will not send the same one again. It may
hold a multi-select's ticks for as long as the options keep their values, so those carry a tag that
is new at each drawing.
"""

import re
import secrets
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.engine.core.controls import ControlId

_LONGEST_VALUE = 100
_TAG = re.compile(r"¦[\w-]{4}$")


def renew(options: Iterable[discord.SelectOption]) -> None:
    tag = f"¦{secrets.token_urlsafe(3)}"
    for option in options:
        if len(tagged := untagged(option.value) + tag) <= _LONGEST_VALUE:
            option.value = tagged


def untagged(value: str) -> str:
    return _TAG.sub("", value)


def clear_select(message: discord.Message, custom_id: str) -> dict[str, Any]:
    """The arguments of an edit that clears a select, and changes nothing that can be seen."""
    view = ui.LayoutView.from_message(message, timeout=None)
    menus = [item for item in view.walk_children() if isinstance(item, ui.Select)]
    used = [menu for menu in menus if menu.custom_id == custom_id]
    if not any(menu.max_values > 1 or menu.min_values == 0 for menu in used):
        return {}  # an empty edit is enough, and cannot write over a newer one
    renew(used[0].options)
    return _edit_to(view, message)


def mark_used(message: discord.Message, once_key: str, *, used: bool = True) -> dict[str, Any]:
    """Grey out controls, so that an undo can give them back. A private prompt just loses them."""
    view = ui.LayoutView.from_message(message, timeout=None)
    controls = [item for item in view.walk_children() if isinstance(item, ui.Button | ui.Select)]
    spent = [
        each for each in controls if ControlId.parse(each.custom_id or "").once_key == once_key
    ]
    for control in spent:
        control.disabled = used
    if message.flags.ephemeral and spent == controls:
        for row in [item for item in view.walk_children() if isinstance(item, ui.ActionRow)]:
            if isinstance(row.parent, ui.Container):
                row.parent.remove_item(row)
    return _edit_to(view, message)


class _Kept(NamedTuple):
    """An attachment that an edit keeps, in the form that discord.py sends."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


def _edit_to(view: ui.View | ui.LayoutView, message: discord.Message) -> dict[str, Any]:
    ids = {each.filename: each.id for each in message.attachments}
    ids |= {_name_of(m): m.attachment_id for m in _media(message.components) if m.attachment_id}
    kept = [_Kept(number, name) for name, number in ids.items()]
    for item in view.walk_children():
        pictures = item.items if isinstance(item, ui.MediaGallery) else []
        for shown in [item] if isinstance(item, ui.File | ui.Thumbnail) else pictures:
            # Discord gives an attachment's address, but knows it again only by its name.
            shown.media = f"attachment://{_name_of(shown.media)}"
    view.stop()
    return {"view": view, "attachments": kept} if kept else {"view": view}


def _name_of(media: discord.UnfurledMediaItem) -> str:
    return media.url.partition("?")[0].rpartition("/")[2]


def _media(components: Iterable[Any]) -> Iterator[discord.UnfurledMediaItem]:
    """Yield every file and picture. A view would not do, as it drops a thumbnail's id."""
    for part in components:
        if hasattr(part, "media"):
            yield part.media
        beside = [part.accessory] if hasattr(part, "accessory") else []
        yield from _media([*getattr(part, "children", ()), *getattr(part, "items", ()), *beside])
