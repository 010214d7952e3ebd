"""Autocomplete for Effects, so that nobody has to know the Spheres by heart."""

import re
from functools import lru_cache

from bot.engine.autocomplete import Suggester
from rules.sparks.spheres import MOST_RANK, Sphere

_LAST_SPHERE = re.compile(r"(.*[\d+;,&]\s*)?([^\W\d]*\s*)", re.DOTALL)
_RANKS = (3, 2, 1, *range(4, MOST_RANK + 1))  # those within a new Spark's reach come first
_LONGEST = 75  # Discord would clip a longer suggestion, and so change its meaning


@lru_cache(maxsize=256)
def endings(typed: str) -> list[str]:
    """What has been typed so far, with each way of finishing its last Sphere or adding one."""
    if len(typed) > _LONGEST or not (parts := _LAST_SPHERE.fullmatch(typed)):
        return []
    start, begun = parts[1] or "", parts[2].strip().title()
    whole = [typed.strip()] if not begun and start.strip()[-1:].isdigit() else []
    start = f"{whole[0]} + " if whole else start
    effect = start.rpartition(";")[2].title()
    spheres = [each for each in Sphere if each.startswith(begun) and each not in effect]
    return whole + [f"{start}{sphere} {rank}" for rank in _RANKS for sphere in spheres]


def suggester(option: str) -> Suggester:
    return Suggester(lambda _context, options: endings(options.get(option) or ""))
