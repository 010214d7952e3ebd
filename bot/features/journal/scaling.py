"""A program that makes a page's picture of the one on its input. If it cannot, it prints why.

Decoding can take hundreds of megabytes and holds Python's lock, so it has a process to itself.
"""

import io
import sys

from PIL import Image, ImageOps, UnidentifiedImageError

SIDE = 2048  # pixels; a map's labels can be read by zooming in on a phone
MOST_BYTES = 400_000

_MOST_MEMORY = 600 * 2**20


def scaled(content: bytes) -> bytes:
    """Return an upright WebP without the picture's metadata, as large as fits `MOST_BYTES`."""
    opened = Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "WEBP"])
    opened.draft("RGB", (SIDE, SIDE))
    picture = opened.point(lambda level: level / 257) if opened.mode.startswith("I") else opened
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    side = SIDE
    while True:
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
        picture = ImageOps.exif_transpose(picture)
        picture.info.clear()
        for quality in (80, 50):
            webp = io.BytesIO()
            picture.save(webp, "WEBP", quality=quality, alpha_quality=50, method=2)
            if webp.tell() <= MOST_BYTES:
                return webp.getvalue()
        side = max(picture.size) * 3 // 4


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        sys.stdout.buffer.write(scaled(sys.stdin.buffer.read()))
    except UnidentifiedImageError:
        sys.exit("That is not a PNG, JPEG or WebP picture. A screenshot of it will do.")
    except (MemoryError, Image.DecompressionBombError):
        sys.exit("That picture is too large. Save it at a smaller size.")
