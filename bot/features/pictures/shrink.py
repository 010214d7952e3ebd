"""A program that makes a portrait of the picture on its input, or exits with a `Fault`.

With the argument `FOR_A_PAGE`, it makes a journal page's picture instead.
Decoding can take hundreds of megabytes and holds Python's lock, so it has a process to itself.
It imports nothing of the bot's, in order to start quickly.
"""

import contextlib
import io
import sys
from enum import IntEnum

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

SIDE = 256  # pixels
FOR_A_PAGE = "page"
PAGE_SIDE = 2048  # a map's labels can be read by zooming in on a phone
MOST_PAGE_BYTES = 400_000
MOST_MEGAPIXELS, MOST_JPEG_MEGAPIXELS = 36, 80  # a JPEG is decoded at an eighth of its size

_TALLEST = 4 / 3  # as a phone's camera takes them
_MOST_MEMORY = 700 * 2**20  # a progressive JPEG takes up to 8 bytes a pixel, at any scale
# Not all that Pillow knows: some of those are no pictures, and EPS is a program that it would run.
_FORMATS = "JPEG PNG WEBP GIF AVIF BMP TIFF ICO JPEG2000 PSD PPM QOI TGA"
_MOST_KEPT_AS_IT_IS = 100_000  # bytes
_METADATA = {"exif", "xmp", "icc_profile"}


class Fault(IntEnum):
    NOT_A_PICTURE = 10
    BROKEN = 11
    TOO_LARGE = 12


def shrunk(content: bytes) -> bytes:
    """A small upright WebP, in sRGB and without metadata. An animation gives its first frame."""
    picture = _opened(content)
    if _is_a_portrait_already(picture) and len(content) <= _MOST_KEPT_AS_IT_IS:
        picture.load()
        return content  # so that exporting and importing never blurs it
    picture.draft("RGB", (2 * SIDE, 2 * SIDE))
    small = _around_the_face(_upright(picture, 3 * SIDE))
    small.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    return _webp(_in_srgb(small, picture.info.get("icc_profile")), quality=85)


def for_a_page(content: bytes) -> bytes:
    """As `shrunk`, but uncropped, and as large as fits `MOST_PAGE_BYTES`."""
    picture = _opened(content)
    picture.draft("RGB", (PAGE_SIDE, PAGE_SIDE))
    large = _in_srgb(_upright(picture, PAGE_SIDE), picture.info.get("icc_profile"))
    while True:
        for quality in (80, 50):
            if len(webp := _webp(large, quality=quality, method=2)) <= MOST_PAGE_BYTES:
                return webp
        side = max(large.size) * 3 // 4
        large.thumbnail((side, side), Image.Resampling.LANCZOS)


def _opened(content: bytes) -> Image.Image:
    Image.init()
    known = [name for name in _FORMATS.split() if name in Image.OPEN]
    picture = Image.open(io.BytesIO(content), formats=known)
    most = MOST_JPEG_MEGAPIXELS if picture.format in ("JPEG", "MPO") else MOST_MEGAPIXELS
    if picture.width * picture.height > most * 1_000_000:
        raise MemoryError
    return picture


def _upright(picture: Image.Image, side: int) -> Image.Image:
    """The picture turned the right way up, and no more than `side` pixels either way."""
    small = _resizable(picture)
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    return ImageOps.exif_transpose(small)


def _webp(picture: Image.Image, *, quality: int, method: int = 4) -> bytes:
    picture.info.clear()
    webp = io.BytesIO()
    picture.save(webp, "WEBP", quality=quality, alpha_quality=50, method=method)
    return webp.getvalue()


def _around_the_face(picture: Image.Image) -> Image.Image:
    """The upper part of a tall picture. A thumbnail shows only the middle, and so no head."""
    height = min(picture.height, round(picture.width * _TALLEST))
    top = (picture.height - height) // 8
    return picture.crop((0, top, picture.width, top + height))


def _is_a_portrait_already(picture: Image.Image) -> bool:
    is_plain = not (_METADATA & picture.info.keys() or getattr(picture, "is_animated", False))
    return picture.format == "WEBP" and max(picture.size) <= SIDE and is_plain


def _resizable(picture: Image.Image) -> Image.Image:
    """The picture with 8 bits to a channel and no palette, in the colour space that it came in."""
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        picture = picture.convert("I").point(lambda level: level / 257)
    mode = _colour_space(picture) + ("A" if picture.has_transparency_data else "")
    return picture if picture.mode == mode else picture.convert(mode)


def _colour_space(picture: Image.Image) -> str:
    if picture.mode == "CMYK":
        return "CMYK"
    return "L" if Image.getmodebase(picture.mode) == "L" else "RGB"


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Apply a colour profile. One that is damaged or does not fit is ignored, as browsers do."""
    colours = picture.convert(_colour_space(picture))
    if profile:
        with contextlib.suppress(ImageCms.PyCMSError):
            source, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, source, srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if picture.has_transparency_data:
        colours.putalpha(picture.getchannel("A"))
    return colours


def main() -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    make = for_a_page if FOR_A_PAGE in sys.argv[1:] else shrunk
    try:
        sys.stdout.buffer.write(make(sys.stdin.buffer.read()))
    except UnidentifiedImageError:
        return Fault.NOT_A_PICTURE
    except (MemoryError, Image.DecompressionBombError):
        return Fault.TOO_LARGE
    except (OSError, ValueError, SyntaxError):
        return Fault.BROKEN
    return 0


if __name__ == "__main__":
    sys.exit(main())
