"""One entry, as a card and as a file show it."""

import re
import textwrap
from datetime import UTC, datetime

from bot.cards import markup
from bot.cards.markup import (
    BOLD,
    END,
    MEMBER,
    NAME,
    NAME_END,
    NAME_TEXT,
    RULE,
    SMALL,
    TIME,
    ago,
    bold,
    link,
    member,
    plain,
    small,
    strike,
    without_pictures,
    without_spoilers,
)
from bot.engine.live.repeats import USED
from bot.engine.pipeline.pressed_card import SHOWN
from bot.features.sessions.state import SESSION
from bot.features.speech.views import QUOTE
from rules.text import clip, count
from storage.journal import Entry

UNDONE = "Undone: "  # how an undo's own entry begins

_OPENING, _MOST_LINES, _LONGEST_LINE = 3, 7, 240  # of one entry on a page; a download has them all
_LONGEST_TITLE, _LONGEST_SPEECH = 160, 300
NAMED = re.compile(f"{NAME}([0-9a-z]+){NAME_TEXT}([^{NAME_END}]+){NAME_END}")  # a key, and a name
_SESSION = re.compile(r"Session (\d+)")
_TIME = re.compile(f"{TIME}(\\d+):R{END}")


def text_of(entry: Entry) -> str:
    hidden = without_pictures(entry.hidden)
    # A private thread's entry has all of its text in `hidden`, and so has a whisper's.
    if entry.public in hidden or (hidden and entry.spoken):
        return hidden
    return f"{hidden}\n{entry.public}".strip("\n")


def title_of(text: str) -> str:
    return text.partition("\n")[0].replace(BOLD, "")


def stands(entry: Entry) -> bool:
    """Whether it is part of the story: neither undone, nor an undo."""
    is_an_undo = not (entry.spoken or entry.rolled) and text_of(entry).startswith(UNDONE)
    return bool(text_of(entry)) and not (entry.undone or is_an_undo)


def kinds_changed(entry: Entry) -> set[str]:
    """The kinds of document that it changed, apart from what a press does to its own card."""
    return {word for word in entry.touched.split() if ":" not in word} - {USED.kind, SHOWN.kind}


def session_number(entry: Entry) -> int | None:
    """The number of the session that it starts or ends, if it does."""
    found = (
        _SESSION.match(title_of(text_of(entry))) if SESSION.kind in kinds_changed(entry) else None
    )
    return int(found[1]) if found else None


def names_in(text: str) -> list[str]:
    """Each character that is named, once."""
    names: dict[str, str] = {}
    for name in NAMED.finditer(text):
        names.setdefault(name[1], name[0])
    return list(names.values())


def verdict(entry: Entry) -> list[str]:
    """The last sentence that is all in bold, if any: how a scene's last card says who won."""
    lines = text_of(entry).split("\n")[1:]
    found = [line for line in lines if line.startswith(BOLD) and f".{BOLD}" in line]
    return [shortened(title_of(line)) for line in found[-1:]]


def link_to(entry: Entry) -> str:
    """Its card in Discord; or, if it had no public one or that was lost, its channel."""
    if entry.message and entry.guild:
        return link(entry.guild, entry.channel or 0, entry.message)
    return markup.channel(entry.channel or 0)


def notes(entry: Entry) -> list[str]:
    marks = {"hidden": entry.hidden, "undone": entry.undone}
    return [mark for mark, applies in marks.items() if applies]


def shortened(line: str, limit: int = _LONGEST_LINE) -> str:
    return line if len(markup.shown(line)) <= limit else clip(plain(without_spoilers(line)), limit)


def gist(entry: Entry) -> str:
    """One line: an outcome's title, or a speaker and their words without the dice's working."""
    title, *lines = text_of(entry).split("\n")
    title = shortened(title_of(title), _LONGEST_TITLE)
    if entry.spoken:
        title, words = bold(title), "\n".join(lines).removeprefix(RULE).partition(RULE)[0]
        words = words.replace(QUOTE, "")
    elif entry.actor is None:  # the bot's own titles say when, and its lines say what
        # A skip lists whom it waited for and what changed, and then has the roll's own card.
        outcomes = [line for line in lines if MEMBER not in line and "→" not in line]
        words = "".join((outcomes if entry.rolled and outcomes else lines)[:1])
    else:
        return title
    said = " ".join(line for line in words.split("\n") if line and not line.startswith(SMALL))
    return f"{title}: {shortened(said, _LONGEST_SPEECH)}" if said else title


def block(entry: Entry, here: int) -> str:
    whole = kept = text_of(entry).split("\n")
    if len(whole) > _MOST_LINES:  # a card ends with its befores and afters, which matter most
        moves = [line for line in whole[_OPENING:] if "→" in line]
        kept = (whole[:_OPENING] + moves)[:_MOST_LINES]
    title, *lines = map(shortened, kept)
    if len(whole) > len(kept):
        lines.append(small(f"… {count(len(whole) - len(kept), 'more line')} in the download"))
    who = member(entry.actor) if entry.actor else "The bot"
    where = [markup.channel(entry.channel)] if entry.channel and entry.channel != here else []
    if entry.message:
        where.append(link_to(entry))
    byline = " · ".join([who, ago(entry.at), *notes(entry), *where])
    heading = strike(title_of(title)) if entry.undone else bold(title_of(title))
    return "\n".join([heading, *lines, small(byline)])


def moment(unix_time: int) -> str:
    return datetime.fromtimestamp(unix_time, UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def written(text: str) -> str:
    """An entry's text as a file shows it."""
    return plain(_TIME.sub(lambda time: f"at {moment(int(time[1]))}", text))


def record(entry: Entry) -> bytes:
    who = f"@{entry.actor}" if entry.actor else "the bot"
    byline = [moment(entry.at), who, *notes(entry), plain(link_to(entry))]
    text = textwrap.indent(written(text_of(entry)), "  ")  # so that none can pass for a byline
    return f"{' · '.join(byline)}\n{text}\n\n".encode()
