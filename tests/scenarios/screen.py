"""The GM's screen, and the menu of a sheet."""

from tests.scenarios.belongings import CLICHES
from tests.support.screen import about, part, send


async def prepare(gm, ann, bob, large):
    await ann.does("risus create", name="Vesna", cliches=CLICHES)
    await bob.does("risus create", name="Orlok", cliches=CLICHES)
    await gm.does("risus npc", name="Extra", cliches="Thug (2)", count=30 if large else 1)


async def play(gm, ann, bob):
    await send(gm, await part(gm, "New NPC"), name="Goon")
    vesna = await about(gm, "Vesna")
    await send(gm, await gm.tap(vesna, "Harm"))
    await send(gm, await gm.tap(vesna, "Heal"))
    await send(gm, await part(gm, "Ask for a roll"), roll="Fence")
    await send(gm, await part(gm, "Time", "New clock"), name="The chase")
    await send(gm, await part(gm, "Loot"), name="Brass key")
    await part(gm, "Loot", "Show it to the table")
    await gm.pick(await part(gm, "Fight"), "Choose the foes", "Goon")
    await part(gm, "Fight", "End it")
    await part(gm, "Award")
    await part(gm, "More")
    sheet = await ann.does("sheet")
    await send(ann, await ann.tap(await ann.tap(sheet, "More"), "+ Item"), name="Rope")
    await ann.tap(sheet, "Share")
