"""A program that makes a portrait of the picture on its input, or exits with a `Fault`.

Decoding can take hundreds of megabytes and holds Python's lock, so it has a process to itself.
It imports nothing of the bot's, in order to start quickly.
"""

import io
import sys
from enum import IntEnum

from PIL import Image, ImageOps, UnidentifiedImageError

SIDE = 256  # pixels
MOST_MEGAPIXELS, MOST_JPEG_MEGAPIXELS = 17, 80  # a JPEG is decoded at an eighth of its size

_TALLEST = 4 / 3  # as a phone's camera takes them
_MOST_MEMORY = 400 * 2**20
_MOST_KEPT_AS_IT_IS = 100_000  # bytes
_METADATA = {"exif", "xmp", "icc_profile"}


class Fault(IntEnum):
    NOT_A_PICTURE = 10
    BROKEN = 11
    TOO_LARGE = 12


def shrunk(content: bytes) -> bytes:
    """A small upright WebP, without the picture's metadata."""
    picture = Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "WEBP"])
    most = MOST_MEGAPIXELS if picture.format in ("PNG", "WEBP") else MOST_JPEG_MEGAPIXELS
    if picture.width * picture.height > most * 1_000_000:
        raise MemoryError
    if _is_a_portrait_already(picture) and len(content) <= _MOST_KEPT_AS_IT_IS:
        picture.load()
        return content  # so that exporting and importing never blurs it
    picture.draft("RGB", (2 * SIDE, 2 * SIDE))
    small = _in_colour(picture)
    small.thumbnail((3 * SIDE, 3 * SIDE), Image.Resampling.LANCZOS)
    small = _around_the_face(ImageOps.exif_transpose(small))
    small.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    small.info.clear()
    webp = io.BytesIO()
    small.save(webp, "WEBP", quality=85, alpha_quality=50)
    return webp.getvalue()


def _around_the_face(picture: Image.Image) -> Image.Image:
    """The upper part of a tall picture. A thumbnail shows only the middle, and so no head."""
    height = min(picture.height, round(picture.width * _TALLEST))
    top = (picture.height - height) // 8
    return picture.crop((0, top, picture.width, top + height))


def _is_a_portrait_already(picture: Image.Image) -> bool:
    is_plain = not (_METADATA & picture.info.keys() or getattr(picture, "is_animated", False))
    return picture.format == "WEBP" and max(picture.size) <= SIDE and is_plain


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        picture = picture.point(lambda level: level / 257)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def main() -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        sys.stdout.buffer.write(shrunk(sys.stdin.buffer.read()))
    except UnidentifiedImageError:
        return Fault.NOT_A_PICTURE
    except (MemoryError, Image.DecompressionBombError):
        return Fault.TOO_LARGE
    except (OSError, ValueError, SyntaxError):
        return Fault.BROKEN
    return 0


if __name__ == "__main__":
    sys.exit(main())
