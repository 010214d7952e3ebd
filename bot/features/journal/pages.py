"""Making, finding and changing pages. Other features use the journal through this module.

Every function that finds pages gives only those that the caller may read. A GM's page belongs to
the table, as an NPC does, and a player's is their personal data.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from bot.cards.audience import GMS, Audience
from bot.engine.cast import characters, stage
from bot.engine.cast.naming import REF
from bot.engine.core import audiences
from bot.engine.core.character import RETIRED, Character
from bot.engine.core.context import Context
from bot.engine.core.versions import Shape
from bot.features.journal import state
from bot.features.journal.state import (
    CONTENTS,
    HEADING,
    NOTE,
    PICTURE,
    WORDS,
    Contents,
    Heading,
    Kind,
    PageButton,
    Picture,
    ReadersNote,
    Words,
)
from rules import names
from rules.model import Model
from rules.prose import paragraphs
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, loose, tidy
from storage import searching
from storage.documents import Document, Want, at_table, keyed, named

M = TypeVar("M", bound=Model)

_PARTS: tuple[Shape[Any], ...] = (HEADING, CONTENTS, WORDS, PICTURE)
_NAME_PREFIX = "\t"  # no character's name has one, and the two share an index
_MENTION = re.compile("<@!?[0-9]+>")
_WORD = re.compile("[A-Z ][^A-Z ]*")  # as `_words` marks it
_MOST_SEARCHED_WORDS, _MOST_COMPARED = 6, 200


class Page(NamedTuple):
    key: str
    heading: Heading
    author: int | None  # None for the GMs'
    npc: Character[Any] | None = None  # if it is the page of an NPC that the party has met

    @property
    def ref(self) -> str:
        return f"#{self.key}"

    @property
    def title(self) -> str:
        return self.heading.title

    @property
    def audience(self) -> Audience:
        authors = (self.author,) if self.author else ()
        return Audience(members=(*authors, *self.heading.members), table=self.heading.shown)


def make(
    context: Context,
    title: str,
    text: str = "",
    kind: Kind = "note",
    *,
    gm_text: str = "",
    audience: Audience = GMS,
    buttons: Sequence[PageButton] = (),
    author: int | None = None,
) -> Page:
    """Store a new page at the table, and return it. With no `author` it is the GMs'.

    Of the audience, only `table` and `members` count. It checks the limits, but no rights.
    """
    _require_room(context, author, 1)
    heading = Heading(
        title=read_title(title), kind=kind, shown=audience.table, members=audience.members
    )
    page = Page(context.new_key(), heading, author)
    save(context, page, Contents(text=text, gm_text=gm_text, buttons=tuple(buttons)))
    return page


def begin_all(context: Context, headings: Sequence[Heading]) -> list[Page]:
    """Store many of the GMs' pages in two queries, each with no contents until it is saved."""
    _require_room(context, None, len(headings))
    made = [Page(context.new_key(), heading, None) for heading in headings]
    preload(context, made)
    for page in made:
        save(context, page)
    return made


def preload(context: Context, several: Iterable[Page]) -> None:
    """Fetch the text of these pages in one query."""
    shapes: tuple[Shape[Any], ...] = (HEADING, CONTENTS, WORDS)
    context.session.load([keyed(_key(shape, page.key)) for page in several for shape in shapes])


def _require_room(context: Context, author: int | None, more: int) -> None:
    session = context.session
    most = state.MOST_PLAYERS_PAGES if author else state.MOST_PAGES
    unsaved = sum(document.kind == HEADING.kind for document in session.changed.values())
    stored = searching.count_owned(session, HEADING.kind, context.table_id, author)
    if stored + unsaved + more > most:
        raise Refusal(f"You can have {most:,} pages at a table at most. Delete some first.")


def read_title(typed: str) -> str:
    return tidy(typed.strip().removeprefix("[[").removesuffix("]]"), "A title", NAME_LIMIT)


def save(context: Context, page: Page, contents: Contents | None = None) -> None:
    """Store a page's heading, and its contents if they are given.

    Its words are stored either way: a list finds pages by their summary, which follows the heading.
    """
    if not page.npc:
        _put(context, page, HEADING, page.heading)
    if contents:
        text = paragraphs(contents.text, "A page", state.LONGEST_TEXT)
        gm_text = paragraphs(contents.gm_text, "The GM's text", state.LONGEST_TEXT)
        if gm_text and page.author:
            raise Refusal("Only a GM's page can have gm_text.")
        _put(context, page, CONTENTS, contents.but(text=text, gm_text=gm_text))
        words = Words(words="".join(_words(f"{page.title} {text}")))
    else:
        words = _get(context, WORDS, page.key) or Words(words="".join(_words(page.title)))
    _put(context, page, WORDS, words)


