"""From a member's picture to a portrait, within limits of size, memory and time."""

import base64
import subprocess
import sys
import threading

from bot.features.pictures import shrink
from bot.features.pictures.shrink import MOST_JPEG_MEGAPIXELS, MOST_MEGAPIXELS, Fault
from rules.refusal import Refusal

MOST_MEGABYTES = 20

_MOST_SECONDS = 10
_ONE_AT_A_TIME = threading.Lock()
_REASONS: dict[int, str] = {
    Fault.NOT_A_PICTURE: "The bot cannot open that kind of file. A screenshot of it will do.",
    Fault.BROKEN: "That picture is damaged or cut short. Save it again, or take a screenshot.",
    Fault.TOO_LARGE: (
        f"That picture is too large. A JPEG can have {MOST_JPEG_MEGAPIXELS} megapixels at most,"
        f" and any other kind {MOST_MEGAPIXELS}."
    ),
}


def portrait_from(content: bytes) -> str:
    """The portrait, in base64. This waits for another process, so call it in a thread."""
    return _made(content, _MOST_SECONDS)


def page_picture_from(content: bytes) -> str:
    """As `portrait_from`, for a journal's page."""
    return _made(content, 3 * _MOST_SECONDS, shrink.FOR_A_PAGE)


def _made(content: bytes, seconds: float, *arguments: str) -> str:
    program = [sys.executable, "-P", shrink.__file__, *arguments]
    try:
        with _ONE_AT_A_TIME:
            done = subprocess.run(  # noqa: S603 - the picture is only its input
                program, input=content, capture_output=True, timeout=seconds, check=False
            )
    except subprocess.TimeoutExpired:
        raise Refusal("That picture takes too long to read. Try a smaller one.") from None
    if done.returncode:
        raise Refusal(_REASONS.get(done.returncode, _REASONS[Fault.BROKEN]))
    return base64.b64encode(done.stdout).decode()
