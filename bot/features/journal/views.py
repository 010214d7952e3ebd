"""The journal's list, a page, its forms, and what the table is shown."""

import base64
import contextlib
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from bot.cards import pages as paging
from bot.cards.card import Button, Card, Control, Field, File, Form, Option, Select
from bot.cards.markup import RULE, bold, command, member, small
from bot.cards.prose import formatted
from bot.cards.words import dotted
from bot.engine.cast import characters, naming, portraits
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.controls import unpacked
from bot.engine.core.versions import UNREADABLE
from bot.features.journal import actions, pages
from bot.features.journal.pages import Page
from bot.features.journal.state import KINDS, LONGEST_NOTE, LONGEST_TEXT, Contents
from bot.features.journal.tables import Rolling
from rules.model import Model
from rules.prose import BRACKETS
from rules.random_tables import is_dice
from rules.text import NAME_LIMIT, abridged, clip, listing, quoted, upper_first

ON_A_LIST = 15
MOST_LINKS = 10

_ACCENT = 0xB08D57
_ROOM, _LINES, _LONGEST_LINE = 1400, 30, 1000  # of one part of a page
_OPENING = 70  # characters of a scene's text
_TABLE_HINT = "One entry a line. Ranges are optional: 1-3 Rain"


def links(context: Context, titles: Iterable[str], *, public: bool) -> list[Button]:
    """Return a button to each page that the caller may read; in public, that some player may.

    For anyone else, the button answers as it would if there were no such page.
    """
    found = {}
    for title in list(dict.fromkeys(titles))[: 2 * MOST_LINKS]:
        readable = pages.titled(context, title)
        if public:
            shown = [p for p in readable if p.heading.shown]
            readable = shown or [p for p in readable if p.audience.members]
        if page := next(iter(readable), None):
            found[page.key] = Button(f"📖 {clip(page.title, 40)}", actions.ShowPage(page=page.ref))
    return list(found.values())[:MOST_LINKS]


def listed(found: Sequence[Page], search: str, number: int) -> Card:
    """`found` runs from the newest page to one past the end of this part, if there is one."""
    part = paging.even_page(number, found, most=ON_A_LIST)
    shown = found[part.cut]
    lines = [f"{bold(page.title)} · {_kind_and_lock(page)}" for page in shown]
    options = [Option(page.title, page.ref, _kind_and_lock(page)) for page in shown]
    nothing = "No page has that." if search else f"{command('journal write')} adds the first page."
    return Card(
        f"Journal: {quoted(search)}" if search else "Journal",
        lines or [nothing],
        accent=_ACCENT,
        controls=[
            Select("Open a page", actions.ShowPage(page=""), "page", options),
            *part.buttons(lambda to: actions.ShowJournal(search=search, number=to)),
        ],
        private=True,
        replace=number > 0,
    )


def page_card(context: Context, page: Page, number: int = 0, *, done: str = "") -> Card:
    """A page as the caller may read it. `done` says what they did to it, for the log."""
    contents = pages.contents_of(context, page)
    if contents.buttons and contents.text and contents.gm_text and not (number or done):
        return _scene_card(context, page, contents)
    lines = _lines(contents.text)
    further = {"For the GM only": contents.gm_text, "Your note": pages.note_on(context, page)}
    for label, text in further.items():
        lines += [RULE, small(label), *_lines(text)] if text else []
    part = paging.page(number, map(paging.size, lines), _ROOM, _LINES)
    bracketed = BRACKETS.findall("\n".join([contents.text, *further.values()]))
    rows = [
        part.buttons(lambda to: actions.ShowPage(page=page.ref, part=to)),
        _own_buttons(contents)[:MOST_LINKS],
        _bracket_buttons(context, bracketed),
    ]
    return Card(
        page.title,
        lines[part.cut],
        logged_as=f"{done} {page.title}" if done else "",
        footnote=dotted([upper_first(page.heading.kind), _readers(page), part.footnote]),
        accent=_ACCENT,
        controls=[*filter(None, rows), *_controls(context, page)],
        files=_pictures(context, page) if part.number == 1 else [],
        portrait=_portrait(context, page),
        private=True,
        replace=number > 0,
        shows=actions.ShowPage(page=page.ref, part=part.number),
    )


