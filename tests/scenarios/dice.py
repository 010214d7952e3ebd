"""Rolling, odds and macros."""


async def prepare(gm, ann, bob, large):
    for number in range(98 if large else 5):
        await ann.does("macro save", name=f"Spell {number}", dice=f"{number + 1}d6+2 # a blast")


async def play(gm, ann, bob):
    rolled = await ann.does("roll", dice="4dF+1 duck the kettle")
    await bob.tap(rolled, "Again")
    await bob.does("r", dice="d20+5 adv vs 15")
    await bob.does("roll", dice="6x 4d6kh3")
    await bob.does("roll", dice="8d10t8f1")
    await bob.fails("roll", dice="4d6 kk3", because="▸kk3")
    hidden = await gm.does("roll", dice="3d6!", hidden=True)
    await gm.tap(hidden, "Reveal")

    odds = await bob.does("odds", dice="4d6kh3 vs 12")
    await bob.tap(odds, "Roll it")
    await bob.tap(await bob.does("roll", dice="30d20kh10 vs 160"), "Odds")

    saved = await ann.does("macro save", name="Sword", dice="d20+5 to hit; d8+3 damage")
    await ann.tap(saved, "Roll it")
    for command in ("roll", "r", "odds"):
        assert await ann.suggestions(command, "dice", "sw") == ["Sword"]
    await ann.suggestions("roll", "dice", "4d")
    await ann.does("roll", dice="sword")
    listed = await ann.does("macro list")
    await ann.pick(listed, "Roll one", "Spell 0")
    if "Next" in listed.labels:
        await ann.tap(await ann.tap(listed, "Next"), "Previous")
    await ann.suggestions("macro delete", "name", "sw")
    await ann.tap(await ann.does("macro delete", name="Sword"), "Save it again")
