"""A one-shot, a pack from a file, and an export."""

PACK = b"""format = "derring-pack"
version = 1
[[npc]]
name = "Toll Troll"
cliches = "Bridge Owner (4)"
[[page]]
name = "The Bridge"
text = "It is not free."
"""


async def prepare(gm, ann, bob, large):
    await ann.does("risus create", name="Vesna", cliches="Diva (4)", clan="Toreador")
    if large:
        notes = "".join(f"# Room {n}\n{'Dust and echoes. ' * 80}\n" for n in range(150))
        await gm.tap(await gm.does("gm pack", file=("rooms.md", notes.encode())), "Add")


async def play(gm, ann, bob):
    front = await gm.does("gm pack")
    await ann.tap(await ann.does("help"), "Run a one-shot")
    loaded = await gm.tap(front, "Any Other Business")
    await gm.tap(loaded, "Invite the players")
    await gm.tap(await gm.tap(loaded, "First scene"), "Narrate")
    await gm.tap(await gm.does("gm pack", file=("bridge.toml", PACK)), "Add")
    await gm.pick(await gm.tap(front, "Export"), "Only these parts", "NPC", "page")
