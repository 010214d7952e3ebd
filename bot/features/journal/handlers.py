"""Writing, reading, revealing and rolling on pages."""

import re
from typing import Any

from bot.cards.card import Card, Form
from bot.engine.cast import characters
from bot.engine.core import typed
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.pipeline import history
from bot.features.journal import actions, pages, tables, views
from bot.features.journal.pages import Page
from bot.features.journal.state import KINDS, LONGEST_NOTE, Kind
from rules.model import Model
from rules.prose import paragraphs
from rules.refusal import Refusal
from rules.text import fold, quoted

_AND = re.compile(r"(?:^|\s)(?:and|&)\s", re.IGNORECASE)


@handles(actions.OpenPageForm, read_only=True)
def open_page_form(context: Context, action: actions.OpenPageForm) -> Form:
    """For the title of one of the caller's own pages, it is the form that edits that page."""
    title = pages.read_title(action.title)
    _check_gm_text(context, action.gm_text)
    if page := _own(context, title):
        contents = pages.contents_of(context, page)
        gm_text = f"{contents.gm_text}\n{action.gm_text}".strip()
        return views.edit_form(page, contents.but(gm_text=gm_text))
    return views.new_form(action, title, as_gm=context.is_gm)


@handles(actions.WritePage)
def write(context: Context, action: actions.WritePage) -> Card:
    """A picture alone, under the title of one of the caller's own pages, goes on that page."""
    title = pages.read_title(action.title)
    _check_gm_text(context, action.gm_text)
    page = _own(context, title)
    if page and (action.text or action.gm_text or not action.webp):
        raise _taken(title)
    if page is None:
        kind = _kind(action.kind or ("handout" if action.webp else "note"))
        author = None if context.is_gm else context.user
        page = pages.make(context, title, action.text, kind, gm_text=action.gm_text, author=author)
    if action.webp:
        pages.set_picture(context, page, action.webp)
    if page.heading.kind == "table":
        tables.check(context, page)
    return views.page_card(context, page, done="Wrote the page")


@handles(actions.ShowJournal, read_only=True, prefetch=[characters.whole_table])
def show_journal(context: Context, action: actions.ShowJournal) -> Card:
    search = action.search.strip()
    if search and not action.number and len(found := pages.titled(context, search)) == 1:
        return views.page_card(context, found[0])
    found = pages.listed(context, max(action.number, 1) * views.ON_A_LIST + 1, words=search)
    return views.listed(found, search, action.number)


@handles(actions.ShowPage, read_only=True)
def show_page(context: Context, action: actions.ShowPage) -> Card:
    return views.page_card(context, pages.find(context, action.page), action.part)


@handles(actions.OpenEditForm, read_only=True)
def open_edit_form(context: Context, action: actions.OpenEditForm) -> Form:
    page = _changeable(context, action.page)
    return views.edit_form(page, pages.contents_of(context, page))


@handles(actions.EditPage)
def edit(context: Context, action: actions.EditPage) -> Card:
    page = _changeable(context, action.page)
    if not page.npc:
        title = pages.read_title(action.title or page.title)
        if title != page.title and (other := _own(context, title)) and other.key != page.key:
            raise _taken(title)
        kind = _kind(action.kind or page.heading.kind)
        page = page._replace(heading=page.heading.but(title=title, kind=kind))
    contents = pages.contents_of(context, page).but(text=action.text)
    if action.gm_text is not None:
        contents = contents.but(gm_text=action.gm_text)
    pages.save(context, page, contents)
    if page.heading.kind == "table":
        tables.check(context, page)
    return views.page_card(context, page, 1, done="Edited the page")


@handles(actions.OpenNoteForm, read_only=True)
def open_note_form(context: Context, action: actions.OpenNoteForm) -> Form:
    page = pages.find(context, action.page)
    return views.note_form(page, pages.note_on(context, page))


@handles(actions.SetNote)
def set_note(context: Context, action: actions.SetNote) -> Card:
    page = _quoted(context, action.page)
    pages.set_note(context, page, paragraphs(action.text, "A note", LONGEST_NOTE))
    return views.page_card(context, page, LONGEST_NOTE, done="Made a note on")  # its last part


