"""Making a select forget what was picked.

A client holds a pick until its message is updated, and will not send the same one again. It may
hold a multi-select's ticks for as long as the options keep their values, so those carry a tag that
is new at each drawing.
"""

import re
import secrets
from collections.abc import Iterable
from typing import Any

import discord
from discord import ui

_LONGEST_VALUE = 100
_TAG = re.compile(r"¦[\w-]{4}$")


def renew(options: Iterable[discord.SelectOption]) -> None:
    tag = f"¦{secrets.token_urlsafe(3)}"
    for option in options:
        if len(tagged := untagged(option.value) + tag) <= _LONGEST_VALUE:
            option.value = tagged


def untagged(value: str) -> str:
    return _TAG.sub("", value)


def reset(message: discord.Message, custom_id: str) -> dict[str, Any]:
    """The arguments of an edit that clears a select, and changes nothing that can be seen."""
    view = ui.LayoutView.from_message(message, timeout=None)
    items = list(view.walk_children())
    used = [item for item in items if isinstance(item, ui.Select) and item.custom_id == custom_id]
    if not any(select.max_values > 1 or select.min_values == 0 for select in used):
        return {}  # an empty edit is enough, and cannot write over a newer one
    renew(used[0].options)
    for item in items:
        if isinstance(item, ui.File | ui.Thumbnail):  # given by address, but taken by name
            name = item.media.url.partition("?")[0].rpartition("/")[2]
            item.media = f"attachment://{name}"
    view.stop()
    return {"view": view}
