"""From a card's text to Discord's Markdown. This is the one place where text is escaped."""

import re

from bot.cards import markup

# discord.utils.escape_markdown lets masked links, lists and mentions through.
_ESCAPES = [(mark, "\\" + mark) for mark in ("\\", "*", "_", "~", "|", "`", "[", "<", "@", "://")]
_LINE_START = re.compile(r"\n[ ]*(?=[-+#>])|\n[ ]*\d+(?=\.\s)")
# Discord reads a heading or small print inside a quote, a list or a spoiler too.
_AFTER_VERBATIM = re.compile(f"{markup.VERBATIM_END}[ ]*(?=[-+#>])")
_VERBATIM = re.compile(f"{markup.VERBATIM}([^{markup.VERBATIM_END}]*){markup.VERBATIM_END}")
_EMOJI_ID = re.compile(r"<a?:\w+(:[0-9]+>)")
_CODES = [
    (markup.BOLD, "**"),
    (markup.ITALIC, "*"),
    (markup.STRIKE, "~~"),
    (markup.SMALL, "-# "),
    (markup.MEMBER, "<@"),
    (markup.CHANNEL, "<#"),
    (markup.TIME, "<t:"),
    (markup.END, ">"),
    (markup.RULE, ""),
    (markup.VERBATIM, ""),
    (markup.VERBATIM_END, ""),
]
_COMMAND = re.compile(f"{markup.COMMAND}(([a-z]+)[a-z ]*){markup.END}")
_LINK = re.compile(f"{markup.LINK}([0-9/]+){markup.END}")
_PICTURE = re.compile(
    f"{markup.PICTURE}([-0-9a-z]*){markup.PICTURE_TEXT}([^{markup.PICTURE_END}]*){markup.PICTURE_END}"
)

COMMAND_IDS: dict[str, int] = {}  # of top-level commands, filled in at start-up
EMOJI: dict[str, str] = {}  # Discord's code for each picture, once all of them are uploaded


def markdown(text: str, *, pictures: bool = False) -> str:
    text = markup.shown(text)
    if not (pictures and EMOJI):
        text = markup.without_pictures(text)
    for mark, escaped in _ESCAPES:
        if mark in text:
            text = text.replace(mark, escaped)
    text = _LINE_START.sub(_then_backslash, f"\n{text}")[1:]
    if markup.VERBATIM in text:
        text = _VERBATIM.sub(_unescaped, _AFTER_VERBATIM.sub(_then_backslash, text))
    if markup.COMMAND in text:
        text = _COMMAND.sub(_command, text)
    if markup.LINK in text:
        text = _LINK.sub(rf"[Go there]({markup.LINKS_BEGIN}\1)", text)
    if markup.PICTURE in text:
        text = markup.without_pictures(_PICTURE.sub(_emoji, text))
    for code, mark in _CODES:
        if code in text:
            text = text.replace(code, mark)
    return text


def _then_backslash(match: re.Match[str]) -> str:
    return match[0] + "\\"


def _unescaped(match: re.Match[str]) -> str:
    """The bot's own emoji are its dice, so one that a member typed stays text."""
    mark = match[1].replace("\\", "")
    emoji = _EMOJI_ID.fullmatch(mark)
    is_a_die = emoji and any(code.endswith(emoji[1]) for code in EMOJI.values())
    return match[1] if is_a_die else mark


def _emoji(match: re.Match[str]) -> str:
    return EMOJI.get(match[1], match[2]) if match[1] else ""


def _command(match: re.Match[str]) -> str:
    name, command_id = match[1], COMMAND_IDS.get(match[2])
    return f"</{name}:{command_id}>" if command_id else f"/{name}"
