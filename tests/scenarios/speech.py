"""Speaking in character."""


async def prepare(gm, ann, bob, large):
    await ann.does("fudge create", name="Wren", role="Fast")
    await gm.does("fudge create", name="Ogre", role="Strong", npc=True)
    for number in range(50 if large else 0):
        await ann.does("say", text=f"Line {number}.")


async def play(gm, ann, bob):
    await ann.suggestions("say", "character")
    said = await ann.does("say", text="I duck [[Quick Defend]] and throw [[2d6]] coins.")
    form = await ann.tap(said, "Edit")
    await ann.submit(form, text="I dive [[Quick Defend]] and fling [[2d6]] coins.")
    form = await gm.does("say", character="Ogre")
    said = await gm.submit(form, text="Who goes there?\n\n" + "The bridge groans. " * 100)
    await gm.tap(said, "Delete")
    await gm.does("say", text="Night *falls*.")
    await gm.suggestions("say", "as")
    await gm.suggestions("say", "to")
    whisper = await gm.does("say", text="Psst.", to="Wren", **{"as": "Barmaid"})
    await ann.tap(whisper.also[0], "Read")
