"""Text of several paragraphs, in which [[double brackets]] hold a roll or a page's title."""

import re

from rules.refusal import Refusal
from rules.text import fold, printable

# A roll can end in a tag of its own, as in [[1d6[fire]]].
BRACKETS = re.compile(r"\[\[((?:(?!\[\[).)*?)\]\](?!\])")

_NESTED_ITEM = re.compile(r" {1,8}(?:[-*]|[0-9]+\.) ")


def paragraphs(typed: str, what: str, limit: int) -> str:
    """Return the words with at most one blank line in a row. `what` names them in a refusal."""
    lines = printable(typed).split("\n")
    lines = [line.rstrip() if _NESTED_ITEM.match(line) else line.strip() for line in lines]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if len(text) > limit:
        raise Refusal(f"{what} can have {limit:,} characters at most; that one has {len(text):,}.")
    return text if fold(text) else ""
