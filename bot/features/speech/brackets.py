"""Finding the rolls in a text: [[2d6]]."""

import re

from rules.refusal import Refusal
from rules.text import clip, fold, printable, tidy

LONGEST_TEXT, MOST_ROLLS = 2000, 5

# A roll can end in a tag of its own, as in [[1d6[fire]]].
ROLL = re.compile(r"\[\[((?:(?!\[\[).)*?)\]\](?!\])")


def read_text(typed: str) -> str:
    """The words, with no more than one blank line between paragraphs."""
    lines = [line.strip() for line in printable(typed).split("\n")]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if len(text) > LONGEST_TEXT:
        raise Refusal(
            f"A speech can have {LONGEST_TEXT:,} characters at most; that one has {len(text):,}."
        )
    return text if fold(text) else ""


def rolls_in(text: str) -> list[str]:
    _, opened, rest = ROLL.sub("", text).partition("[[")
    if opened:
        start = clip(rest.partition("\n")[0].strip(), 30)
        raise Refusal(f"“[[{start}” is never closed. A roll goes on one line, as in [[2d6]].")
    found = ROLL.findall(text)
    if len(found) > MOST_ROLLS:
        raise Refusal(f"A speech can hold {MOST_ROLLS} rolls at most; that one has {len(found)}.")
    return [tidy(typed, "A roll between [[ and ]]") for typed in found]