def _scene_card(context: Context, page: Page, contents: Contents) -> Card:
    """What a GM needs to run a scene, on about one phone screen. The rest is a tap away."""
    opening = textwrap.shorten(contents.text, _OPENING, placeholder="…")
    notes = paging.first(_lines(contents.gm_text), _ROOM)
    whole = Button("Whole page", actions.ShowPage(page=page.ref, part=1))
    linked = _bracket_buttons(context, BRACKETS.findall(contents.gm_text))
    return Card(
        page.title,
        [*_lines(opening), RULE, small("For the GM only"), *notes],
        accent=_ACCENT,
        controls=[*_own_buttons(contents)[:MOST_LINKS], *linked, whole],
        private=True,
        shows=actions.ShowPage(page=page.ref),
    )


def revealed(context: Context, page: Page) -> Card:
    text = pages.contents_of(context, page).text
    buttons = [Button("Open", actions.ShowPage(page=page.ref))]
    if page.heading.kind == "table":
        buttons.insert(0, Button("Roll", actions.RollTable(page=page.ref), "primary"))
    return Card(
        f"📖 {page.title}",
        paging.first(_lines(text)),
        footnote=f"{member(context.user)} showed this {page.heading.kind} to the table",
        accent=_ACCENT,
        controls=[*buttons, *links(context, _titles(BRACKETS.findall(text)), public=True)],
        files=_pictures(context, page),
        portrait=_portrait(context, page),
    )


def still_secret(page: Page, inner: Sequence[Page]) -> Card:
    titles = listing(abridged([each.title for each in inner], MOST_LINKS))
    opening = [Button(f"📖 {clip(p.title, 40)}", actions.ShowPage(page=p.ref)) for p in inner]
    return Card(
        f"Still secret: {titles}",
        [f"Rolling on {page.title} gives only the title, for those who may not read such a table."],
        controls=opening[:MOST_LINKS],
        private=True,
    )


def shared(context: Context, page: Page, heroes: Sequence[Character[Any]]) -> Card:
    """The page for its new readers' log, and a call to them that tells the table nothing of it."""
    whom = listing(hero.name for hero in heroes)
    owners = tuple(dict.fromkeys(hero.owner for hero in heroes if hero.owner))
    call = Card(
        f"Something for {whom} to read",
        [small(f"From {member(context.user)}, for {listing(map(member, owners))}")],
        accent=_ACCENT,
        controls=[Button("Read", actions.ShowPage(page=page.ref), "primary")],
        ping=owners,
    )
    return Card(
        f"{page.title} is shown to {whom}",
        paging.first(_lines(pages.contents_of(context, page).text)),
        accent=_ACCENT,
        private=True,
        audience=page.audience._replace(members=owners, table=False),
        also=[call],
    )


def rolled(context: Context, action: actions.RollTable, rolling: Rolling, result: str) -> Card:
    to_pages = links(context, rolling.links, public=True)  # a hidden roll can be revealed
    return Card(
        f"{member(context.user)} rolls on {rolling.used[0].title}",
        [result, small(" · ".join(abridged(rolling.working, 10)))],
        accent=_ACCENT,
        controls=[Button("Again", action), *to_pages],
    )


def deleted(page: Page) -> Card:
    back = small(f"{command('undo')} brings it back")
    return Card(f"Deleted the page {page.title}", [back], private=True, replace=True)


def new_form(action: actions.OpenPageForm, title: str, *, as_gm: bool) -> Form:
    fields = [
        Field("Title", "title", title, limit=NAME_LIMIT),
        *_boxes(Contents(gm_text=action.gm_text), action.kind, with_gm_text=as_gm),
    ]
    return Form("A new page", actions.WritePage(title="", kind=action.kind), fields)


