"""Conditions, items, loot, notes and a portrait."""

import io

from PIL import Image

CLICHES = "Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)"


async def prepare(gm, ann, bob, large):
    await ann.does("risus create", name="Vesna", cliches=CLICHES, clan="Toreador")
    await bob.does("risus create", name="Orlok", cliches=CLICHES)
    for number in range(60 if large else 2):
        await ann.does("item add", name=f"Trinket {number}", description="It glitters")
    for number in range(18 if large else 1):
        await ann.does("condition", name=f"Ailment {number}")


async def play(gm, ann, bob):
    await _conditions(gm, ann)
    await _items(gm, ann)
    await _loot(gm, bob)
    await _looks(gm, ann)


async def _conditions(gm, ann):
    await ann.suggestions("condition", "name")
    await ann.suggestions("condition", "applies_to", "fe")
    await ann.does("condition", name="Dazed", modifier="-1", applies_to="Fence")
    prone = await gm.does("condition", name="Prone", until="2 rounds", character="Vesna")
    await gm.tap(prone, "A round passes")
    await gm.tap(prone, "End the scene")
    listed = await ann.tap(await ann.does("sheet"), "Conditions")
    await ann.pick(listed, "Lift", "Dazed")


async def _items(gm, ann):
    async def chosen(item):
        return await ann.pick(await ann.does("item list"), "Choose an item", item)

    await ann.suggestions("item add", "name")
    await gm.tap(await ann.does("item add", name="Loupe", bonus=1, applies_to="Fence"), "Approve")
    await ann.does("item add", name="Flare", count=9)
    await ann.tap(await chosen("Loupe"), "Put away")
    await ann.tap(await chosen("Flare"), "Use")
    whom = await ann.submit(await ann.tap(await chosen("Flare"), "Give"), count="2")
    await ann.pick(whom, "To whom", "Orlok")
    form = await ann.tap(await chosen("Flare"), "Correct")
    await ann.submit(form, name="Flare", amount="3", description="Red", effect="")
    await ann.submit(await ann.tap(await chosen("Flare"), "Drop"), count="all")


async def _loot(gm, bob):
    loot = await gm.does("item add", name="Coin", count=12, loot=True)
    await bob.tap(loot, "Claim")
    await gm.tap(loot, "Clear")


async def _looks(gm, ann):
    picture = io.BytesIO()
    Image.new("RGB", (400, 300), "teal").save(picture, "PNG")
    await ann.does("character portrait", image=("vesna.png", picture.getvalue()))
    await gm.does("character note", text="Is being followed", secret=True, character="Vesna")
    await ann.tap(await ann.tap(await ann.does("sheet"), "More"), "Print")
