"""The bar chart of a roll's odds. It has its own background, to suit dark and light themes."""

import io
from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from bot.features.dice.views.bars import Bar, round_step
from rules import ladder

MOST_BARS = 100

_KEY = ("Chance of each total", "meets the target")

# A phone shows it at about a third of this size.
_WIDTH, _HEIGHT, _TEXT, _SMALL_TEXT = 960, 574, 40, 34
_LEFT, _RIGHT, _TOP, _BOTTOM = 150, 930, 100, 490

# One byte a pixel encodes several times faster than RGB. The palette runs from the paper to the
# ink, for the smooth edges of text, and then has the colours of bars. Those that miss a target
# are darker as well as greyer, so that colour is not the only signal.
_PAPER, _GRID, _INK, _BAR, _MEETS, _MISSES = 0, 4, 31, 32, 33, 34
_PALETTE = bytes(
    paper + (ink - paper) * shade // _INK
    for shade in range(_INK + 1)
    for paper, ink in zip(bytes.fromhex("23262e"), bytes.fromhex("e8eaf0"), strict=True)
) + bytes.fromhex("7fa8ff 6fe39a 6b7385")


@cache
def _font(size: int = _TEXT) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=128)
def chart(
    bars: tuple[Bar, ...], *, has_target: bool, on_ladder: bool = False, key: tuple[str, str] = _KEY
) -> bytes:
    """`key` says what the bars are, and what their bright part is."""
    image = Image.new("L", (_WIDTH, _HEIGHT), _PAPER)
    pen = ImageDraw.Draw(image)
    scale = _draw_grid(pen, max(bar.chance for bar in bars))
    pitch = (_RIGHT - _LEFT) / len(bars)
    half = max(1, min(pitch * 0.42, 70) - 0.5)
    for place, bar in enumerate(bars):
        x = _LEFT + (place + 0.5) * pitch
        for chance, colour in ((bar.chance, _MISSES if has_target else _BAR), (bar.meets, _MEETS)):
            if chance:
                pen.rectangle(
                    (x - half, _BOTTOM - max(2, chance * scale), x + half, _BOTTOM), colour
                )
    if on_ladder and bars[0].lowest == bars[0].highest:
        _draw_levels(pen, bars, pitch)
    else:
        _draw_totals(pen, bars, pitch)
    _draw_key(pen, bars, key, has_target=has_target)
    image.putpalette(_PALETTE)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def _draw_grid(pen: ImageDraw.ImageDraw, tallest: float) -> float:
    """Draw the lines of equal chance, and give the height of a certainty."""
    step = round_step(tallest * 10_000 / 4) / 10_000
    lines = ceil(tallest / step)
    scale = (_BOTTOM - _TOP) / max(tallest, min(1, lines * step))
    for line in range(lines + 1):
        y = _BOTTOM - line * step * scale
        if y >= _TOP - 1:
            pen.line((_LEFT, y, _RIGHT, y), _GRID, 2)
            pen.text((_LEFT - 14, y), f"{line * step * 100:.4g}%", _INK, _font(), "rm")
    return scale


def _draw_totals(pen: ImageDraw.ImageDraw, bars: Sequence[Bar], pitch: float) -> None:
    """Name as many bars as there is room for, at round numbers where they have any."""
    widest = max(pen.textlength(str(end), _font()) for end in (bars[0].lowest, bars[-1].highest))
    every = round_step((widest + _TEXT * 0.6) / pitch)
    run = bars[1].lowest - bars[0].lowest if len(bars) > 1 else 1
    for place, bar in enumerate(bars):
        spacing = every * run
        total = -(-bar.lowest // spacing) * spacing  # the next round number
        if total < bar.lowest + run:
            total = total if total <= bar.highest else bar.lowest
            x = _LEFT + (place + 0.5) * pitch
            x = max(widest / 2, min(x, _WIDTH - widest / 2 - 4))
            pen.text((x, _BOTTOM + 14), str(total), _INK, _font(), "ma")


def _draw_levels(pen: ImageDraw.ImageDraw, bars: Sequence[Bar], pitch: float) -> None:
    """Ladder words are long, so they take two rows in turn."""
    font = _font(_SMALL_TEXT)
    words = [ladder.word(bar.lowest).replace("−", "-") for bar in bars]
    widest = max(pen.textlength(word, font) for word in words)
    every = ceil((widest + _SMALL_TEXT / 3) / (2 * pitch))
    for turn, place in enumerate(range(0, len(bars), every)):
        x = min(_LEFT + (place + 0.5) * pitch, _WIDTH - widest / 2)
        pen.text((x, _BOTTOM + 6 + turn % 2 * _SMALL_TEXT), words[place], _INK, font, "ma")


def _draw_key(
    pen: ImageDraw.ImageDraw, bars: Sequence[Bar], key: tuple[str, str], *, has_target: bool
) -> None:
    what, words = key
    if bars[0].highest > bars[0].lowest:
        what = f"Totals in runs of {bars[1].lowest - bars[0].lowest:,.6g}"
    pen.text((30, 38), what, _INK, _font(), "lm")
    if has_target:
        x = _RIGHT - pen.textlength(words, _font())
        pen.rectangle((x - 40, 24, x - 12, 52), _MEETS)
        pen.text((x, 38), words, _INK, _font(), "lm")
