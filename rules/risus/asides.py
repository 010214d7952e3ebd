"""Telling a pasted character's clichés from its heading and the remarks among them.

Discord turns a paste's line breaks into spaces, so punctuation is often all there is to go by.
"""

import re
from collections.abc import Iterable, Sequence

from rules.refusal import Refusal
from rules.risus.sheet import Cliche
from rules.text import quoted

RATED = re.compile(r"([(\[] ?\d\d?(?: ?(?:d6|dice|die|d))? ?[)\]])")
_ANY_RATING = re.compile(rf"{RATED.pattern}|[ :=(\[][-+]?[\d.]+(?:d\d*)? ?(?:[,;/|)\]]|\.? ?$)")
_FULL_STOP = r"""(?:\b[a-z]{3,}|\w{5,})[.!?]+["”)]? """  # not that of "Dr. Who"
_SENTENCES = re.compile(rf".*(?:{_FULL_STOP}|\n)", re.DOTALL)
_CLAUSES = re.compile(rf".*(?:{_FULL_STOP}|; |\w [-•] )")
_PHRASES = re.compile(r".*, (?=[A-Z])")
_IN_BRACKETS = re.compile(r" ?[(\[][^\W\d][^()\[\]]*[)\]]")
_DASH = re.compile(r" ?[-–—:]+ ?(?=\S)")
_PROSE = re.compile(r"""\W*(?:[^:]+: \D.*|\w+ \w+ .*[.!?]["”]?) ?| ?[(“"].*""")
_LEADING = r"[-•]? ?(?P<open>[(\[]?)(?P<dice>\d\d?)(?:d6|d)?[)\]]?[ :–—-]+(?=[^\W\d])"
_ENDS_RATED = re.compile(r"\d[\w ]{0,5}[)\]]\W*$|\d\W*$")
_ODD = re.compile(r": | [-–—] |^[A-Z]{3,} .*[a-z]|\b[a-z]{3,} [a-z]{3,} [A-Z]|^(?:\S+ ){6}")
_CAPITALISED = re.compile(r"(?<!\S)[A-Z][a-z]")
_DESCRIBING = re.compile(
    r"(?:The|An?|Old|Young|\S+-\S+|\w+'s|\w{3,}(?:ed|ing|er|al|ous|ic|ish|ful|less|ive|[ae]nt|y))\b"
)
_EDGES = " \n,;|:–—-"


def without_name(text: str, name: str) -> tuple[str, str]:
    """Split off a heading that ends in the character's name. Return it, and the rest."""
    after_a_break = r" ?[\n,.:|–—-][\s,.:|–—-]*(?=[^\d\s(\[])"
    rating_first = "" if _ENDS_RATED.search(text) else f"|{_LEADING}"
    before_a_cliche = rf'\s(?=(?-i:[A-Z•"“]){rating_first})'
    pattern = rf"[^\d(\[]*?\b{re.escape(name)}(?:{after_a_break}|{before_a_cliche})"
    heading = re.match(pattern, text, re.IGNORECASE) if name else None
    return (heading[0].strip(_EDGES), text[heading.end() :]) if heading else ("", text)


def prose_and_cliches(label: str, text: str) -> tuple[str, str]:
    """Split what follows a label where clichés begin. Refuse if there is no telling where."""
    rating = RATED.search(text) or _ANY_RATING.search(text)
    if rating is None:
        return text, ""
    prose = _SENTENCES.match(text, endpos=rating.start())
    if prose is None:
        raise Refusal(
            f"Where does the {label} end in {quoted(text[: rating.end()])}? Put “Clichés:” before"
            " the first cliché, and all of them together."
        )
    return prose[0].strip(), text[prose.end() :]


def ratings_last(text: str) -> str:
    """Rewrite "4 Smuggler, 3 Pilot" as "Smuggler (4), Pilot (3)". Other text is unchanged."""
    text = text.strip()
    if not re.match(_LEADING, text) or _ENDS_RATED.search(text):
        return text
    between = r"[,;/\n] ?" if re.search(rf"[,;/\n] ?{_LEADING}", text) else " "
    _, *parts = re.split(rf"(?:^|{between}){_LEADING}", text)
    return "\n".join(
        f"{name.strip(_EDGES + '.')} {f'[{dice}]' if bracket == '[' else f'({dice})'}"
        for bracket, dice, name in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    )


def set_aside(text: str) -> tuple[str, list[str]]:
    """Return the clichés alone, and whatever was written above or among them."""
    if not _ANY_RATING.search(text.replace("\n", ";")):
        return text, []
    kept: list[str] = []
    asides: list[str] = []
    for row in filter(str.strip, text.split("\n")):
        if _ANY_RATING.search(row):
            kept.append(_without_remarks(row, asides))
        elif not kept or _PROSE.fullmatch(row):
            asides.append(row)
        else:
            kept.append(row)  # a cliché that lacks its dice, which will be asked for
    return "\n".join(kept), [each.strip(_EDGES) for each in asides if each.strip(_EDGES + ".")]


def _without_remarks(row: str, asides: list[str]) -> str:
    """Return a row's clichés, and add its remarks to `asides`."""
    parts = RATED.split(row)  # the words and the ratings, by turns
    last = len(parts) - 1
    has_remarks = bool(last and _DASH.match(parts[last]) and not _ANY_RATING.search(parts[last]))
    for place in range(0, len(parts) if last else 0, 2):
        words = parts[place]
        if place and (bracketed := _IN_BRACKETS.match(words)):
            asides.append(bracketed[0])
            words = words[bracketed.end() :]
        if place == last:
            remark = words if _DASH.match(words) or _PROSE.fullmatch(words) else ""
        else:
            remark = _remark_before_a_name(words, after_a_rating=place > 0, expected=has_remarks)
        if remark and not _ANY_RATING.search(remark):
            asides.append(remark)
            words = f"; {words[len(remark) :]}"
        parts[place] = words
    return "".join(parts)


def _remark_before_a_name(words: str, *, after_a_rating: bool, expected: bool) -> str:
    """A dash after a rating may begin a remark, or only the next item of a list."""
    dash = _DASH.match(words) if after_a_rating else None
    if dash is None:
        return sentences[0] if (sentences := _SENTENCES.match(words)) else ""
    is_remark = expected or ":" in dash[0] or words[dash.end()].islower()
    if remark := _CLAUSES.match(words) or (is_remark and _PHRASES.match(words)):
        return remark[0]
    if is_remark and re.search(r"\b[a-z]+ [A-Z]", words):  # it runs into the next name
        raise Refusal(
            f"Where does the next cliché begin in {quoted(words.strip(_EDGES))}? Put a semicolon"
            " before it."
        )
    return ""


def doubtful(cliches: Iterable[Cliche], name: str) -> list[Cliche]:
    """Return the clichés whose names look as if a heading or a remark were still part of them."""
    return [c for c in cliches if _ODD.search(c.name) or (name and c.name.startswith(f"{name} "))]


def may_hold_a_name(cliches: Sequence[Cliche], heading: str) -> list[Cliche]:
    """Return the first cliché, if someone's name, or the rest of the heading's, may begin it.

    That is when it has capitals enough for one, and more of them than any other cliché has,
    unless it begins as a description does: "Faded Opera Diva".
    """
    first, *others = [len(_CAPITALISED.findall(each.name)) for each in cliches] or [0]
    enough = 2 if heading and " " not in heading else 3
    begins_so = first >= enough and all(w[0].isupper() for w in cliches[0].name.split()[:enough])
    stands_out = begins_so and first > max(others, default=0)
    return [cliches[0]] if stands_out and not _DESCRIBING.match(cliches[0].name) else []
