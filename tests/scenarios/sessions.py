"""Starting and ending a session."""

from tests.scenarios.belongings import CLICHES


async def prepare(gm, ann, bob, large):
    await ann.does("risus create", name="Vesna", cliches=CLICHES, clan="Toreador")
    for number in range(5 if large else 1):
        await bob.does("fudge create", name=f"Wren {number}", role="Fast")


async def play(gm, ann, bob):
    await gm.tap(await gm.does("session start", title="The Docks"), "Refill")
    card = await gm.pick(await gm.does("session end"), "Tick what to award", "Advances")
    card = await gm.submit(await gm.tap(card, "Set Advances"), each="2")
    await gm.submit(await gm.tap(card, "End with a summary"), summary="The ship burned.")
    await ann.tap(await gm.does("session start"), "📖 Summary")
    await gm.tap(await gm.does("session start"), "Start session 3 anyway")
    await gm.tap(await gm.does("session end"), "End the session")
