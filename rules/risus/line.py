"""Reading a line of clichés, or a whole character pasted from a post with its Markdown.

A cliché ends at its rating, so a comma before that is part of its name. A number in a name that
might have been meant as a rating is asked about, unless the name is in quotes.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.refusal import Refusal
from rules.risus import asides
from rules.risus.sheet import MOST_CLICHES, MOST_DICE, Cliche
from rules.text import clip, fold, quoted, tidy

_EXAMPLE = "Fence (3), Cook (1)"
_PLAIN_MARKS = str.maketrans("（）［］，；：", "()[],;:")
_NUMBER = r"[-+]?\d{1,9}(?:\.\d+)?"
_UNIT = r"(?:[ ]?(?:d6|dice|die|d))?"
_RATING = re.compile(
    rf"""
      [(\[]\ ?(?P<bracketed>{_NUMBER}){_UNIT}\ ?[)\]] (?!\ ?[(\[]\d)
    | [:=]\ ?(?P<listed>\d\d?) (?=\ [^:=,()\[\]]+[:=]\ ?\d)  # pasted lines, their breaks lost
    | [ :=](?P<bare>{_NUMBER}){_UNIT} (?=\ ?(?:,(?!\d{{3}})|[/|](?!\d)|\.?$))
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LEAD_IN = re.compile(r"^[\s,./|•·*–—-]*(?:clich[eé]s?:|(?-i:and )|& |\d\d?[.)] )?", re.IGNORECASE)
_QUOTED = re.compile(r'["“„][^"“”„]*["“”]')
_YEAR = r"(?:1[1-9]|20)\d\d\b"
_BEFORE_A_BREAK = re.compile(rf"(?<!\d)(?!{_YEAR})\d+[^\w,]{{0,2}}(?:,(?!\d{{3}})|[/|](?!\d))")
_AMID_WORDS = re.compile(rf"([^\s:=]+)[ :=]+(\d\d?){_UNIT}\.?(?= )", re.IGNORECASE)
# No cliché ends in one of these words, so a number after one is part of a name.
_COUNTING = re.compile(
    r"a|an|and|at|by|for|from|in|of|on|or|the|to|with"
    r"|class|district|formula|grade|level|lvl|no\.|number|rank|sector|tier|top|type",
    re.IGNORECASE,
)
_FUNKY = re.compile(r"[(\[ :]\d\d? ?d(?!6\b)\d+ ?(?:[)\],]|$)", re.IGNORECASE)
_USUAL_DICE = 9  # only a grunt squad has more


def read_cliches(line: str, budget: int | None = None) -> tuple[Cliche, ...]:
    """Parse clichés. An ambiguous line is refused, unless its dice add up to `budget` exactly."""
    rows = [" ".join(row.split()) for row in re.split(r"[;\r\n]", line.translate(_PLAIN_MARKS))]
    if funky := next(filter(None, (_FUNKY.search(_masked(row)) for row in rows)), None):
        raise Refusal(
            f"Funky Dice such as {funky[0].strip('([ :)],')} are not supported. Rate each cliché in"
            f" d6s, like this: {_EXAMPLE}."
        )
    written = [each for row in rows for each in _split(row)]
    if not written:
        raise Refusal(f"Give at least one cliché with its dice, like this: {_EXAMPLE}.")
    if len(written) > MOST_CLICHES:
        raise Refusal(f"A character can have {MOST_CLICHES} clichés at most.")
    cliches = tuple(_cliche(name, rating) for name, rating in written)
    if sum(cliche.cost for cliche in cliches) != budget:
        separated = len(written) > 1 and (len(rows) > 1 or "," in rows[0])
        for name, rating in written:
            _require_one(name, rating, _USUAL_DICE if separated else MOST_DICE)
    seen = [fold(cliche.name) for cliche in cliches]
    for cliche in cliches:
        if seen.count(fold(cliche.name)) > 1:
            raise Refusal(f"{cliche.name} is there twice. Give each cliché once.")
    return cliches


def might_be_several(cliches: Iterable[Cliche]) -> list[Cliche]:
    """Return the clichés with a comma in their name: each may be two, with a rating left out."""
    return [cliche for cliche in cliches if ", " in cliche.name]


def written_apart(cliches: Iterable[Cliche]) -> str:
    """Write clichés as a line, split at each comma: "A, B (3)" becomes "A (3), B (3)"."""
    return ", ".join(
        f"{part} [{cliche.full}]" if cliche.double_pump else f"{part} ({cliche.full})"
        for cliche in cliches
        for part in cliche.name.split(", ")
    )


def _split(row: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each name in a row, with its rating."""
    ratings, start = list(_RATING.finditer(_masked(row))), 0
    large = [r for r in ratings[:-1] if r[0][0] == " " and float(r["bare"]) > _USUAL_DICE]
    writes_bare = any(rating["bare"] for rating in ratings if rating not in large)
    for rating in ratings:
        if rating in large and not (writes_bare and float(rating["bare"]) <= MOST_DICE):
            continue  # as in "Survivor of Apollo 13, Retired (3)"
        yield _LEAD_IN.sub("", row[start : rating.start()]).strip(" ,:=–—-"), rating
        start = rating.end()
    if rest := row[start:].strip(" ,."):
        raise Refusal(f"Give {quoted(rest)} its dice, like this: {_EXAMPLE}.")


def _masked(text: str) -> str:
    """The text with whatever is in quotes blanked out."""
    return _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)


def _require_one(name: str, rating: re.Match[str], largest: int) -> None:
    """Refuse a name in which a number could be the dice of a cliché before it."""
    open_text = _masked(name)
    if _BEFORE_A_BREAK.search(open_text) or any(
        int(number) <= largest and not _COUNTING.fullmatch(word)
        for word, number in _AMID_WORDS.findall(open_text)
    ):
        name, dice = clip(name, 60), _number(rating)
        raise Refusal(
            f"“{name}” could be one cliché or several, as it has a number in it. For several, put"
            f" each one's dice in brackets, like this: {_EXAMPLE}. For one, put its name in"
            f' quotes: "{name}" ({dice}).'
        )


def _number(rating: re.Match[str]) -> str:
    return rating["bracketed"] or rating["listed"] or rating["bare"]


def _cliche(name: str, rating: re.Match[str]) -> Cliche:
    number = _number(rating)
    name = name[1:-1] if _QUOTED.fullmatch(name) else name
    if not fold(name):
        raise Refusal(f"Put a cliché's name before its {number} dice, like this: {_EXAMPLE}.")
    if not number.isdecimal() or not 1 <= int(number) <= MOST_DICE:
        raise Refusal(f"Give {quoted(name)} a whole number of dice from 1 to {MOST_DICE}.")
    dice, square = int(number), rating[0].startswith("[")
    return Cliche(name=tidy(name, "A cliché"), full=dice, dice=dice, double_pump=square)


_EMPHASIS = re.compile(r"\*\*+|__+|~~|\|\||`+|(?<![\w*])[*_](?=\S)|(?<=\S)[*_](?![\w*])")
_LINK = re.compile(r"\[([^\[\]]+)\]\(<?https?://[^\s()]+\)")
_SERVER_EMOJI = re.compile(r"<a?:\w+:\d+>")
_DOTS = re.compile(r"([●•⬤]{2,30}|[●⬤])[○◦]*(?=[ ]*(?:[,;|\n]|$))")
_QUOTE_MARKS = re.compile(r"^[ ]*(?:>+|#{1,3})[ ]", re.MULTILINE)
_LABEL = re.compile(
    r"""
    (?: (?<![^\s,;.|)\]]) (?=(?:\w+|tools[ ]of[ ]the[ ]trade)[ ]?[:：])
      | (?:^|(?<=[,;.|)\]\n]))[ ]? )  # a dash needs a break
    ( name|description|clan|clich[eé]s?|hooks?|tale
    | (?:tools[ ]of[ ]the[ ]trade|tools|equipment|gear|notes?|background|appearance|quote|player)
      (?![ ]?[-:=][ ]?\d+[ ]?(?:[,;\n]|$))  # as in "Master of Tools: 3"
    ) (?:[ ]?[:：]|[ ][-–—=][ ])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LUCKY_SHOTS = re.compile(
    r"""
    (?:^|(?<=[,;.|)\]\n]))[ ]?(?:(?:[-–—•/&+]|and|plus)[ ]?)?
    (?: (?P<count>\d{1,3})x?[ ]lucky[ ]shots?(?=[ ]?(?:[,;.|\n]|$|\w+:))
      | lucky[ ]shots?[ ]?[-:=]?[ ]?
        (?: (?P<boxes>(?:(?:\[[ x]?\]|[☐☑☒□■○●])[ ]?){1,30}) | [(\[x×]?(?P<number>\d{1,3})[)\]]? ) )
    """,
    re.IGNORECASE | re.VERBOSE,
)

