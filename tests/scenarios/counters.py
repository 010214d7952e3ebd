"""Counters, for one character and for the party."""

from tests.scenarios.belongings import CLICHES


async def prepare(gm, ann, bob, large):
    await ann.does("risus create", name="Vesna", cliches=CLICHES)
    await bob.does("risus create", name="Orlok", cliches=CLICHES)
    for number in range(9 if large else 1):
        await ann.does("counter", name=f"Tally {number}", most=10)


async def play(gm, ann, bob):
    await ann.suggestions("counter", "name")
    await gm.suggestions("counter", "character")
    ammo = await ann.does("counter", name="Ammo", most=6, resets="scene")
    await ann.tap(ammo, "−1")
    await ann.tap(await ann.tap(ammo, "More"), "Show on the roster")
    humanity = await gm.does("counter", name="Humanity", value="7", most=10, character="party")
    await gm.tap(await gm.tap(humanity, "More"), "Only the GM raises it")
    await bob.does("counter", name="Humanity", value="-2")
    await ann.does("counter", name="Ammo", remove=True)
