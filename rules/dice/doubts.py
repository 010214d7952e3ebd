"""Modifiers that contradict each other, or on whose meaning other dice bots disagree."""

from functools import reduce

from rules.dice.faces import in_common, overlap
from rules.dice.formula import Group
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
