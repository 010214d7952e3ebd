"""A table's homebrew: listed, added, changed and removed."""

from string import ascii_uppercase


async def prepare(gm, ann, bob, large):
    for letter in ascii_uppercase[: 14 if large else 1]:
        await gm.does("gm homebrew", kind="clan", name=f"House {letter}", details="Auspex, Obeah")


async def play(gm, ann, bob):
    await gm.suggestions("gm homebrew", "kind")
    await gm.suggestions("gm homebrew", "name")
    added = await gm.does("gm homebrew", kind="ability", name="Ride", details="Skill")
    await ann.does("gm homebrew")
    await ann.does("gm homebrew", name="Ride")
    await gm.does("gm homebrew", name="Ride", details="Talent")
    await gm.tap(added, "Remove")