_NO_CLICHE = re.compile(
    r"(?:^|[,;|)\]\n])[ ]?(?:[-•][ ])?(questing dice|blood dice|sidekick(?=[ ]?:))[ ]?[:(\[\d]",
    re.IGNORECASE,
)
_INSTEAD = {
    "questing dice": "Questing Dice are not supported. Lucky Shots are, as in Lucky Shots (3).",
    "blood dice": "Blood Dice are no cliché. Leave them out and give a clan, and they are rolled.",
    "sidekick": "Sidekicks are not supported. Leave it out, or make it a character of its own.",
}


class Pasted(NamedTuple):
    cliches: str
    lucky_shots: int = 0
    hook: str = ""
    tale: str = ""
    clan: str = ""
    description: str = ""
    heading: str = ""  # the character's name, where it ran into the first cliché
    asides: tuple[str, ...] = ()  # whatever else is no part of a cliché


_PARTS = ("name", "description", "clan", "cliche", "hook", "tale")


def read_pasted(text: str, name: str = "") -> Pasted:
    """Split pasted text into the parts of the character called `name`.

    Text with no label is taken as its clichés, apart from any heading and remarks.
    """
    text = _SERVER_EMOJI.sub("", _LINK.sub(r"\1", text))
    text = re.sub(r"[^\S\n]+", " ", _QUOTE_MARKS.sub("", _EMPHASIS.sub("", text)))
    shots = 0
    if lucky := _LUCKY_SHOTS.search(text):
        number = lucky["number"] or lucky["count"]
        shots = int(number) if number else len(re.findall(r"[^] xX]", lucky["boxes"]))
        text = f"{text[: lucky.start()]} {text[lucky.end() :]}"
    text = _DOTS.sub(lambda dots: f"({len(dots[1])})", text)
    parts, remarks = _labelled(text, name)
    if other := _NO_CLICHE.search(parts["cliche"]):
        raise Refusal(_INSTEAD[other[1].lower()])
    heading, cliches = asides.without_name(parts["cliche"].strip(), name)
    cliches, among = asides.set_aside(asides.ratings_last(cliches))
    return Pasted(
        cliches=cliches,
        heading=heading,
        asides=(*among, *remarks),
        lucky_shots=shots,
        hook=parts.get("hook", ""),
        tale=parts.get("tale", ""),
        clan=parts.get("clan", "").rstrip("."),
        description=parts.get("description", ""),
    )


