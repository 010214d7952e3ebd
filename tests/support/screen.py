"""Using the GM's screen as a GM does."""


async def part(gm, *labels):
    """Open the screen, and tap these in turn."""
    card = await gm.does("gm screen")
    for label in labels:
        card = await gm.tap(card, label)
    return card


async def about(gm, name):
    """The screen's card for one character."""
    return await gm.pick(await gm.does("gm screen"), "choose who", name)


async def send(person, opened, **typed):
    """Send a form with what it offered in the fields that are not given."""
    boxes = [row["component"] for row in opened.form["components"]]
    offered = {box["custom_id"]: box.get("value") or "" for box in boxes}
    assert typed.keys() <= offered.keys()
    return await person.submit(opened, **offered | typed)
