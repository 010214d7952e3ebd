"""A page, as it is stored: in several documents, so that a list reads only the small ones."""

from typing import Any, Literal, get_args

from bot.engine.core.versions import Shape
from rules.model import Model, Name

Kind = Literal["person", "place", "faction", "clue", "handout", "note", "table"]
KINDS: tuple[Kind, ...] = get_args(Kind)

LONGEST_TEXT, LONGEST_NOTE = 4000, 1500
MOST_PAGES, MOST_PLAYERS_PAGES = 2000, 500  # at a table: the GMs', and each player's
MOST_PICTURES = 300  # in a server


class Heading(Model):
    title: Name
    kind: Kind
    shown: bool = False  # to the whole table
    members: tuple[int, ...] = ()  # who else may read it, if it is not


class PageButton(Model):
    """A further button on a page. Its action's own handler must check who pressed it."""

    label: str
    action: list[Any]  # from `controls.packed`
    gm_only: bool = True


class Contents(Model):
    text: str = ""
    gm_text: str = ""  # only a GM's page has any, so it is never in a player's export
    buttons: tuple[PageButton, ...] = ()


class Words(Model):
    """Each word of a page's title and text, folded and with its beginning marked, for searching."""

    words: str


class Picture(Model):
    webp: str  # base64


class ReadersNote(Model):
    text: str


HEADING = Shape("page", Heading)
CONTENTS = Shape("page_text", Contents)
WORDS = Shape("page_words", Words)
PICTURE = Shape("page_picture", Picture)
NOTE = Shape("page_note", ReadersNote)
