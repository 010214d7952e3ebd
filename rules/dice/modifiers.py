"""Reading what follows dice or a group, such as ro1kh3, and refusing what is open to doubt."""

import re
from functools import lru_cache, reduce
from typing import TypeVar

from rules.dice import spellings
from rules.dice.faces import Faces, compared, in_common, overlap
from rules.dice.formula import Group
from rules.dice.fudge import Edge
from rules.dice.limits import MOST_SIDES, MOST_TOTAL, TOO_LARGE
from rules.dice.pool import Pool
from rules.dice.scoring import Keep, kept_ranks
from rules.dice.spellings import Modifier
from rules.refusal import Refusal
from rules.text import count, count_dice


def disputed(pool: Pool, modifier: Modifier) -> str:
    """Return the question to ask if dice bots disagree on what this modifier means."""
    word, comparison, n = modifier
    differ = f"Rollers disagree about {modifier}."
    if word == "cs" and pool.number == 1:
        return "In Roll20, cs only colours a critical. Leave it out, or set a target: d20 vs 15."
    if (word, comparison) == ("!", "="):
        return f"{differ} Write !{n} to explode on {n}, or <>{n} for a total that is not {n}."
    if comparison or n is None:
        return ""
    if word == "x" and (n != pool.sides or str(n).rstrip("0") == "1"):  # 1d10x10 is often treasure
        or_more = "" if n in (1, pool.sides) else f", !>={n} to explode on {n} or more"
        return f"{differ} Write !{n} to explode on {n}{or_more}, or *{n} to multiply."
    if word == "e" and 1 < n < pool.sides:
        return f"{differ} Write !{n} to explode on {n}, or !>={n} for {n} or more."
    if word == "r" and n != 1:
        return f"{differ} Write ro{n} to reroll a {n}, or ro<={n} for {n} or less."
    if word == "p":
        return f"Write dl{n} to drop the lowest {n}, or dh{n} to drop the highest."
    return ""


def check_counting(term: Pool | Group) -> None:
    if term.misses and not term.hits:
        raise Refusal("Failures are taken from successes, so say what succeeds: 6d10t8f1.")
    if term.misses and in_common(term.hits, term.misses):
        raise Refusal("A face cannot both succeed and fail. Try 6d10t8f1.")


def check_keeping(term: Pool | Group, *, grows: bool) -> None:
    for keep in term.keeps:
        if keep.number > term.number and not (keep.drops or grows):
            raise Refusal(f"You cannot keep {keep.number:,} of {_all_of(term)}.")
    in_turn = kept_ranks(term.keeps, term.number)
    if not in_turn:
        raise Refusal(f"That would keep none of {_all_of(term)}. To add dice, put + before them.")
    if len(term.keeps) > 1:
        _check_agreed(term.keeps, term.number, in_turn)


def _check_agreed(keeps: tuple[Keep, ...], dice: int, in_turn: range) -> None:
    """Refuse a run of keeps and drops that other dice bots would read in another way."""
    differ = f"Rollers disagree about which dice that keeps. Write {_as_drops(in_turn, dice)}"
    if len([keep for keep in keeps if not keep.drops]) > 1:
        raise Refusal(f"{differ}.")
    at_once = reduce(overlap, [kept_ranks([keep], dice) for keep in keeps])
    if at_once and at_once != in_turn:
        raise Refusal(f"{differ} or {_as_drops(at_once, dice)}.")


def _all_of(term: Pool | Group) -> str:
    return count_dice(term.number) if isinstance(term, Pool) else count(term.number, "roll")


def _as_drops(ranks: range, dice: int) -> str:
    ends = (("dl", ranks.start), ("dh", dice - ranks.stop))
    return "".join(f"{word}{number}" for word, number in ends if number) or f"kh{dice}"


Scored = TypeVar("Scored", Pool, Group)

_COUNTING = spellings.HITS + spellings.MISSES
_MODIFIER = re.compile(spellings.MODIFIER)
_PARTS = re.compile(rf"(!!?p?(?![hl])|!!?|[a-z]*)({spellings.COMPARISON}?)(-?[0-9]*)")


@lru_cache(maxsize=1024)
def split(text: str, highest_face: int) -> tuple[tuple[Modifier, ...], int]:
    """Return the modifiers and where they end. On a d6, x10 ends them, as it must multiply."""
    modifiers: list[Modifier] = []
    for found in _MODIFIER.finditer(text):
        word, comparison, digits = _PARTS.findall(found[0].replace(" ", ""))[0]
        modifier = Modifier(word, comparison, int(digits) if digits else None)
        if abs(modifier.number or 0) > MOST_TOTAL:
            raise Refusal(TOO_LARGE)
        if word == "x" and not comparison and (modifier.number or 0) > highest_face:
            return tuple(modifiers), found.start()
        modifiers.append(modifier)
    return tuple(modifiers), len(text)


