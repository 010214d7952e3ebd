"""Retakes the README's picture in the sandbox: `python -m tests.support.readme_picture`."""

import io
from pathlib import Path

from PIL import Image

from tests.support.browser import sandbox

PICTURE = Path(__file__).parents[2] / "docs" / "sandbox.png"
WIDTH, HEIGHT, SCALE, GAP = 390, 872, 1.25, 18

# Each screen is what some lines leave at the end of the channel.
SCREENS = [
    ["/sheet Vesna", "/risus roll Fence target:10 blood:yes"],
    ["/sheet Ottilie"],
    ["/roll Wits + Science", "/odds 4d6kh3 vs 15"],
]


def main():
    screens = []
    for lines in SCREENS:
        with sandbox(width=WIDTH, height=HEIGHT, scale=SCALE) as table:
            table.shows("Welcome")
            table.paste("\n".join(lines))
            table.page.evaluate("document.activeElement.blur()")
            table.page.mouse.move(0, 0)
            table.page.wait_for_timeout(1500)  # for the pictures
            screens.append(Image.open(io.BytesIO(table.page.screenshot())))
    width, height = screens[0].size
    picture = Image.new("RGBA", (len(screens) * (width + GAP) - GAP, height))
    for place, screen in enumerate(screens):
        picture.paste(screen, (place * (width + GAP), 0))
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
