"""How faces are drawn."""

from collections.abc import Sequence

from bot.cards.markup import bold, strike
from rules.dice.fudge import SYMBOLS
from rules.dice.rolling import Result, Thrown

# Brackets make each die a tile, and let a line through a minus be seen.
FUDGE_TILES = {face: f"[{symbol}]" for face, symbol in SYMBOLS.items()}

_NUMERALS = [str(face) for face in range(101)]  # several times quicker than str


def fudge_faces(faces: Sequence[int], ignored: int | None = None) -> str:
    """Fudge dice as tiles, with the one at the place `ignored` struck out."""
    tiles = [FUDGE_TILES[face] for face in faces]
    if ignored is not None:
        tiles[ignored] = strike(tiles[ignored])
    return " ".join(tiles)


def working(result: Result, most: int | None = None) -> str:
    """A roll's arithmetic with the faces in it, and no more than `most` of them for each pool."""
    pools: tuple[str, ...] = ()
    for thrown in result.thrown:
        pool, faces = thrown.pool, thrown.faces
        written = FUDGE_TILES if pool.fudge else _NUMERALS
        drawn = [written[face] for face in faces] if pool.sides <= 100 else list(map(str, faces))
        if pool.explode or pool.hits or thrown.rerolled or thrown.dropped:
            _mark(thrown, drawn)
        if most is not None and len(faces) > most:
            drawn[most:] = [f"… {len(faces) - most:,} more"]
        pools += (" ".join(drawn) if pool.fudge else f"({' '.join(drawn)})",)
    return result.roll.shape % pools


def _mark(thrown: Thrown, drawn: list[str]) -> None:
    """Show which dice exploded, succeeded or failed, and strike out those that do not count."""
    pool, faces = thrown.pool, thrown.faces
    if explode := pool.explode:
        for at, face in enumerate(faces):
            if face in explode and at not in thrown.rerolled:
                drawn[at] += "!"
    if pool.hits:
        for at in thrown.places_kept:
            if worth := pool.worth(faces[at]):
                drawn[at] = bold(f"{drawn[at]}✓") if worth > 0 else f"{drawn[at]}✗"
    for at in (*thrown.rerolled, *thrown.dropped):
        drawn[at] = strike(drawn[at])
