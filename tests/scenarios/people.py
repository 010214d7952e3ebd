"""Pausing, lines and veils, going away, companions, and a character that becomes an NPC."""

from tests.scenarios.belongings import CLICHES


async def prepare(gm, ann, bob, large):
    await ann.does("risus create", name="Vesna", cliches=CLICHES)
    await bob.does("risus create", name="Orlok", cliches=CLICHES)
    await ann.does("risus create", name="Renfield", cliches=CLICHES)


async def play(gm, ann, bob):
    await ann.does("pause")
    await gm.tap(await gm.does("pause"), "Go on")
    await bob.submit(await bob.tap(await bob.does("table lines"), "Add a line"), topic="Spiders")
    await gm.pick(await gm.does("table lines"), "Remove one", "Spiders")
    await bob.tap(await bob.does("todo"), "Away")
    await bob.tap(await bob.does("todo"), "I'm back")
    await gm.tap(await gm.does("todo"), "Who is away")
    menu = await ann.tap(await ann.does("character list"), "Companions")
    leaders = await ann.pick(menu, "Make one a companion", "Renfield")
    await ann.pick(leaders, "Choose whom to follow", "Vesna")
    await gm.tap(await bob.does("character give", npc=True), "Approve")
