"""Reading a line of dots, whether it is typed or pasted from a character sheet."""

import re
from collections.abc import Sequence

from rules import names
from rules.refusal import Refusal
from rules.sparks.creation import BUNDLES, EXAMPLE, backgrounds_in, ratings_of
from rules.sparks.sheet import Sheet
from rules.sparks.traits import (
    DARING_DO,
    MACHINE_POOL,
    NOT_BACKGROUNDS,
    WILLPOWER,
    known_trait,
    read_trait,
)
from rules.sparks.typed import from_pasted_sheet, read_ratings
from rules.text import NAME_LIMIT, fold, tidy

LINE_LIMIT = 2000

_HEADINGS = re.compile(
    r"(?:(?:attributes|physical|social|mental|abilities|talents|skills|knowledges?|advantages"
    r"|backgrounds)[:\s]+)+",
    re.IGNORECASE,
)
_OWN_BACKGROUND = re.compile(r"background[:\s]+(.+)", re.IGNORECASE)


def read_dots(sheet: Sheet, line: str) -> dict[str, int]:
    """The ratings that a line asks for: `wits 3` sets one, and `wits +1` changes it."""
    now = ratings_of(sheet)
    wanted: dict[str, int] = {}
    under_backgrounds = False
    for name, number, relative in read_ratings(from_pasted_sheet(line), EXAMPLE):
        own = list(dict.fromkeys([*sheet.own_traits, *backgrounds_in(wanted)]))
        headings = None if names.whole_matches(name, own) else _HEADINGS.match(name)
        if headings:
            under_backgrounds = "backgrounds" in headings[0].lower()
        trait = _trait(name[headings.end() :] if headings else name, own, under_backgrounds)
        if trait in wanted:
            raise Refusal(f"{trait} is in that line twice. Give it once.")
        if trait == WILLPOWER:
            if relative or number != sheet.willpower_rating:
                raise Refusal("Willpower starts at 5, and Spark Points cannot buy more.")
        elif trait in (MACHINE_POOL, DARING_DO) and not relative:
            size = BUNDLES[trait][0]
            raise Refusal(f"{trait} comes from your dots. To add to it, write {trait} +{size}.")
        else:
            wanted[trait] = now.get(trait, 0) + number if relative else number
    return wanted


def _trait(typed: str, backgrounds: Sequence[str], may_be_invented: bool) -> str:
    if own := _OWN_BACKGROUND.fullmatch(typed):
        return _background(own[1], backgrounds)
    try:
        return read_trait(typed, backgrounds)
    except Refusal as unknown:
        if may_be_invented:
            return _background(typed, backgrounds)
        raise Refusal(f"{unknown} To invent a Background, write: background Airship 2") from None


def _background(typed: str, backgrounds: Sequence[str]) -> str:
    name = tidy(typed, "A Background", NAME_LIMIT)
    known = known_trait(name) or next((b for b in backgrounds if fold(b) == fold(name)), name)
    if known in NOT_BACKGROUNDS:
        raise Refusal(f"{name} cannot be a Background, as it means {known}.")
    return known
