"""A GM's Markdown notes, as a pack of pages."""

import itertools
import re
import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

from markdown_it import MarkdownIt

from bot.cards.pages import split
from bot.features.journal.state import LONGEST_TEXT
from bot.features.packs.entries import MOST_ENTRIES
from bot.features.packs.faults import illegal
from rules.text import NAME_LIMIT, clip, is_blank, loose, printable

MOST_LINES = 20_000

_PROPERTIES = re.compile(r"\A\s*---[ ]*\n(?=[\w -]+:).*?\n(?:---|\.\.\.)[ ]*(?:\n|\Z)", re.DOTALL)
_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
_LINK = re.compile(r"(!?)\[\[([^\[\]|#\n]*+)(?:#([^\[\]|\n]*+))?(?:\|([^\[\]\n]*+))?\]\]")
_UNREAD = ("inline", "html_block", "reference", "list", "blockquote")  # only headings are sought
_WITHIN_COMMENT = "\x1f"  # stands for a line break, so that a heading in a comment begins no page


class _Heading(NamedTuple):
    level: str
    words: str
    start: int
    end: int


def as_pack(text: str, stem: str) -> dict[str, Any]:
    """Return a page for each heading of the highest level in use, and one for any text above them.

    Comments become the GM's text, lower headings are made bold, and a long page is continued.
    """
    name = _title(stem.replace("_", " ")) or "Notes"
    text = _PROPERTIES.sub("", printable(text.expandtabs(4)))
    text = _COMMENT.sub(lambda found: found[0].replace("\n", _WITHIN_COMMENT), text)
    if text.count("\n") > MOST_LINES:
        raise illegal(
            f"Notes can have {MOST_LINES:,} lines at most. Split them into several files."
        )
    sections = list(_sections(text, name))
    titles = {loose(_title(heading)) for heading, _body in sections}
    pages: dict[str, dict[str, str]] = {}
    for heading, body in sections:
        found = _COMMENT.findall(f"{heading}\n{body}")
        comments = "\n".join("".join(each).strip() for each in found).replace(_WITHIN_COMMENT, "\n")
        shown = _LINK.sub(lambda link: _link(link, titles), _COMMENT.sub("", body))
        for part, gm_part in itertools.zip_longest(_cut(shown), _cut(comments), fillvalue=""):
            if len(pages) == MOST_ENTRIES:
                raise illegal(f"Notes can make {MOST_ENTRIES} pages at most. Split the file.")
            title = next(t for t in _numbered(_title(heading) or name) if loose(t) not in pages)
            pages[loose(title)] = {"name": title, "text": part, "gm_text": gm_part}
    return {"name": name, "page": list(pages.values())}


def _sections(text: str, first_title: str) -> Iterator[tuple[str, str]]:
    tokens = MarkdownIt().disable([*_UNREAD, "lheading"]).parse(text)
    if not any(token.type == "heading_open" for token in tokens):
        # Where there are # headings, a line of dashes under text is meant as a rule.
        tokens = MarkdownIt().disable(_UNREAD).parse(text)
    headings = [
        _Heading(token.tag, words.content, *token.map)
        for token, words in itertools.pairwise(tokens)
        if token.type == "heading_open" and token.map
    ]
    lines, highest = text.split("\n"), min((each.level for each in headings), default="")
    for each in headings:
        bold = f"**{each.words.strip('*')}**" if each.level != highest else ""
        lines[each.start : each.end] = [bold] + [""] * (each.end - each.start - 1)
    tops = [each for each in headings if each.level == highest]
    starts = [each.start for each in tops] + [len(lines)]
    if not is_blank(above := "\n".join(lines[: starts[0]])):
        yield first_title, above
    for top, end in zip(tops, starts[1:], strict=True):
        yield top.words, "\n".join(lines[top.end : end])


def _title(heading: str) -> str:
    words = re.sub(r"[*`]|\[\[|\]\]", "", printable(_COMMENT.sub("", heading)))
    return "" if is_blank(words) else clip(" ".join(words.split()), NAME_LIMIT)


def _numbered(title: str) -> Iterator[str]:
    yield title
    for number in itertools.count(2):
        yield f"{clip(title, NAME_LIMIT - 6)} ({number})"


def _link(found: re.Match[str], titles: set[str]) -> str:
    """Return one of Obsidian's links as the journal's, which names a page and nothing more."""
    embedded, note, heading, alias = found.groups("")
    if embedded and "." in note:
        return f"({note})"
    page = heading if not note or (heading and loose(heading) in titles) else note
    return f"{alias} ([[{page}]])" if alias and loose(alias) != loose(page) else f"[[{page}]]"


def _cut(text: str) -> list[str]:
    """Return the text in pieces that each fit a page. There is always one."""
    lines = [
        piece
        for line in text.strip().split("\n")
        for piece in (textwrap.wrap(line, LONGEST_TEXT) if len(line) > LONGEST_TEXT else [line])
    ]
    cuts = split((len(line) + 1 for line in lines), LONGEST_TEXT)
    return ["\n".join(lines[cut]).strip() for cut in cuts]
