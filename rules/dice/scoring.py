"""What is done with dice once they have settled, or with a group's totals: keep, then count."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.dice.faces import NO_FACES, Faces, as_comparison


class Keep(NamedTuple):
    """Keep, or drop, that many of the highest or lowest dice."""

    drops: bool
    highest: bool
    number: int

    @property
    def keeps_highest(self) -> bool:
        return self.highest != self.drops

    def kept_of(self, dice: int) -> int:
        return max(0, dice - self.number) if self.drops else min(dice, self.number)

    def __str__(self) -> str:
        return f"{'d' if self.drops else 'k'}{'h' if self.highest else 'l'}{self.number}"


def kept_ranks(keeps: Iterable[Keep], dice: int) -> range:
    """Return which dice are kept, 0 being the lowest. Each keep applies to what the last left."""
    ranks = range(dice)
    for keep in keeps:
        kept = keep.kept_of(len(ranks))
        ranks = ranks[len(ranks) - kept :] if keep.keeps_highest else ranks[:kept]
    return ranks


def keep_and_drop(
    keeps: Iterable[Keep], values: Sequence[int], places: Iterable[int]
) -> tuple[list[int], list[int]]:
    """Split indexes of `values` into the kept and the dropped. In a tie, the earlier is kept."""
    kept, dropped = list(places), []
    for drops, highest, number in keeps:
        kept.sort(key=values.__getitem__, reverse=highest != drops)
        cut = max(0, len(kept) - number) if drops else number
        dropped += kept[cut:]
        del kept[cut:]
    return kept, dropped


def successes(value: int, hits: Faces, misses: Faces = NO_FACES) -> int:
    if value in hits:
        return 1
    return -1 if value in misses else 0


def spelled(keeps: Iterable[Keep], hits: Faces, misses: Faces, among: range) -> str:
    """Keeping and counting in the manual's notation, such as kh3t8f1."""
    text = "".join(map(str, keeps))
    if hits:
        comparison, number = as_comparison(hits, among)
        or_more = comparison == ">=" or (comparison, number) == ("=", among[-1])
        text += f"t{number}" if or_more and number >= 0 else f"t{comparison}{number}"
    if misses:
        comparison, number = as_comparison(misses, among)
        text += "f1" if (comparison, number) == ("=", 1) else f"f{comparison}{number}"
    return text
