"""The pictures of pips: solid and coloured when filled, hollow and grey when not."""

from collections.abc import Iterator

from bot.cards.faces import Pip
from bot.discord_io.emoji.shapes import Outline, Picture, Point, around, rounded_square

_EMPTY = "#878d99"

_TOOTH = ((52, -12), (52, 12), (37, 19), (37, 41))  # radius and angle
_SHAPES: dict[Pip, tuple[str, list[Point]]] = {
    Pip.DOT: ("#d99a2b", around(42, range(0, 360, 10))),
    Pip.DIE: ("#5b8def", rounded_square(22, 14)),
    Pip.DROP: ("#dc2f4b", [(64, 10), *around(37, range(60, 301, 10), (64, 80))]),
    Pip.HEART: (
        "#e5484d",
        [
            (64, 112),
            *around(26, range(-130, 61, 10), (40, 46)),
            *around(26, range(-60, 131, 10), (88, 46)),
        ],
    ),
    Pip.BOLT: ("#e8a800", [(80, 8), (26, 72), (58, 72), (48, 120), (102, 54), (70, 54)]),
    Pip.STAR: (
        "#9d7bf5",
        [at for turn in range(10) for at in around(26 if turn % 2 else 54, [36 * turn], (64, 68))],
    ),
    Pip.GEAR: (
        "#c07f3c",
        [at for turn in range(0, 360, 60) for r, a in _TOOTH for at in around(r, [turn + a])],
    ),
    Pip.SHIELD: (
        "#2fa596",
        [(64, 12), (106, 26), (105, 66), (92, 94), (64, 116), (36, 94), (23, 66), (22, 26)],
    ),
}
_SEGMENT = ((22, 38), (120, 38), (106, 90), (8, 90))


def pictures() -> Iterator[tuple[str, Picture]]:
    """Each under the name that `bot.cards.faces` gives it."""
    yield "bar-empty", (Outline(_SEGMENT, None, _EMPTY, 8),)
    for pip, (colour, points) in _SHAPES.items():
        yield str(pip), (Outline(tuple(points), colour, colour, 9),)
        yield f"{pip}-empty", (Outline(tuple(points), None, _EMPTY, 9),)
        yield f"bar-{pip}", (Outline(_SEGMENT, colour, colour, 8),)
