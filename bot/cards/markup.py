"""Emphasis that users cannot forge.

Cards are built with ordinary f-strings, and every character in them is shown literally. Bold,
mentions and the like are control codes, which are stripped from all input and become Markdown
only at the Discord edge. The log stores them, so a code never changes its meaning.
"""

import re
from collections.abc import Iterable
from typing import Protocol

BOLD, ITALIC, STRIKE, SMALL = "\x01", "\x02", "\x03", "\x04"
MEMBER, CHANNEL, TIME, COMMAND, END = "\x05", "\x06", "\x0e", "\x0f", "\x10"
LINK = "\x11"
NAME, NAME_TEXT, NAME_END = "\x12", "\x13", "\x14"
SECRET, INSTEAD, SECRET_END = "\x15", "\x16", "\x17"
PICTURE, PICTURE_TEXT, PICTURE_END = "\x1a", "\x1b", "\x7f"
VERBATIM, VERBATIM_END = "\x07", "\x08"

RULE = "\x18"  # as a whole line, it parts a card with a separator

LINKS_BEGIN = "https://discord.com/channels/"

_CODES = re.compile(f"[{BOLD}{ITALIC}{STRIKE}{SMALL}{TIME}{END}{RULE}{VERBATIM}{VERBATIM_END}]")
_BARS = re.escape(f"{VERBATIM}||{VERBATIM_END}")
_SPOILER = re.compile(f"{_BARS}.*?{_BARS}")
_EMPHASIS = re.compile(f"{VERBATIM}[*_~]+{VERBATIM_END}")
# Either may have been clipped. A secret that has lost its end runs to the end of the text.
_NAME_CODES = re.compile(f"{NAME}[0-9a-z]*{NAME_TEXT}?|{NAME_END}")
_SECRET = re.compile(f"{SECRET}([^{INSTEAD}]*){INSTEAD}?([^{SECRET_END}]*){SECRET_END}?")
_PICTURE_CODES = re.compile(f"{PICTURE}[-0-9a-z]*{PICTURE_TEXT}?|{PICTURE_END}")


class Subject(Protocol):
    """A character, as far as secrecy goes."""

    @property
    def secret(self) -> bool: ...


def named(key: str, name: str) -> str:
    """Return a name marked with its character's key, for the log and erasure to find."""
    return f"{NAME}{key}{NAME_TEXT}{name}{NAME_END}"


def secret(about: Subject | Iterable[Subject], text: str, instead: str = "") -> str:
    """Text that only the GM may read while any of these characters is secret."""
    subjects = about if isinstance(about, Iterable) else [about]
    if not any(subject.secret for subject in subjects):
        return text
    return f"{SECRET}{for_gm(text)}{INSTEAD}{for_everyone(instead)}{SECRET_END}"


def for_gm(text: str) -> str:
    return _SECRET.sub(r"\1", text) if SECRET in text else text


def for_everyone(text: str) -> str:
    return _SECRET.sub(r"\2", text) if SECRET in text else text


def shown(text: str) -> str:
    """The text with names as they read, and without any secret that is still marked."""
    text = for_everyone(text)
    return _NAME_CODES.sub("", text) if NAME in text else text


def picture(name: str, text: str) -> str:
    """Return markup for one of the bot's emoji, or `text` without emoji. No name draws nothing."""
    return f"{PICTURE}{name}{PICTURE_TEXT}{text}{PICTURE_END}"


def without_pictures(text: str) -> str:
    return _PICTURE_CODES.sub("", text) if PICTURE in text else text


def bold(text: object) -> str:
    return f"{BOLD}{text}{BOLD}"


def italic(text: object) -> str:
    return f"{ITALIC}{text}{ITALIC}"


def strike(text: object) -> str:
    return f"{STRIKE}{text}{STRIKE}"


def small(line: str) -> str:
    """A whole line in small print."""
    return f"{SMALL}{line}"


def small_lines(text: str) -> str:
    """Each line in small print. A line that is all secret leaves nothing for those kept from it."""
    whole, public = (
        "\n".join(small(line) for line in version(text).split("\n") if line)
        for version in (for_gm, for_everyone)
    )
    return whole if whole == public else f"{SECRET}{whole}{INSTEAD}{public}{SECRET_END}"


def verbatim(mark: str) -> str:
    """A piece of Markdown that a member typed and that has been checked. It has no backslash."""
    return f"{VERBATIM}{mark}{VERBATIM_END}"


def without_spoilers(text: str) -> str:
    """For text that is about to be cut or to lose its markup, either of which would open them.

    A member's marks of emphasis go too, as they would show as stray asterisks.
    """
    return _EMPHASIS.sub("", _SPOILER.sub("(spoiler)", text))


def member(user: int) -> str:
    """A member's name. It notifies nobody unless the card lists them in `ping`."""
    return f"{MEMBER}{user}{END}"


def channel(channel_id: int) -> str:
    return f"{CHANNEL}{channel_id}{END}"


def link(guild: int, channel_id: int, message: int) -> str:
    return f"{LINK}{guild}/{channel_id}/{message}{END}"


def ago(unix_time: int) -> str:
    """A time, as each reader's "3 hours ago"."""
    return f"{TIME}{unix_time}:R{END}"


def command(name: str) -> str:
    """A slash command such as "blood feed", which the reader can tap."""
    return f"{COMMAND}{name}{END}"


def plain(text: str) -> str:
    """The text without its markup, for labels, downloads and terminals."""
    if text.isprintable():
        return text
    text = _CODES.sub("", without_pictures(shown(text))).replace(LINK, LINKS_BEGIN)
    return text.replace(MEMBER, "@").replace(CHANNEL, "#").replace(COMMAND, "/")
