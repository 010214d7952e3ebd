"""A member's own formatting, for speech and journal pages.

Emphasis, spoilers, quotes, lists, plain links, emoji and mentions become markup. Headings, small
print and masked links stay text, and the die that marks a roll cannot be typed.
"""

import re
from collections.abc import Callable

from bot.cards.markup import VERBATIM, VERBATIM_END, channel, member, verbatim
from rules.prose import BRACKETS

DIE = "🎲"  # stands before the result of every roll in a text

_HELD = "\x00"  # stands for a piece that must not be read as emphasis
_LINE_MARK = "\x19"  # the same, for the mark of a quote or a list
_TYPED_DIE = re.compile(f"{DIE}|:game_die:")
_PIECE = re.compile(
    rf"{BRACKETS.pattern}"
    r"|\\(?P<escaped>[^\w\s]|_)"
    r"|<@!?(?P<member>[0-9]{1,20})>"
    r"|<#(?P<channel>[0-9]{1,20})>"
    r"|<a?:\w{2,32}:[0-9]{1,20}>|<@&[0-9]{1,20}>|<t:[0-9]{1,12}(?::[a-zA-Z])?>"
    r"|:[a-z0-9]+(?:_[a-z0-9]+)+:"
    r"|(?<!\]\()(?<!\]\(<)https?://[^\s<>\\|*`\[\]]*[^\s<>\\|*`\[\].,:;!?\"')_~]"
)
_QUOTE_OR_LIST = re.compile(r"^(?:> )?(?: *(?:[-*]|[0-9]{1,3}\.) )?(?<= )", re.MULTILINE)
_SPOILER = re.compile(r"(\|\|)(.+?)\|\|", re.DOTALL)
_EMPHASIS = re.compile(
    r"(\*\*\*|\*\*|__|~~|\*|(?<!\w)_)(?![\s*])"
    r"((?>\*\*[^*\n]+\*\*|[^\n])+?)(?<!\s)\1(?!\*)(?!(?<=[^_]_)\w)"
)


def without_dice(text: str) -> str:
    return _TYPED_DIE.sub("(die)", text)


def formatted(text: str, bracketed: Callable[[str], str]) -> list[str]:
    """Return the text's lines as markup. `bracketed` gives what stands for each `[[this]]`.

    A spoiler is closed at the end of every line, so that any one line can be shown alone.
    """
    pieces, line_marks = list[str](), list[str]()

    def hold_piece(found: re.Match[str]) -> str:
        pieces.append(_piece(found, bracketed))
        return _HELD

    def hold_line_mark(found: re.Match[str]) -> str:
        line_marks.append(verbatim(found[0]))
        return _LINE_MARK

    text = _QUOTE_OR_LIST.sub(hold_line_mark, _PIECE.sub(hold_piece, without_dice(text)))
    parts = _SPOILER.split(text)  # text, a mark and what it hides, in turn
    text = _emphasised(parts[0]) if len(parts) == 1 else _with_spoilers(parts)
    text = re.sub(_LINE_MARK, lambda _held: line_marks.pop(0), text)
    return re.sub(_HELD, lambda _held: pieces.pop(0), text).splitlines()


def _piece(found: re.Match[str], bracketed: Callable[[str], str]) -> str:
    if found[1] is not None:
        return bracketed(found[1])
    if found["member"]:
        return member(int(found["member"]))
    if found["channel"]:
        return channel(int(found["channel"]))
    return found["escaped"] or verbatim(found[0])


def _with_spoilers(parts: list[str]) -> str:
    hidden = ["\n".join(map(_hidden, text.split("\n"))) for text in parts[2::3]]
    shown = parts[::3]
    return _emphasised("".join(a + b for a, b in zip(shown, [*hidden, ""], strict=True)))


def _hidden(line: str) -> str:
    words, bars = line.removeprefix(_LINE_MARK), verbatim("||")
    return f"{line.removesuffix(words)}{bars}{words}{bars}" if words else line


def _emphasised(text: str) -> str:
    def marked(found: re.Match[str]) -> str:
        if found[2].count(f"{VERBATIM}||{VERBATIM_END}") % 2:  # it would break a spoiler open
            return found[0]
        return f"{verbatim(found[1])}{_emphasised(found[2])}{verbatim(found[1])}"

    return _EMPHASIS.sub(marked, text)
