"""A picture as data, and how it is drawn. Being data, it can be compared without being drawn."""

import io
from collections.abc import Iterable
from math import cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

SIZE, MIDDLE = 128, 64

_FINE = 3  # it is drawn this many times larger and then shrunk, for smooth edges

Point = tuple[float, float]


class Outline(NamedTuple):
    """A closed shape with round joints. With two points it is a line, and with one a dot."""

    points: tuple[Point, ...]
    fill: str | None
    edge: str
    width: float


class Numeral(NamedTuple):
    text: str
    at: Point
    size: int
    colour: str


Picture = tuple[Outline | Numeral, ...]


def dot(at: Point, width: float, colour: str) -> Outline:
    return Outline((at,), None, colour, width)


def line(start: Point, end: Point, width: float, colour: str) -> Outline:
    return Outline((start, end), None, colour, width)


def around(radius: float, angles: Iterable[float], centre: Point = (MIDDLE, MIDDLE)) -> list[Point]:
    """Points on a circle, by degrees clockwise from the top."""
    x, y = centre
    return [
        (round(x + radius * sin(radians(angle)), 1), round(y - radius * cos(radians(angle)), 1))
        for angle in angles
    ]


def rounded_square(margin: float, radius: float) -> list[Point]:
    near, far = margin + radius, SIZE - margin - radius
    corners = [(far, near), (far, far), (near, far), (near, near)]
    return [
        point
        for turn, corner in enumerate(corners)
        for point in around(radius, range(90 * turn, 90 * turn + 91, 15), corner)
    ]


def png(picture: Picture) -> bytes:
    image = Image.new("RGBA", (SIZE * _FINE, SIZE * _FINE))
    pen = ImageDraw.Draw(image)
    for shape in picture:
        if isinstance(shape, Outline):
            _draw_outline(pen, shape)
            continue
        x, y = shape.at
        font, bolder = ImageFont.load_default(shape.size * _FINE), shape.size * _FINE // 28
        pen.text((x * _FINE, y * _FINE), shape.text, shape.colour, font, "mm", stroke_width=bolder)
    encoded = io.BytesIO()
    image.reduce(_FINE).save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()


def _draw_outline(pen: ImageDraw.ImageDraw, shape: Outline) -> None:
    points, width = [(x * _FINE, y * _FINE) for x, y in shape.points], shape.width * _FINE
    if shape.fill:
        pen.polygon(points, shape.fill)
    pen.line([*points, points[0]], shape.edge, round(width))
    for point in points:
        pen.circle(point, width / 2, shape.edge)
