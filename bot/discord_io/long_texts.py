"""Cutting Markdown into pieces, as a client drops all that follows a text's 200th element."""

import re
from collections.abc import Iterator

_MOST_ELEMENTS = 180  # the limit is not documented, so this leaves a margin
_SUBTEXT = "-# "
_TOKEN = re.compile(
    r"\\."
    r"|(?P<whole><[^<>\n]+>|\[[^\]\n]*\]\([^)\n]*\)|`[^`]+`|^-# )"
    r"|(?P<paired>\*\*|__|~~|\|\||\*|_)"
    r"|(?P<gap>[ \n])",
    re.MULTILINE,
)
_MARK = re.compile(r"\*\*?|__?|~~|\|\||[<\[`]|-# ")  # every element starts with one


def pieces(text: str) -> list[str]:
    """Return Markdown in pieces that a client shows whole.

    It is cut between lines, or between the words of a line that is too much by itself, and never
    inside an element.
    """
    if len(text) < 2 * _MOST_ELEMENTS or len(_MARK.findall(text)) <= _MOST_ELEMENTS:
        return [text]
    line_end = word_end = 0
    for at, elements in _gaps(text):
        if elements > _MOST_ELEMENTS and (cut := line_end or word_end):
            first, rest = text[:cut], text[cut + 1 :]
            if not line_end and first.startswith(_SUBTEXT):
                rest = _SUBTEXT + rest
            return [piece for piece in (first, *pieces(rest)) if piece.strip()]
        if text.startswith("\n", at):
            line_end = at
        word_end = at
    return [text]


def _gaps(text: str) -> Iterator[tuple[int, int]]:
    """Yield each place that is outside every element, with how many elements come before it."""
    elements, opened = 0, set[str]()
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "whole":
            elements += 1
        elif token.lastgroup == "paired":
            opened ^= {token[0]}
            elements += token[0] in opened
        elif token.lastgroup == "gap" and not opened:
            yield token.start(), elements
    yield len(text), elements