@lru_cache(maxsize=1024)
def read_pool(number: int | None, sides: int, fudge: bool, modifiers: tuple[Modifier, ...]) -> Pool:
    """Build a pool from its modifiers. `number` is None if it is itself rolled, as in (1d4)d6."""
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has 1 to {MOST_SIDES:,} sides.")
    if number is not None and number < 1:
        raise Refusal("Roll at least one die.")
    pool = Pool(number or 0, sides, fudge)
    if not modifiers:
        return pool
    # What can be counted depends on the rest, so counting is read last.
    for each in sorted(modifiers, key=lambda each: each.word in _COUNTING):
        pool = _modified(pool, each)
    if (pool.reroll or pool.explode) and pool.weight(pool.explode) == pool.weight(pool.faces):
        verb = "explode" if pool.weight(pool.faces) else "be rerolled"
        raise Refusal(f"Every face would {verb}, without limit. Leave a face that stops it.")
    check_counting(pool)
    if number is not None and pool.keeps:
        check_keeping(pool, grows=bool(pool.explode) and not pool.compounds)
    return pool


def read_group(group: Group, modifiers: tuple[Modifier, ...]) -> Group:
    for modifier in modifiers:
        if modifier.word not in spellings.SORTS:
            group = _scored(group, modifier)
    check_counting(group)
    check_keeping(group, grows=False)
    return group


def with_edge(pool: Pool, edge: Edge) -> Pool:
    """A pool with advantage or disadvantage: Fudge's own rule, or the better of two dice."""
    if pool.keeps or pool.explode or pool.hits:
        raise Refusal(f"{edge.title()} does not mix with keeping, exploding or counting dice.")
    if pool.fudge:
        return pool._replace(edge=edge)
    keep = Keep(drops=False, highest=edge is Edge.ADVANTAGE, number=pool.number)
    if pool.number > 1:
        raise Refusal(
            f"{edge.title()} is for one die, or Fudge dice. Write "
            f"2d{pool.sides}{keep._replace(number=1)} for one die of two, or "
            f"{pool.number + 1}d{pool.sides}{keep} for an extra die."
        )
    return pool._replace(number=2, keeps=(keep,))


def _modified(pool: Pool, modifier: Modifier) -> Pool:
    word = modifier.word
    if word in spellings.SORTS:
        return pool._replace(sort=spellings.SORTS[word])
    if word in spellings.KEEPS:
        return _scored(pool, modifier)
    if pool.fudge:
        raise Refusal("Fudge dice can be kept or dropped, or take adv, dis or a target: 4dF vs 2.")
    if doubt := disputed(pool, modifier):
        raise Refusal(doubt)
    if word in spellings.EXPLOSIONS:
        _only_one(pool.explode, "explosion, such as ! or !>=5")
        faces = _faces(pool.faces, modifier)
        return pool._replace(explode=faces, compounds="!!" in word, penetrates="p" in word)
    if word in spellings.REROLLS:
        _only_one(pool.reroll, "reroll, such as ro1 or ro<=2")
        faces = _faces(pool.faces, modifier)
        return pool._replace(reroll=faces, until_clear=word in spellings.UNTIL_CLEAR)
    if word in spellings.LEAST + spellings.GREATEST:
        return _bounded(pool, modifier)
    return _scored(pool, modifier)


def _bounded(pool: Pool, modifier: Modifier) -> Pool:
    if modifier.word in spellings.LEAST:
        _only_one(pool.least is not None, "least face, such as min2")
        pool = pool._replace(least=modifier.number)
    else:
        _only_one(pool.greatest is not None, "greatest face, such as max5")
        pool = pool._replace(greatest=modifier.number)
    if pool.greatest is not None and (pool.least or 0) > pool.greatest:
        raise Refusal("The least face cannot be above the greatest.")
    return pool


def _scored(term: Scored, modifier: Modifier) -> Scored:
    word, comparison, number = modifier
    if word in spellings.KEEPS:
        keep = Keep(*spellings.KEEPS[word], 1 if number is None else number)
        return term._replace(keeps=(*term.keeps, keep))
    if word in spellings.HITS:
        _only_one(term.hits, "kind of success, such as t8")
        return term._replace(hits=_faces(term.values, modifier))
    if word not in spellings.MISSES:
        raise Refusal(f"A group can be kept, dropped or counted. Put {modifier} on its dice.")
    if word == "f" and not comparison and number != 1:
        raise Refusal(
            f"Rollers disagree about {modifier}. "
            f"Write f={number} to subtract each {number}, or f<={number} for {number} or less."
        )
    _only_one(term.misses, "kind of failure, such as f1 or f<=2")
    return term._replace(misses=_faces(term.values, modifier))


def _faces(among: range, modifier: Modifier) -> Faces:
    word, typed, number = modifier
    comparison = spellings.COMPARISONS.get(typed, typed) or spellings.IMPLIED.get(word, "=")
    usual = among[0] if word in spellings.REROLLS else among[-1]
    if faces := compared(among, comparison, usual if number is None else number):
        return faces
    raise Refusal(
        f"No face of those dice fits {modifier}. To compare the total, write vs {number}."
    )


def _only_one(already: object, what: str) -> None:
    if already:
        raise Refusal(f"Dice take one {what}.")