@handles(actions.DeletePage)
def delete(context: Context, action: actions.DeletePage) -> Card:
    page = _changeable(context, action.page)
    if page.npc:
        raise Refusal("An NPC's page stays for as long as the NPC does.")
    pages.delete(context, page)
    return views.deleted(page)


@handles(actions.RevealPage)
def reveal(context: Context, action: actions.RevealPage) -> Card:
    """Anyone who may read a page may show it to others. From prep, they hear of it at the table."""
    page = _quoted(context, action.page)
    if context.in_prep:
        context.reply_in(context.home)
    if not action.character:
        if not page.heading.shown:
            page = page._replace(heading=page.heading.but(shown=True, members=()))
            pages.save(context, page)
        return views.revealed(context, page).plus(also=_still_secret(context, page))
    heroes = characters_named(context, names_in(context, action.character))
    if npc := next((hero for hero in heroes if hero.is_npc), None):
        raise Refusal(f"{npc.name} is an NPC. Name a player's character.")
    if page.heading.shown:
        raise Refusal("The whole table can read that page already.")
    members = tuple(dict.fromkeys([*page.heading.members, *(hero.owner for hero in heroes)]))
    wider = page._replace(heading=page.heading.but(members=members))
    pages.save(context, wider)
    return views.shared(context, page, heroes).plus(also=_still_secret(context, wider))


def _still_secret(context: Context, page: Page) -> list[Card]:
    """Tell whoever reveals a table of those in it that some of its readers cannot roll."""
    inner = tables.drawn_on(context, page) if page.heading.kind == "table" else []
    readers = set(page.audience.members)
    secret = [
        each
        for each in inner
        if not each.heading.shown and (page.heading.shown or readers - set(each.audience.members))
    ]
    return [views.still_secret(page, secret)] if secret else []


@handles(actions.RollTable)
def roll_table(context: Context, action: actions.RollTable) -> Card:
    """The roll is hidden if it drew on any table that is not everyone's to read."""
    page = pages.find(context, action.page)
    if page.heading.kind != "table":
        raise Refusal(f"{quoted(page.title)} is no longer a table.")
    rolling = tables.Rolling(context)
    result = rolling.on(page, action.bonus)
    for used in rolling.used:
        history.quotes(context, used.author)
        if not used.heading.shown:
            context.hide_rolls()
    return views.rolled(context, action, rolling, result)


def names_in(context: Context, text: str) -> list[str]:
    """Split a list of names at its commas and "and", but never a character's own name."""
    known = {fold(hero.plain_name) for hero in characters.known_to_caller(context, Model)}
    parts = [text] if fold(text) in known else text.split(",")
    names = [n for part in parts for n in ([part] if fold(part) in known else _AND.split(part))]
    return list(filter(None, map(str.strip, names))) or [text]


def characters_named(context: Context, names: list[str]) -> list[Character[Any]]:
    """Return the table's characters with these names. To a player, an unmet NPC is unknown."""
    known = characters.known_to_caller(context, Model)
    return list(dict.fromkeys(characters.among(name, known, "character here") for name in names))


def _own(context: Context, title: str) -> Page | None:
    """Return the caller's page with this title. An NPC's page is the GM's."""
    return next((p for p in pages.titled(context, title) if pages.is_own(context, p)), None)


def _kind(word: str) -> Kind:
    return typed.choice(word, KINDS, "kind of page")


def _taken(title: str) -> Refusal:
    return Refusal(
        f"You have a page called {quoted(title)} already. Edit it, or use another title."
    )


def _check_gm_text(context: Context, gm_text: str) -> None:
    if gm_text:
        context.require_gm("write gm_text")


def _quoted(context: Context, name: str) -> Page:
    """Find a page whose words this command will log, so that erasing its author takes them."""
    page = pages.find(context, name)
    history.quotes(context, page.author)
    return page


def _changeable(context: Context, name: str) -> Page:
    page = _quoted(context, name)
    if page.author != context.user and not context.is_gm:
        raise Refusal("Only whoever wrote that page, or the GM, can change it.")
    return page