def delete(context: Context, page: Page) -> None:
    """Readers' notes stay, as theirs, and are on the page again if this is undone."""
    keys = [_key(shape, page.key) for shape in _PARTS]
    context.session.load(map(keyed, keys))
    for key in filter(context.session.get, keys):
        context.session.delete(key)


def listed(context: Context, most: int, *, title: str = "", words: str = "") -> list[Page]:
    """Return the newest pages: all, or those with this in their titles, or with all these words."""
    wanted = _words(words)[:_MOST_SEARCHED_WORDS]
    if words and not wanted:
        title = words
    found = searching.newest(
        context.session,
        HEADING.kind,
        context.table_id,
        most,
        in_name=loose(title),
        any_in_body=() if context.is_gm else ('"shown":true', str(context.user)),
        companion=f"{WORDS.kind}:",
        all_in_companion=wanted,
        only_shared=not context.is_gm,
    )
    people = [page for page in _people(context) if loose(title) in loose(page.title)]
    if wanted:
        context.session.load(keyed(_key(WORDS, page.key)) for page in people)
        people = [page for page in people if _has_words(context, page, wanted)]
    people = _as_written(context, sorted(people, key=lambda page: page.key, reverse=True)[:most])
    every = {page.key: page for page in [*_readable(context, found), *people]}
    return [every[key] for key in sorted(every, reverse=True)[:most]]


def of_kind(context: Context, kind: Kind, title: str = "") -> list[Page]:
    """Return the newest written pages of one kind, with this in their titles."""
    marked = f'"kind":"{kind}"'
    found = searching.newest(
        context.session,
        HEADING.kind,
        context.table_id,
        _MOST_COMPARED,
        in_name=loose(title),
        any_in_body=[marked] if context.is_gm else [f'{marked},"shown":true', str(context.user)],
    )
    return [page for page in _readable(context, found) if page.heading.kind == kind]


def titled(context: Context, title: str) -> list[Page]:
    """Return the pages with just this title: the caller's own first, and then the newest."""
    every = [*written(context, title), *_as_written(context, _people_named(context, title))]
    return list({page.key: page for page in every}.values())


def written(context: Context, title: str) -> list[Page]:
    """As `titled`, but without the pages that NPCs have by being met."""
    found = _readable(context, reversed(context.session.find(_with_title(context, title))))
    return sorted(found, key=lambda page: not is_own(context, page))


def npc_of(context: Context, page: Page) -> Character[Any] | None:
    """Return the met NPC that a page is about: its own, or one that a GM's person page names."""
    if page.npc or not _is_gms_person(page):
        return page.npc
    return next((each.npc for each in _people_named(context, page.title)), None)


def find(context: Context, typed: str) -> Page:
    """Return the one page that a ref, a title or the start of one means, or refuse."""
    if ref := REF.fullmatch(typed):
        stored = context.session.get(_key(HEADING, ref[1]))
        found = _readable(context, [stored] if stored else [])
        if not found:
            npcs = characters.by_refs(context, Model, [typed]) or _retired(context)
            found = _as_written(context, _met(context, [n for n in npcs if n.key == ref[1]]))
        if not found:
            raise Refusal("That page is not in your journal.")
        return found[0]
    found = titled(context, typed)
    if len(found) > 1 and not is_own(context, found[0]):
        raise Refusal("Several pages have that title. Open the one that you mean, and tap there.")
    if found:
        return found[0]
    near = listed(context, _MOST_COMPARED, title=typed) or listed(context, _MOST_COMPARED)
    return names.find(typed, near, "page", lambda page: page.title)


def is_own(context: Context, page: Page) -> bool:
    return page.author == context.user or (page.author is None and context.is_gm)


def contents_of(context: Context, page: Page) -> Contents:
    """Return a page's contents, without what is for the GM unless the caller is one."""
    contents = _get(context, CONTENTS, page.key) or Contents()
    if audiences.includes(context, GMS):
        return contents
    return contents.but(gm_text="", buttons=[each for each in contents.buttons if not each.gm_only])


def picture_of(context: Context, page: Page) -> str:
    picture = _get(context, PICTURE, page.key)
    return picture.webp if picture else ""


def set_picture(context: Context, page: Page, webp: str) -> None:
    is_full = searching.count_in_server(context.session, PICTURE.kind) >= state.MOST_PICTURES
    if is_full and not picture_of(context, page):
        raise Refusal(
            f"A server's journals can hold {state.MOST_PICTURES} pictures at most. Delete a page"
            " that has one first."
        )
    _put(context, page, PICTURE, Picture(webp=webp))


def note_on(context: Context, page: Page) -> str:
    """Return the caller's own note on a page."""
    notes = [_get(context, NOTE, key) for key in _note_keys(context, page)]
    return "\n".join(note.text for note in notes if note)


def set_note(context: Context, page: Page, text: str) -> None:
    keys = [_key(NOTE, key) for key in _note_keys(context, page)]
    if text:
        body = NOTE.write(ReadersNote(text=text))
        context.session.put(Document(keys.pop(0), NOTE.kind, body, context.user, context.table_id))
    for key in filter(context.session.get, keys):
        context.session.delete(key)