def edit_form(page: Page, contents: Contents) -> Form:
    heading = [
        Field("Title", "title", page.title, limit=NAME_LIMIT, required=False),
        Field("Kind", "kind", page.heading.kind, listing(KINDS, "or"), required=False),
    ]
    boxes = _boxes(contents, page.heading.kind, with_gm_text=not page.author)
    fields = boxes if page.npc else [*heading, *boxes]
    return Form(f"Edit {page.title}", actions.EditPage(page=page.ref), fields)


def note_form(page: Page, note: str) -> Form:
    hint = "No other player sees it"
    box = Field("Your note", "text", note, hint, LONGEST_NOTE, required=False, long=True)
    return Form(page.title, actions.SetNote(page=page.ref), [box])


def _boxes(contents: Contents, kind: str | None, *, with_gm_text: bool) -> list[Field]:
    hint = _TABLE_HINT if kind == "table" else "[[A title]] links to another page"
    text = Field("Text", "text", contents.text, hint, LONGEST_TEXT, required=False, long=True)
    secret = Field("For the GM only", "gm_text", contents.gm_text, "", LONGEST_TEXT, False, True)
    return [text, secret] if with_gm_text else [text]


def _lines(text: str) -> list[str]:
    """A very long paragraph is broken, so that a page can always be cut into parts that fit."""
    short = (
        textwrap.fill(line, _LONGEST_LINE) if len(line) > _LONGEST_LINE else line
        for line in text.split("\n")
    )
    return formatted("\n".join(short), str.strip)


def _titles(bracketed: Iterable[str]) -> list[str]:
    return [typed for typed in bracketed if not is_dice(typed)]


def _bracket_buttons(context: Context, bracketed: Sequence[str]) -> list[Button]:
    # `/roll` reads the journal, so its action is named by id rather than imported.
    dice = [
        Button(f"Roll {d}", unpacked(["roll", d])) for d in dict.fromkeys(bracketed) if is_dice(d)
    ]
    return [*links(context, _titles(bracketed), public=False), *dice][:MOST_LINKS]


def _own_buttons(contents: Contents) -> list[Button]:
    buttons = []
    for each in contents.buttons:
        with contextlib.suppress(*UNREADABLE):
            buttons.append(Button(each.label, unpacked(each.action), "primary"))
    return buttons


def _controls(context: Context, page: Page) -> list[Control]:
    ref, is_table = page.ref, page.heading.kind == "table"
    controls: list[Control] = []
    if is_table:
        controls.append(Button("Roll", actions.RollTable(page=ref), "primary"))
    if not page.heading.shown:
        label = "Reveal to all" if context.is_gm else "Share with all"
        controls.append(Button(label, actions.RevealPage(page=ref)))
    may_change = context.is_gm or page.author == context.user
    if may_change:
        controls.append(Button("Edit", actions.OpenEditForm(page=ref)))
    if not pages.is_own(context, page) or pages.note_on(context, page):
        controls.append(Button("My note", actions.OpenNoteForm(page=ref)))
    if may_change and not page.npc:
        controls.append(Button("Delete", actions.DeletePage(page=ref), "danger"))
    if not page.heading.shown:
        knowing = (*page.audience.members, context.user)
        others = [c for c in characters.party(context, Model) if c.owner not in knowing][:25]
        labelled = zip(naming.labels(others), others, strict=True)
        options = [Option(label, hero.ref) for label, hero in labelled]
        controls.append(Select("Show it to…", actions.RevealPage(page=ref), "character", options))
    return controls


def _pictures(context: Context, page: Page) -> list[File]:
    webp = pages.picture_of(context, page)
    return [File("page.webp", base64.b64decode(webp), alt=page.title)] if webp else []


def _portrait(context: Context, page: Page) -> File | None:
    npc = pages.npc_of(context, page)
    return portraits.of(npc) if npc else None


def _kind_and_lock(page: Page) -> str:
    if page.npc and page.npc.profile.retired:
        return "person, retired"
    return page.heading.kind if page.heading.shown else f"{page.heading.kind} 🔒"


def _readers(page: Page) -> str:
    if page.heading.shown:
        return "The table can read it"
    readers = abridged([member(user) for user in dict.fromkeys(page.audience.members)], 8)
    return f"🔒 Only {listing([*readers, 'the GM'])}"
