"""A recap: a page of the story, and each character's net change."""

from collections.abc import Sequence
from typing import Any

from bot.cards import pages
from bot.cards.card import Button, Card
from bot.cards.markup import bold, for_everyone, secret, small
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.features.history.actions import DownloadTranscript, ShowEarlier, ShowRecap
from bot.features.history.reading import Found
from bot.features.history.views import story
from rules.text import clip
from storage.changes import REACH

NEW = "Since your last recap"

_NOTHING_HERE = "Nothing to tell on this page."
_NET_ROOM = 800  # of the page


def net_changes(moved: Sequence[tuple[Character[Any], str]], *, complete: bool) -> list[str]:
    """`complete` is false if there have been more changes than are kept."""
    # Secret lines are cut apart, so that "and 3 more" never counts them for a player.
    public = [f"{bold(hero.name)}: {moves}" for hero, moves in moved if not hero.secret]
    private = [(hero, f"{bold(hero.name)}: {moves}") for hero, moves in moved if hero.secret]
    lines = ["", small("In all"), *pages.first(public, _NET_ROOM)] if public else []
    if private:
        shown = pages.first([line for _hero, line in private], _NET_ROOM // 2)
        lines.append(secret([hero for hero, _line in private], "\n".join(shown)))
    if public and not complete:
        lines.append(small(f"Those are from the table's last {REACH} changes."))
    return lines


def title(asked: ShowRecap) -> str:
    if asked.after:
        return "And then"
    return f"The story since: {clip(asked.since, 40)}" if asked.since else NEW


def recap(context: Context, heading: str, found: Found, net: Sequence[str]) -> Card:
    told = story.told(context, found.entries)
    if not (told or any(map(for_everyone, net)) or (net and context.is_gm)):
        told = [_NOTHING_HERE if found.more else "Nothing has happened."]
    first = found.entries[0].interaction if found.entries else None
    buttons = [Button("Earlier", ShowEarlier(before=first))]
    if found.more:
        buttons = [_next(found), *buttons, Button("Skip to the latest", ShowRecap(latest=True))]
    if context.is_gm:
        buttons.append(Button("Whole transcript", DownloadTranscript()))
    return Card(heading, [*told, *net], controls=buttons, private=True)


def earlier(context: Context, found: Found, before: int | None) -> Card:
    told = story.told(context, found.entries)
    buttons = []
    if found.more:
        buttons.append(Button("Earlier", ShowEarlier(before=found.entries[0].interaction)))
    if found.entries and before:
        buttons.append(_next(found))
    lines = (told or [_NOTHING_HERE]) if found.more else [small("The story begins here"), *told]
    return Card("Earlier", lines, controls=buttons, private=True)


def _next(found: Found) -> Button:
    return Button("What came next", ShowRecap(after=found.entries[-1].interaction), "primary")
