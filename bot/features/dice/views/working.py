"""A roll's arithmetic, with each pool's dice in it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.cards import faces
from bot.cards.markup import bold, picture, strike
from bot.features.dice.views.reading import number, outcome
from rules.dice.expression import Roll
from rules.dice.faces import Faces
from rules.dice.rolling import Part, Result, RolledComputed, RolledGroup, Thrown
from rules.dice.scoring import successes

_NUMERALS = [str(face) for face in range(101)]  # several times quicker than str
_PICTURES, _DIMMED = (
    {n: [faces.die(face, n, dropped) for face in range(n + 1)] for n in faces.DRAWN_SIDES}
    for dropped in (False, True)
)
_OPEN, _CLOSE = picture("", "("), picture("", ")")  # numerals need brackets, and pictures do not


def thrown_dice(thrown: Thrown, most: int | None = None, all_dropped: bool = False) -> str:
    """Every die, or no more than `most` of them."""
    pool, shown = thrown.pool, thrown.faces
    if all_dropped:
        thrown = replace(thrown, total=0, dropped=range(len(shown)))
    pictures = _PICTURES.get(pool.sides) if len(shown) <= faces.MOST_DRAWN else None
    if pool.fudge:
        dropped = set(thrown.dropped)
        drawn = [faces.fudge_die(face, at in dropped) for at, face in enumerate(shown)]
    else:
        table = pictures or _NUMERALS
        drawn = [table[face] for face in shown] if pool.sides <= 100 else list(map(str, shown))
        if thrown.rerolled or thrown.dropped:
            _dim(thrown, drawn, as_pictures=bool(pictures))
        if pool.explode and not pool.compounds:
            _mark_explosions(thrown, drawn)
        if thrown.values is not shown:
            _show_values(thrown, drawn)
        if pool.hits:
            _mark_successes(thrown, drawn, as_pictures=bool(pictures))
    if pool.sort or pool.compounds:
        drawn = [drawn[place] for place in thrown.places]
    if most is not None and len(drawn) > most:
        drawn[most:] = [f"… {len(drawn) - most:,} more"]
    if pool.fudge:
        return " ".join(drawn)
    return f"{_OPEN}{' '.join(drawn)}{_CLOSE}" if pictures else f"({' '.join(drawn)})"


def _dim(thrown: Thrown, drawn: list[str], *, as_pictures: bool) -> None:
    places = [*thrown.rerolled, *thrown.dropped]
    if thrown.compounded:
        places += [added for die in thrown.dropped for added in thrown.compounded.get(die, ())]
    for place in places:
        face = thrown.faces[place]
        drawn[place] = _DIMMED[thrown.pool.sides][face] if as_pictures else strike(face)


def _mark_explosions(thrown: Thrown, drawn: list[str]) -> None:
    explode = thrown.pool.explode
    for place, face in enumerate(thrown.faces):
        if face in explode and place not in thrown.rerolled:
            drawn[place] += "!"


def _show_values(thrown: Thrown, drawn: list[str]) -> None:
    """Join each die to what was compounded into it, and say what it is worth if that differs."""
    shown, dropped = thrown.faces, set(thrown.dropped)
    if thrown.compounded:
        shown = list(shown)
        for die, added in thrown.compounded.items():
            shown[die] += sum(thrown.faces[place] for place in added)
            drawn[die] = "+".join([drawn[place] for place in (die, *added)])
    for place, value in enumerate(thrown.values):
        if value != shown[place] and place not in thrown.rerolled:
            drawn[place] += f"→{strike(value) if place in dropped else value}"


def _mark_successes(thrown: Thrown, drawn: list[str], *, as_pictures: bool) -> None:
    pool, out = thrown.pool, {*thrown.rerolled, *thrown.dropped}
    marked_pictures = as_pictures and pool.sides == 10 and thrown.values is thrown.faces
    d10s = _scored_d10s(pool.hits, pool.misses, pool.explode) if marked_pictures else None
    for place, value in enumerate(thrown.values):
        if place in out:
            continue
        if d10s:
            drawn[place] = d10s[value]
        elif worth := successes(value, pool.hits, pool.misses):
            drawn[place] = faces.scored(drawn[place], worth)


@lru_cache(maxsize=256)
def _scored_d10s(hits: Faces, misses: Faces, explode: Faces) -> dict[int, str]:
    drawn = {face: faces.scored_d10(face, successes(face, hits, misses)) for face in range(1, 11)}
    return {face: f"{die}!" if face in explode else die for face, die in drawn.items()}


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
    if roll and 1 < roll.times == len(results) and not (roll.target or roll.is_fudge):
        lines.append(f"Sum: {number(sum(result.total for result in results))}")
    return lines


def working(result: Part, most: int | None = None, dropped: bool = False) -> str:
    """All of its dice are dimmed if a group has `dropped` it."""
    drawn: tuple[str, ...] = ()
    for term in result.terms:
        if isinstance(term, Thrown):
            drawn += (thrown_dice(term, most, dropped),)
        else:
            drawn += (_with_parts(term, most, dropped),)
    shape = result.formula.shape
    return (_with_minus_signs(shape) if "-" in shape else shape) % drawn


def _with_minus_signs(text: str) -> str:
    if "[" not in text:
        return text.replace("-", "−")
    return _MINUS_OR_TAG.sub(lambda found: "−" if found[0] == "-" else found[0], text)


def _with_parts(term: RolledGroup | RolledComputed, most: int | None, dropped: bool) -> str:
    if isinstance(term, RolledGroup):
        return _group(term, most, dropped)
    rolled_first = ", ".join([working(part, most, dropped) for part in term.parts])
    dice = thrown_dice(term.thrown, most, dropped) if term.thrown.faces else "no dice"
    return f"{rolled_first} → {dice}"


def _group(rolled: RolledGroup, most: int | None, all_dropped: bool) -> str:
    group, shown = rolled.group, []
    for place, part in enumerate(rolled.parts):
        total, dropped = number(part.total), all_dropped or place in rolled.dropped
        if dropped:
            total = strike(total)
        elif group.hits:
            total = faces.scored(total, successes(part.total, group.hits, group.misses))
        shown.append(f"{working(part, most, dropped)} = {total}" if part.terms else total)
    return f"{{{', '.join(shown)}}}"
