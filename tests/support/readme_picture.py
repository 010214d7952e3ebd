"""Retakes the manual's pictures in the sandbox: `python -m tests.support.readme_picture`."""

import io
from pathlib import Path

from PIL import Image

from tests.support.browser import sandbox

DOCS = Path(__file__).parents[2] / "docs"
WIDTH, HEIGHT, SCALE, GAP = 390, 820, 1.25, 18
TALLER_THAN_ANY_CARD = 1600


def photograph(table, subject):
    table.page.evaluate("document.activeElement.blur()")
    table.page.mouse.move(0, 0)
    table.page.wait_for_timeout(1500)  # for the emoji
    return Image.open(io.BytesIO(subject.screenshot()))


def save(picture, name):
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(DOCS / f"{name}.png", optimize=True)


def save_card(table, name):
    """Save a picture of the newest card alone."""
    table.page.set_viewport_size({"width": WIDTH, "height": TALLER_THAN_ANY_CARD})
    save(photograph(table, table.messages.last), name)
    table.page.set_viewport_size({"width": WIDTH, "height": HEIGHT})


def side_by_side(screens):
    width, height = screens[0].size
    picture = Image.new("RGBA", (len(screens) * (width + GAP) - GAP, height))
    for place, screen in enumerate(screens):
        picture.paste(screen, (place * (width + GAP), 0))
    return picture


def main():
    with sandbox(height=HEIGHT, scale=SCALE) as table:
        table.tap("Risus")
        table.tap("First scene")
        screens = [photograph(table, table.page)]
        save_card(table, "first-scene")
        table.tap("Narrate")

        table.become("Player 1")
        table.go("dice")
        table.paste("/sheet")
        save_card(table, "sheet")
        table.paste("/risus roll Fence target:10")
        screens.append(photograph(table, table.page))
        save_card(table, "roll")

        table.become("GM")
        table.go("prep")
        table.paste("/gm screen")
        save_card(table, "gm-screen")
        table.go("aside")
        table.paste("/roll 4dF+1\n/odds 4d6kh3 vs 15")
        screens.append(photograph(table, table.page))
    save(side_by_side(screens), "sandbox")


if __name__ == "__main__":
    main()
