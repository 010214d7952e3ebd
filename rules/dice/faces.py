"""Which faces a modifier is about: those that pass a comparison such as >= 5."""

from dataclasses import dataclass

from rules.dice.limits import MOST_TOTAL

NO_FACES = range(0)
ANY_TOTAL = range(-MOST_TOTAL, MOST_TOTAL + 1)


@dataclass(frozen=True, slots=True)
class AllBut:
    """Every face of a die except one in the middle, which a single `range` cannot express."""

    among: range
    face: int

    def __contains__(self, face: int) -> bool:
        return face != self.face and face in self.among

    def __len__(self) -> int:
        return len(self.among) - 1


Faces = range | AllBut


def compared(among: range, comparison: str, number: int) -> Faces:
    if comparison == "<>":
        below, above = (compared(among, side, number) for side in "<>")
        return AllBut(among, number) if below and above else below or above
    start = {">": number + 1, ">=": number, "=": number}.get(comparison, among.start)
    stop = {"<": number, "<=": number + 1, "=": number + 1}.get(comparison, among.stop)
    return overlap(among, range(start, stop))


def as_comparison(faces: Faces, among: range) -> tuple[str, int]:
    """The comparison that picks those faces."""
    if isinstance(faces, AllBut):
        return "<>", faces.face
    if len(faces) == 1:
        return "=", faces[0]
    return (">=", faces[0]) if faces[0] > among[0] else ("<=", faces[-1])


def overlap(some: range, others: range) -> range:
    return range(max(some.start, others.start), min(some.stop, others.stop))


def in_common(some: Faces, others: Faces) -> int:
    """How many faces are in both."""
    if isinstance(some, AllBut):
        return in_common(some.among, others) - int(some.face in others)
    if isinstance(others, AllBut):
        return in_common(others, some)
    return len(overlap(some, others))
