"""The journal, and a random table."""


async def prepare(gm, ann, bob, large):
    await ann.does("fudge create", name="Wren", role="Fast")
    for number in range(50 if large else 2):
        await gm.does("journal write", title=f"Room {number}", text="Dust and bones. " * 200)


async def play(gm, ann, bob):
    form = await gm.does("journal write", title="The Old Map", kind="clue")
    page = await gm.submit(form, title="The Old Map", text="See [[Room 1]].", gm_text="A fake.")
    await gm.submit(await gm.tap(page, "Edit"), text="It shows [[Room 1]].")
    await gm.suggestions("journal reveal", "page", "old")
    await gm.suggestions("journal reveal", "character")
    await gm.does("journal reveal", page="The Old Map", character="Wren")
    await ann.suggestions("journal show", "page")
    await ann.does("journal show", page="shows")
    page = await ann.pick(await ann.does("journal show"), "Open a page", "The Old Map")
    await ann.submit(await ann.tap(page, "My note"), text="Suspicious.")
    await ann.tap(page, "Share with all")
    table = await gm.does("journal write", title="Weather", text="Rain; Fog", kind="table")
    await gm.tap(table, "Roll")
    await gm.tap(table, "Delete")