def _labelled(text: str, name: str) -> tuple[dict[str, str], list[str]]:
    """Return the words for each of `_PARTS` that is there, and those under any other label."""
    opening, *labelled = _LABEL.split(text)
    parts: dict[str, str] = {}
    remarks, strays = [], []
    for label, written in zip(labelled[::2], labelled[1::2], strict=True):
        part, words = label.lower().replace("é", "e").removesuffix("s"), written.strip(" \n,;|")
        if part in parts:
            raise Refusal(f"“{label}” is there twice. Give it once.")
        if part in _PARTS:
            parts[part] = words
            continue
        if re.search(rf"[A-Z][^,]*{asides.RATED.pattern}", words):  # and not "daggers (2)"
            words, stray = asides.prose_and_cliches(label, words)
            strays.append(stray)
        remarks.append(f"{label}: {words}")
    has_ratings = re.search(r"[(\[]\d", opening)
    # Before a label for the clichés there is only a heading, such as the character's name.
    found = [opening if has_ratings or "cliche" not in parts else "", parts.get("cliche", "")]
    if not re.search(r"\d", "".join(found + strays)):  # they follow another part, with no label
        for part in reversed([each for each in parts if re.search(r"\d", parts[each])]):
            heading, rest = asides.without_name(parts[part], name if part == "name" else "")
            parts[part], stray = (
                (heading, rest) if heading else asides.prose_and_cliches(part, rest)
            )
            if stray:
                found = [stray]
                break
    return parts | {"cliche": "\n".join(filter(None, found + strays))}, remarks