def _note_keys(context: Context, page: Page) -> list[str]:
    """A note may have been made on an NPC's own page, before a written one took its place."""
    npc = npc_of(context, page)
    return [f"{key}:{context.user}" for key in dict.fromkeys([page.key, (npc or page).key])]


def count_at(context: Context) -> int:
    """Count all of a table's pages, whoever may read them. It is for a GM."""
    return len(context.session.find(at_table(context.table_id, HEADING.kind)))


def move_all(there: Context, here: Context, *, as_secrets: bool) -> None:
    """Move a table's journal to another. As secrets, only their authors and the GMs read them."""
    session = here.session
    for shape in (*_PARTS, NOTE):
        for stored in session.find(at_table(there.table_id, shape.kind)):
            body = stored.body
            if as_secrets and shape is HEADING:
                body = HEADING.write(HEADING.read(stored).but(shown=False, members=()))
            session.put(stored._replace(body=body, table_id=here.table_id))


def _key(shape: Shape[Any], key: str) -> str:
    return f"{WORDS.kind}:{HEADING.kind}:{key}" if shape is WORDS else f"{shape.kind}:{key}"


def _get(context: Context, shape: Shape[M], key: str) -> M | None:
    stored = context.session.get(_key(shape, key))
    return shape.read(stored) if stored and stored.table_id == context.table_id else None


def _put(context: Context, page: Page, shape: Shape[M], value: M) -> None:
    name = None
    if isinstance(value, Heading):
        name = _NAME_PREFIX + loose(value.title)
        if page.author and page.author not in value.members:  # `listed` looks for readers there
            value = value.but(members=(page.author, *value.members))
    elif isinstance(value, Words):
        shared = page.heading.shown or bool(page.audience.members)
        name = searching.summary(loose(page.title), _WORD.findall(value.words), shared=shared)
    key, body = _key(shape, page.key), shape.write(value)
    old = context.session.get(key) if shape is WORDS else None
    if old and (old.body, old.name, old.table_id) == (body, name, context.table_id):
        return  # a write would stand in the way of undoing an earlier edit
    context.session.put(Document(key, shape.kind, body, page.author, context.table_id, name))


def _readable(context: Context, stored: Iterable[Document]) -> list[Page]:
    here = (each for each in stored if each.table_id == context.table_id)
    found = (Page(each.key.partition(":")[2], HEADING.read(each), each.owner) for each in here)
    return [page for page in found if audiences.includes(context, page.audience)]


def _people(context: Context) -> list[Page]:
    return _met(context, [*characters.including_unseen(context, Model), *_retired(context)])


def _people_named(context: Context, title: str) -> list[Page]:
    """The page of the NPC with this name; or, if none is in play, those of retired ones."""
    return _met(context, characters.exactly_named(context, Model, title)) or _met(
        context, [npc for npc in _retired(context) if loose(npc.plain_name) == loose(title)]
    )


def _retired(context: Context) -> list[Character[Any]]:
    stored = [] if context.shut_out else context.session.find(at_table(context.table_id, RETIRED))
    return [npc for each in stored if (npc := Character.read(context.session, each))]


def _as_written(context: Context, people: Sequence[Page]) -> list[Page]:
    """Put a GM's page about an NPC in the place of its own, unless that has words too."""
    context.session.load([_with_title(context, page.title) for page in people])

    def chosen(page: Page) -> Page:
        other = next(filter(_is_gms_person, written(context, page.title)), None)
        return other if other and contents_of(context, page) == Contents() else page

    return list(map(chosen, people))


def _is_gms_person(page: Page) -> bool:
    return page.heading.kind == "person" and page.author is None


def _with_title(context: Context, title: str) -> Want:
    return named(context.table_id, _NAME_PREFIX + loose(title))


def _met(context: Context, among: Sequence[Character[Any]]) -> list[Page]:
    met = stage.known(context, [each for each in among if each.is_npc and not each.offstage])
    return [
        Page(npc.key, Heading(title=npc.plain_name, kind="person", shown=True), None, npc)
        for npc in met
    ]


def _has_words(context: Context, page: Page, wanted: Sequence[str]) -> bool:
    stored = _get(context, WORDS, page.key)
    words = "".join(_words(page.title)) + (stored.words if stored else "")
    return all(word in words for word in wanted)


def _words(text: str) -> list[str]:
    """Return each different word with its beginning marked, so that a search finds only that.

    The mark is a capital, which a database skips to far sooner than to a space; or else a space.
    """
    found = re.findall(r"[^\W_]+", loose(_MENTION.sub("", text)))
    return [w[0].upper() + w[1:] if "a" <= w[0] <= "z" else f" {w}" for w in dict.fromkeys(found)]
