"""A roll's arithmetic, with the faces in it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from bot.cards import faces
from bot.cards.markup import bold, picture, strike
from bot.features.dice.views.outcomes import number, outcome
from rules.dice.expression import Roll
from rules.dice.formula import Formula
from rules.dice.rolling import Part, Result, RolledGroup, RolledTerm
from rules.dice.scoring import successes
from rules.dice.throwing import Thrown

_NUMERALS = [str(face) for face in range(101)]  # several times quicker than str
_OPEN, _CLOSE = picture("", "("), picture("", ")")  # numerals need brackets, and pictures do not
_MINUS_OR_TAG = re.compile(r"-|\[[^]]*\]")


@lru_cache(maxsize=2048)
def heading(roll: Roll) -> str:
    """What was rolled, in the spelling that we teach."""
    text = _with_minus_signs(f"{roll.times}x {roll}" if roll.times > 1 else str(roll))
    return f"{roll.label}: {text}" if roll.label else text


def roll_lines(results: Sequence[Result], most: int | None = None) -> list[str]:
    """Each roll, and a line for each result with every face, or `most` faces of each pool."""
    lines, roll = [], None
    for result in results:
        if result.roll is not roll:
            roll = result.roll
            lines.append(heading(roll))
        lines.append(f"{'…' if most == 0 else working(result, most)} = {bold(outcome(result))}")
    if roll and 1 < roll.times == len(results) and not roll.target:
        lines.append(f"Sum: {number(sum(result.total for result in results))}")
    return lines


def working(result: Result, most: int | None = None) -> str:
    return _filled(result.roll.formula, result.terms, most)


def _filled(formula: Formula, terms: Sequence[RolledTerm], most: int | None) -> str:
    shape = _with_minus_signs(formula.shape) if "-" in formula.shape else formula.shape
    return shape % tuple([_term(term, most) for term in terms])


def _with_minus_signs(text: str) -> str:
    if "[" not in text:
        return text.replace("-", "−")
    return _MINUS_OR_TAG.sub(lambda found: "−" if found[0] == "-" else found[0], text)


def _term(term: RolledTerm, most: int | None) -> str:
    if isinstance(term, Thrown):
        return _pool(term, most)
    if isinstance(term, RolledGroup):
        return _group(term, most)
    rolled_first = ", ".join(_filled(part.formula, part.terms, most) for part in term.parts)
    return f"{rolled_first} → {_pool(term.thrown, most) if term.thrown.faces else 'no dice'}"


def _group(rolled: RolledGroup, most: int | None) -> str:
    group, shown = rolled.group, []
    for place, part in enumerate(rolled.parts):
        total = number(part.total)
        if place in rolled.dropped:
            part, total = replace(part, terms=list(map(_all_dropped, part.terms))), strike(total)
        elif group.hits:
            total = faces.scored(total, successes(part.total, group.hits, group.misses))
        shown.append(_part(part, total, most))
    return f"{{{', '.join(shown)}}}"


def _all_dropped(term: RolledTerm) -> RolledTerm:
    return replace(term, dropped=range(len(term.faces))) if isinstance(term, Thrown) else term


def _part(part: Part, total: str, most: int | None) -> str:
    if not part.terms:
        return total
    return f"{_filled(part.formula, part.terms, most)} = {total}"


def _pool(thrown: Thrown, most: int | None) -> str:
    pool, shown = thrown.pool, thrown.faces
    as_pictures = len(shown) <= faces.MOST_DRAWN and pool.sides in faces.DRAWN_SIDES
    if pool.fudge:
        drawn = [faces.fudge_die(shown[at], at in thrown.dropped) for at in thrown.places]
    elif pool.compounds or pool.sort or pool.hits or thrown.values is not shown:
        drawn = [_die(thrown, place, as_pictures=as_pictures) for place in thrown.places]
    else:
        drawn = _plain_dice(thrown, as_pictures=as_pictures)
    if most is not None and len(drawn) > most:
        drawn[most:] = [f"… {len(drawn) - most:,} more"]
    if pool.fudge:
        return " ".join(drawn)
    return f"{_OPEN}{' '.join(drawn)}{_CLOSE}" if as_pictures else f"({' '.join(drawn)})"


@cache
def _pictures(sides: int, dropped: bool) -> list[str]:
    return [faces.die(face, sides, dropped) for face in range(sides + 1)]


def _plain_dice(thrown: Thrown, *, as_pictures: bool) -> list[str]:
    """What `_die` gives for dice that are worth what they show, at a fraction of its cost."""
    pool, shown = thrown.pool, thrown.faces
    table = _pictures(pool.sides, False) if as_pictures else _NUMERALS
    drawn = [table[face] for face in shown] if pool.sides <= 100 else list(map(str, shown))
    if thrown.rerolled or thrown.dropped:
        for place in (*thrown.rerolled, *thrown.dropped):
            face = shown[place]
            drawn[place] = _pictures(pool.sides, True)[face] if as_pictures else strike(face)
    if explode := pool.explode:
        for place, face in enumerate(shown):
            if face in explode and place not in thrown.rerolled:
                drawn[place] += "!"
    return drawn


def _die(thrown: Thrown, place: int, *, as_pictures: bool) -> str:
    """One die: its throws, what it is worth if that differs, and whether it counts."""
    pool, face, value = thrown.pool, thrown.faces[place], thrown.values[place]

    def draw(face: int, dropped: bool) -> str:
        return faces.dice([face], pool.sides if as_pictures else 0, [0] if dropped else [])

    if place in thrown.rerolled:
        return draw(face, dropped=True)
    dropped = place in thrown.dropped
    added = [thrown.faces[more] for more in (thrown.compounded or {}).get(place, ())]
    bang = "!" if face in pool.explode and not added else ""
    worth = successes(value, pool.hits, pool.misses) if pool.hits and not dropped else 0
    if as_pictures and pool.sides == 10 and pool.hits and not dropped and value == face:
        return faces.scored_d10(face, worth) + bang
    text = "+".join(draw(each, dropped) for each in (face, *added)) + bang
    if value != face + sum(added):
        text += f"→{strike(value) if dropped else value}"
    return faces.scored(text, worth)
