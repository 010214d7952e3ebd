"""Taking turns: the order of an encounter, who is up, joining and leaving.

A game extends `TurnOrder` with whatever else it keeps, and says how initiative is rolled.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import takewhile
from typing import Literal, TypeVar

from rules.model import Model

Side = Literal["agents", "foes"]  # the party's side has its first game's name


class Fighter(Model):
    ref: str
    side: Side
    initiative: int
    tiebreak: int = 0  # the higher goes first; after that, whoever came first


class TurnOrder(Model):
    order: tuple[Fighter, ...] = ()
    left: tuple[Fighter, ...] = ()  # kept, so that leaving and returning changes nothing
    round: int = 1
    up: str | None = None
    done: tuple[str, ...] = ()  # whose place in this round has passed
    since: int = 0  # when this turn began

    @property
    def refs(self) -> list[str]:
        return [fighter.ref for fighter in self.order]

    def fighter(self, ref: str) -> Fighter | None:
        """Return the fighter with that ref, even if they have left the encounter."""
        return next((each for each in (*self.order, *self.left) if each.ref == ref), None)

    def on_side(self, side: Side) -> list[str]:
        return [fighter.ref for fighter in self.order if fighter.side == side]

    def allies(self, ref: str) -> list[str]:
        """Everyone on that fighter's side, the fighter too."""
        own = self.fighter(ref)
        return self.on_side(own.side) if own else []

    def opponents(self, ref: str) -> list[str]:
        allies = set(self.allies(ref))
        return [other for other in self.refs if other not in allies]


T = TypeVar("T", bound=TurnOrder)


def by_initiative(fighters: Iterable[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=lambda each: (each.initiative, each.tiebreak), reverse=True)


def advance(turns: T, able: Callable[[str], bool]) -> T:
    """Pass the turn to the next who is able, in a new round if need be, or else to nobody."""
    refs, done = turns.refs, list(turns.done)
    if turns.up:
        done.append(turns.up)
    for ref in refs:
        if ref not in done:
            if able(ref):
                return turns.but(up=ref, done=done)
            done.append(ref)
    for place, ref in enumerate(refs):
        if able(ref):
            return turns.but(up=ref, done=refs[:place], round=turns.round + 1)
    return turns.but(up=None, done=done)


def foes_follow(turns: TurnOrder) -> list[str]:
    """The foes who are yet to act in this round before anyone of the party does."""
    over = {*turns.done, turns.up}
    waiting = (fighter for fighter in turns.order if fighter.ref not in over)
    return [fighter.ref for fighter in takewhile(lambda each: each.side == "foes", waiting)]


def count_as_done(turns: T, refs: Iterable[str]) -> T:
    return turns.but(done=list(dict.fromkeys([*turns.done, *refs])))


def add(turns: T, fighters: Sequence[Fighter]) -> T:
    """Add fighters, each after any with equal initiative. If that has passed, they wait a round."""
    joining = [fighter.ref for fighter in fighters]
    turns = turns.but(
        order=by_initiative([*turns.order, *fighters]),
        left=[fighter for fighter in turns.left if fighter.ref not in joining],
    )
    refs = turns.refs
    passed = refs[: refs.index(turns.up)] if turns.up in refs else []
    return count_as_done(turns, [ref for ref in joining if ref in passed])


def remove(turns: T, refs: Collection[str]) -> T:
    """Take fighters out of the order. If one of them is up, the caller must then `advance`."""
    leaving = [fighter for fighter in turns.order if fighter.ref in refs]
    staying = [fighter for fighter in turns.order if fighter.ref not in refs]
    return turns.but(order=staying, left=[*turns.left, *leaving])
