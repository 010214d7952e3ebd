"""From cards and forms to Discord's components. Discord's mention rules live here."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.cards.card import Button, Card, Control, Field, File, Form
from bot.cards.markdown import markdown
from bot.cards.markup import BOLD, bold, plain, small
from bot.cards.pages import MESSAGE, measure
from rules.text import clip

Json = dict[str, Any]

_ROW, _BUTTON, _SELECT, _TEXT, _GALLERY, _FILE, _CONTAINER = 1, 2, 3, 10, 12, 13, 17
_STYLES = {"primary": 1, "plain": 2, "good": 3, "danger": 4}
_NOBODY = discord.AllowedMentions.none()


class _Drawn(discord.ui.LayoutView):
    """Components that are already JSON. Being finished, it is never stored by discord.py."""

    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        self._components = components

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


def draw(card: Card, ids: Sequence[str], *, edit: bool = False) -> Json:
    """The arguments for any of discord.py's ways to send a message, or to edit one."""
    text, files = _fit(card)
    parts: list[Json] = [{"type": _TEXT, "content": text}]
    parts += map(_attachment, files)
    unused = iter(ids)
    parts += [
        {"type": _ROW, "components": [_control(control, next(unused)) for control in row]}
        for row in card.rows()
    ]
    container = {"type": _CONTAINER, "accent_color": int(card.accent), "components": parts}
    # An edit without its own allowed_mentions would ping by Discord's defaults.
    mentions = _NOBODY
    if card.ping:
        users: list[discord.abc.Snowflake] = [discord.Object(user) for user in set(card.ping)]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
    message: Json = {"view": _Drawn([container]), "allowed_mentions": mentions}
    if files or edit:
        uploads = [discord.File(io.BytesIO(file.content), file.name) for file in files]
        message["attachments" if edit else "files"] = uploads
    return message


def _fit(card: Card) -> tuple[str, Sequence[File]]:
    """The card's Markdown. What no message could hold goes into a file, so nothing is lost."""
    lines = [bold(card.title.replace(BOLD, "")), *card.lines]
    if card.footnote:
        lines.append(small(card.footnote))
    whole = "\n".join(lines)
    text = markdown(whole)
    if measure(text) <= MESSAGE:
        return text, card.files
    text, rest = "", markdown(small("… The whole text is in the file."))
    for line in whole.split("\n"):
        longer = f"{text}{markdown(line)}\n"
        if measure(longer + rest) > MESSAGE:
            break
        text = longer
    return text + rest, [*card.files, File("whole-text.txt", plain(whole).encode())]


def _attachment(file: File) -> Json:
    media = {"url": f"attachment://{file.name}"}
    if file.alt:
        return {"type": _GALLERY, "items": [{"media": media, "description": clip(file.alt, 1024)}]}
    return {"type": _FILE, "file": media}


def _control(control: Control, custom_id: str) -> Json:
    if isinstance(control, Button):
        return {
            "type": _BUTTON,
            "custom_id": custom_id,
            "label": clip(plain(control.label), 80),
            "style": _STYLES[control.style],
            "disabled": control.disabled,
        }
    options = []
    for label, value, description, chosen in control.options:
        option = {"label": clip(plain(label), 100), "value": value, "default": chosen}
        if description:
            option["description"] = clip(plain(description), 100)
        options.append(option)
    return {
        "type": _SELECT,
        "custom_id": custom_id,
        "placeholder": clip(plain(control.placeholder), 150),
        "options": options,
        "min_values": control.least,
        "max_values": min(control.most, len(options)),
    }


def modal(form: Form, custom_id: str) -> discord.ui.Modal:
    popup = discord.ui.Modal(title=clip(plain(form.title), 45), custom_id=custom_id)
    for field in form.fields:
        popup.add_item(discord.ui.Label(text=clip(field.label, 45), component=_input(field)))
    popup.stop()  # so that it is not stored: its id says what to do with it
    return popup


def _input(field: Field) -> discord.ui.TextInput[Any]:
    return discord.ui.TextInput(
        custom_id=field.fills,
        default=field.value or None,
        placeholder=clip(field.hint, 100) or None,
        max_length=field.limit,
        required=field.required,
        style=discord.TextStyle.long if field.long else discord.TextStyle.short,
    )
