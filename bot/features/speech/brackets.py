"""Reading a speech, and finding what it has in double brackets: [[2d6]], [[The Old Map]]."""

from rules.prose import BRACKETS, paragraphs
from rules.refusal import Refusal
from rules.text import clip, tidy

LONGEST_TEXT, MOST_ROLLS = 2000, 5

_MOST_BRACKETS = 15


def read_text(typed: str) -> str:
    return paragraphs(typed, "A speech", LONGEST_TEXT)


def bracketed(text: str) -> list[str]:
    _, opened, rest = BRACKETS.sub("", text).partition("[[")
    if opened:
        start = clip(rest.partition("\n")[0].strip(), 30)
        raise Refusal(f"“[[{start}” is never closed. A roll goes on one line, as in [[2d6]].")
    found = BRACKETS.findall(text)
    if len(found) > _MOST_BRACKETS:
        raise Refusal(f"A speech can hold {MOST_ROLLS} rolls at most, and ten links to pages.")
    return [tidy(typed, "A roll between [[ and ]]") for typed in found]
