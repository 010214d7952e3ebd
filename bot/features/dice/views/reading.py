"""Small print on how a roll was read, wherever there is room for doubt."""

from collections.abc import Iterator
from functools import lru_cache

from bot.cards.markup import small
from bot.features.dice.views.outcomes import which
from rules.dice.expression import Roll, Target
from rules.dice.formula import DIVIDE, ROUNDINGS, Computed, Term
from rules.dice.fudge import Edge
from rules.dice.pool import Pool
from rules.text import clip, upper_first

_EDGES = {
    Edge.ADVANTAGE: "advantage ignores one minus",
    Edge.DISADVANTAGE: "disadvantage ignores one plus",
}
_LIMIT = 400


@lru_cache(maxsize=2048)
def reading(rolls: tuple[Roll, ...]) -> tuple[str, ...]:
    formulas = [formula for roll in rolls for formula in roll.formula.formulas()]
    terms = [term for formula in formulas for term in formula.terms]
    lone = terms[0] if len(rolls) == 1 == len(rolls[0].formula.terms) else None
    told = [
        upper_first(steps) if term is lone else f"{term}: {steps}"
        for term in terms
        if (steps := "; ".join(_steps(term)))
    ]
    notes = [note for roll in rolls for note in _notes(roll)]
    if any(DIVIDE in formula.steps for formula in formulas):
        notes.append("Division rounds down")
    if any(ROUNDINGS["round"] in formula.steps for formula in formulas):
        notes.append("round takes a half up")
    return tuple(small(clip(" · ".join(dict.fromkeys(s)), _LIMIT)) for s in (told, notes) if s)


def _steps(term: Term) -> Iterator[str]:
    scored = term.pool if isinstance(term, Computed) else term
    if isinstance(scored, Pool):
        yield from _throwing(scored)
    if scored.keeps:
        yield ", then ".join(
            f"{'drop' if drops else 'keep'} {'highest' if highest else 'lowest'} {number}"
            for drops, highest, number in scored.keeps
        )
    if scored.hits:
        counts = f"{which(scored.hits, scored.values)} counts"
        if scored.misses == range(1, 2):
            counts += ", 1s subtract"
        elif scored.misses:
            counts += f", {which(scored.misses, scored.values)} subtracts"
        yield counts


def _throwing(pool: Pool) -> Iterator[str]:
    if pool.reroll:
        how = "until clear" if pool.until_clear else "once"
        yield f"reroll {which(pool.reroll, pool.faces)} {how}"
    if pool.explode:
        explode = f"explode on {which(pool.explode, pool.faces)}"
        if pool.compounds:
            explode += ", adding to the same die"
        if pool.penetrates:
            explode += ", 1 less for each extra die"
        yield explode
    if pool.least is not None:
        yield f"each die is at least {pool.least}"
    if pool.greatest is not None:
        yield f"each die is at most {pool.greatest}"
    if pool.edge:
        yield _EDGES[pool.edge]


def _notes(roll: Roll) -> Iterator[str]:
    if not roll.formula.terms:
        yield "No dice were rolled. For a die, write d20"
    if roll.target and roll.also_counts:
        yield _both_spellings(roll, roll.target)
    yield from roll.notes


def _both_spellings(roll: Roll, target: Target) -> str:
    term, (comparison, number) = roll.formula, target
    if comparison in (">", ">="):
        counting, total = f"{term}t{target.least}", f"{term} vs {target.least}"
    else:
        counting, total = f"{term}t{comparison}{number}", f"{term}+0 {comparison} {number}"
    return f"Write {counting} to count dice, or {total} for the total"
