"""From cards and forms to Discord's components. Discord's mention rules live here."""

import io
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.cards.card import Button, Card, Control, Field, File, Form, Waiting
from bot.cards.markdown import markdown
from bot.cards.markup import BOLD, RULE, bold, plain, small
from bot.cards.pages import MESSAGE, measure
from bot.discord_io import long_texts, redraws
from rules.text import clip

Arguments = dict[str, Any]

NOBODY = discord.AllowedMentions.none()

_MOST_COMPONENTS = 40
_STYLES = {
    "primary": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "good": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


def draw(card: Card, ids: Sequence[str], *, edit: bool = False) -> Arguments:
    """The arguments for any of discord.py's ways to send a message, or to edit one."""
    texts, files = _fit(card)
    unused = iter(ids)
    rows: list[ui.Item[Any]] = [ui.ActionRow(*map(_control, row, unused)) for row in card.rows()]
    below = [*map(_attachment, files), *rows]
    room = _MOST_COMPONENTS - 1 - len(below) - len(ids)  # for the text, inside the container
    parts = _body(texts, card.portrait, room) + below
    if card.portrait:
        files = [*files, card.portrait]
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*parts, accent_color=int(card.accent)))
    view.stop()  # so that it is not stored: its ids say what to do
    # An edit without its own allowed_mentions would ping by Discord's defaults.
    mentions = NOBODY
    if card.ping:
        users: list[discord.abc.Snowflake] = [discord.Object(user) for user in set(card.ping)]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
    message: Arguments = {"view": view, "allowed_mentions": mentions}
    if files or edit:
        uploads = [discord.File(io.BytesIO(file.content), file.name) for file in files]
        message["attachments" if edit else "files"] = uploads
    return message


def _fit(card: Card) -> tuple[list[str], Sequence[File]]:
    """The Markdown of each part. What no message could hold goes into a file."""
    lines = [bold(card.title.replace(BOLD, "")), *card.lines]
    if isinstance(card.waiting, Waiting) and card.waiting.line:
        lines.append(card.waiting.line)
    if card.footnote:
        lines += map(small, card.footnote.split("\n"))
    whole = "\n".join(lines)
    for pictures in (True, False):
        texts = [markdown(part.strip("\n"), pictures=pictures) for part in whole.split(RULE)]
        if measure("\n\n".join(texts)) <= MESSAGE:
            return [text for text in texts if text], card.files
    text, rest = "", markdown(small("… The whole text is in the file."))
    for line in whole.split("\n"):
        longer = f"{text}{markdown(line)}\n"
        if measure(longer + rest) > MESSAGE:
            break
        text = longer
    return [text + rest], [*card.files, File("whole-text.txt", plain(whole).encode())]


def _body(texts: Sequence[str], portrait: File | None, room: int) -> list[ui.Item[Any]]:
    """The parts with separators between them, or else, in a crowded message, blank lines."""
    parts = [long_texts.pieces(text) for text in texts]
    if sum(map(len, parts)) + len(parts) + 1 > room:
        parts = [long_texts.pieces("\n\n".join(texts))]
    body: list[ui.Item[Any]] = [*map(ui.TextDisplay, parts[0])]
    if portrait:
        picture: ui.Thumbnail[Any] = ui.Thumbnail(
            f"attachment://{portrait.name}", description=portrait.alt
        )
        body = [ui.Section(body[0], accessory=picture), *body[1:]]
    for part in parts[1:]:
        body += [ui.Separator(), *map(ui.TextDisplay, part)]
    return body


def _attachment(file: File) -> ui.Item[Any]:
    url = f"attachment://{file.name}"
    if file.alt:
        return ui.MediaGallery(discord.MediaGalleryItem(url, description=clip(file.alt, 1024)))
    return ui.File(url)


def _control(control: Control, custom_id: str) -> ui.Item[Any]:
    if isinstance(control, Button):
        return ui.Button(
            custom_id=custom_id,
            label=clip(plain(control.label), 80),
            style=_STYLES[control.style],
            disabled=control.disabled,
        )
    if control.of_channels:
        kinds = [discord.ChannelType.text, discord.ChannelType.forum]
        return ui.ChannelSelect(
            custom_id=custom_id, placeholder=control.placeholder, channel_types=kinds
        )
    options = [
        discord.SelectOption(
            label=clip(plain(option.label), 100),
            value=option.value,
            description=clip(plain(option.description), 100) or None,
            default=option.chosen,
        )
        for option in control.options
    ]
    if control.most > 1:
        redraws.renew(options)
    return ui.Select(
        custom_id=custom_id,
        placeholder=clip(plain(control.placeholder), 150),
        options=options,
        min_values=control.least,
        max_values=min(control.most, len(options)),
    )


def modal(form: Form, custom_id: str) -> ui.Modal:
    popup = ui.Modal(title=clip(plain(form.title), 45), custom_id=custom_id)
    for field in form.fields:
        popup.add_item(ui.Label(text=clip(field.label, 45), component=_input(field)))
    popup.stop()
    return popup


def _input(field: Field) -> ui.TextInput[Any]:
    return ui.TextInput(
        custom_id=field.fills,
        default=field.value or None,
        placeholder=clip(field.hint, 100) or None,
        max_length=field.limit,
        required=field.required,
        style=discord.TextStyle.long if field.long else discord.TextStyle.short,
    )
