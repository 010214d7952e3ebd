"""Reading a pool as it is typed: `Wits + Science + 2`, or a number of dice."""

import re

from rules.refusal import Refusal
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ATTRIBUTES, DARING_DO, MACHINE_POOL, known_trait, read_trait
from rules.text import fold, quoted

Part = tuple[str, int]  # a source, and the dice or steps of difficulty that it adds

_TERM = re.compile(r"(-?) ?(?:(\d{1,4})(?: ?d10| dice| die)?(?![\w.])|([^\W\d_]+))")
_JOINERS = re.compile(r"[+,&/\"]|\band\b|\bplus\b")
_LABEL = re.compile(r"#(?!\d)")
_DIFFICULTY = re.compile(r"(?:\b(?:vs\.?|diff|difficulty)|>=)\s*(\d{1,3})\s*$", re.IGNORECASE)


def split(typed: str) -> tuple[str, int | None, str]:
    """Split `Wits + Science vs 7 # bomb` into its pool, any difficulty, and any label."""
    pool, *label = _LABEL.split(typed, maxsplit=1)
    found = _DIFFICULTY.search(pool)
    pool = pool[: found.start()] if found else pool
    return pool.strip(), int(found[1]) if found else None, "".join(label).strip()


def is_bare(pool: str) -> bool:
    """Whether a pool is only a number of dice, so that it needs no sheet."""
    return not any(name for _, _, name in _TERM.findall(fold(pool)))


def meant(sheet: Sheet, typed: str) -> str | None:
    """Return a pool in standard spelling, or None if the text is no pool.

    Text that only starts like a pool comes back unchanged, so that rolling it reads the rest
    or explains the slip.
    """
    try:
        parts = read_pool(sheet, typed)
    except Refusal:
        first, plus, _ = typed.partition("+")
        pool = split(typed)[0]
        is_followed = pool != typed.strip() and not is_bare(pool) and meant(sheet, pool)
        return typed if is_followed or (plus and known_trait(first)) else None
    traits = sorted((name for name, _ in parts if name), key=lambda t: (t not in ATTRIBUTES, t))
    dice = sum(number for name, number in parts if not name)
    if not traits:
        return str(dice)
    pool = " + ".join(traits)
    return f"{pool} {'+' if dice > 0 else '-'} {abs(dice)}" if dice else pool


def read_pool(sheet: Sheet | None, typed: str) -> list[Part]:
    text = fold(typed)
    own = sorted(sheet.own_traits, key=len, reverse=True) if sheet else []
    parts: list[Part] = []
    for name in own:  # an invented one may be several words
        if sheet and not name.isalpha() and fold(name) in text:
            text = text.replace(fold(name), "", 1)
            parts.append((name, sheet.rating(name)))
    text = " ".join(_JOINERS.sub(" + ", text).split())
    terms = _TERM.findall(text)
    if _TERM.sub("", text).strip("+ ") or not (terms or parts) or _has_rating(text):
        raise Refusal(
            f"{quoted(typed)} is not a pool. Write traits, such as Wits + Science, or a"
            " number of dice. Wits + Science + 2 adds two dice."
        )
    for minus, number, name in terms:
        if number:
            parts.append(("", -int(number) if minus else int(number)))
            continue
        trait = read_trait(name, own)
        if not sheet or minus or trait in (MACHINE_POOL, DARING_DO) or trait in dict(parts):
            raise Refusal(f"{trait} cannot be rolled like that. Try a pool such as Wits + Science.")
        parts.append((trait, sheet.rating(trait)))
    return parts


def _has_rating(text: str) -> bool:
    """Whether a number has no sign before it, as in `wits 3`: a rating, or three more dice?"""
    return bool(re.search(r"\w \d", text))
