"""The party at a glance: in full while that fits, then a line each, then in pages."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bot.cards import pages
from bot.cards.card import Button, Card
from bot.cards.markup import RULE, ago, bold, channel, command, italic, member, small
from bot.engine.cast import away, characters, effects, stage
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.live import live_cards, waits
from bot.engine.play import counters, story_time
from bot.engine.play.games import game_of, games
from bot.engine.play.guides import ShowSheet
from bot.features.clocks import views as clocks
from bot.features.roster.actions import ShowRosterPage
from rules.text import abridged, count, listing
from storage.documents import Document

_AWAITED_ROOM, _CLOCKS_ROOM = 900, 700
_MOST_NAMED = 6
_MOST_REMEMBERED = 5000


class _Text(NamedTuple):
    text: str
    size: int


class _Entry(NamedTuple):
    game: str  # its title
    order: tuple[int | bool, ...]  # by game; then those who cannot act or have a condition first
    full: _Text
    brief: _Text


# A roster is redrawn whenever one character changes, so the others' entries are kept.
_entries: dict[Document, _Entry | None] = {}


def roster(context: Context) -> Card:
    entries = _everyone(context)
    above = pages.first([*_away(context), *_awaited(context)], _AWAITED_ROOM)
    below = pages.first(clocks.public_lines(context), _CLOCKS_ROOM)
    room = pages.ROOM - sum(map(pages.size, [*above, *below, *_headings(entries)]))
    buttons = [Button("My sheet", ShowSheet(private=True))] if entries else []
    if not entries:
        party = [f"Nobody is seated yet. {command('help')} makes a character."]
    elif sum(entry.full.size for entry in entries) <= room:
        party = _by_game(entries, lambda entry: entry.full.text)
    else:
        shown = entries[pages.split((entry.brief.size for entry in entries), room)[0]]
        party = _by_game(shown, lambda entry: entry.brief.text)
        if left_out := len(entries) - len(shown):
            party[-1] += "\n" + small(f"… and {left_out} more, under Everyone in full")
        buttons.append(Button("Everyone in full", ShowRosterPage(number=0)))
    blocks = ["\n".join(above), *party, "\n".join(below)]
    minute = story_time.now(context)
    return Card(
        "The party" if minute is None else f"The party · {story_time.written(minute)}",
        _ruled(blocks),
        controls=buttons,
    )


@live_cards.draws(live_cards.ROSTER)
def live_card(context: Context, _key: str) -> Card | None:
    return roster(context) if context.table.roster else None


def in_full(context: Context, number: int) -> Card:
    """Page 0 is the first, in a message of its own."""
    entries = _everyone(context)
    room = pages.ROOM - sum(map(pages.size, _headings(entries)))
    page = pages.page(number, (entry.full.size for entry in entries), room)
    return Card(
        "The party",
        _ruled(_by_game(entries[page.cut], lambda entry: entry.full.text)),
        footnote=f"Page {page.number} of {page.last}",
        controls=page.buttons(lambda to: ShowRosterPage(number=to)),
        private=True,
        replace=number > 0,
    )


def removed(context: Context, hero: Character[Any], following: Sequence[Card]) -> Card:
    hint = f"{command('character restore')} brings them back"
    if hero.owner:
        hint = f"{member(hero.owner)} keeps the sheet"
    title = f"{hero.name} is removed from the table"
    return Card(
        title,
        [small(hint)],
        accent=game_of(hero).accent,
        private=stage.is_unknown(context, hero),
        also=following,
    )


def _away(context: Context) -> list[str]:
    absent = away.members(context.session, context.table_id)
    owners = {document.owner for document in characters.documents_at_table(context)}
    names = [member(user) for user in sorted(absent & {*owners, *context.table.gms})]
    return [f"💤 Away: {listing(abridged(names, _MOST_NAMED))}"] if names else []


def _awaited(context: Context) -> list[str]:
    """Who is awaited, with those who have the same thing to do on one line."""
    public = [wait for wait in waits.at_table(context) if wait.character and not wait.secluded]
    lines = []
    for (what, since, place), same in groupby(public, lambda w: (w.what, w.since, w.channel)):
        names = [bold(wait.character.name) for wait in same if wait.character]
        who = listing(names) if len(names) <= _MOST_NAMED else count(len(names), "character")
        is_here = place == (context.table.roster or context.home)
        where = "" if is_here else f" in {channel(place)}"
        is_shown_there = place in context.caller.places if context.user else is_here
        task = f" to {what}" if is_shown_there or context.table.is_open(place) else ""
        lines.append(f"⏳ Waiting for {who}{task}{where} · {ago(since)}")
    return lines


def _ruled(blocks: Iterable[str]) -> list[str]:
    return [f"\n{RULE}\n".join(filter(None, blocks))]


def _headings(entries: Sequence[_Entry]) -> list[str]:
    return [_heading(game) for game in {entry.game for entry in entries}]


def _heading(game: str) -> str:
    return small(bold(game.upper()))


def _by_game(entries: Sequence[_Entry], text: Callable[[_Entry], str]) -> list[str]:
    """A block for each game."""
    return [
        "\n".join([_heading(game), *map(text, playing)])
        for game, playing in groupby(entries, lambda entry: entry.game)
    ]


def _everyone(context: Context) -> list[_Entry]:
    """The party, and the NPCs that have been revealed."""
    documents = characters.documents_at_table(context)
    entries = [entry for document in documents if (entry := _entry(context, document))]
    return sorted(entries, key=lambda entry: entry.order)


def _entry(context: Context, document: Document) -> _Entry | None:
    if document not in _entries:
        if len(_entries) >= _MOST_REMEMBERED:
            _entries.clear()
        hero = Character.read(context.session, document)
        _entries[document] = _written(hero) if hero and not hero.secret else None
    return _entries[document]


def _written(hero: Character[Any]) -> _Entry:
    game = game_of(hero)
    if hero.damaged:
        state = summary = "This sheet is damaged."
    else:
        state, summary = game.roster_line(hero.sheet), game.roster_brief(hero.sheet)
    heading = member(hero.owner) if hero.owner else "NPC"
    if hero.profile.companion_of:
        heading += " · companion"
    if conditions := effects.condition_names(hero):
        heading += f" · {italic(conditions)}"
        summary = f"{summary} · {italic(effects.condition_names(hero, most=2))}"
    if counted := counters.roster_line(hero):
        state += f"\n{counted}"
    is_well = not (hero.damaged or hero.unable)
    name = bold(hero.name) if is_well else f"⚠️ {bold(hero.name)}"
    full = f"{name} · {heading}\n{state}"
    brief = f"{name} (NPC) {summary}" if hero.is_npc else f"{name} {summary}"
    return _Entry(
        game=game.title,
        order=(list(games()).index(game.key), hero.is_npc, is_well, not conditions),
        full=_Text(full, pages.size(full)),
        brief=_Text(brief, pages.size(brief)),
    )
