"""What a session's end leaves out, and what its headings keep apart."""

from tests.support.table import vampire


async def test_the_end_says_whom_a_fight_keeps_from_advancing(world):
    gm = world.gm
    await vampire(world.ann)
    await gm.does("session start")
    await world.ann.does("risus roll", cliche="Cook")
    await gm.does("risus npc", name="Goon", cliches="Thug (2)")
    await world.ann.does("fight start", foe="Goon")
    assert "leaves out Vesna: their fight is still on" in await gm.does("session end")
    await gm.does("fight end")
    ending = await gm.does("session end")
    assert "leaves out" not in ending
    assert ending.options("Tick what to award") == ["Roll to advance"]


async def test_a_recap_keeps_small_changes_on_their_side_of_a_heading(world):
    await vampire(world.ann)
    await world.gm.does("session start")
    await world.ann.does("item add", name="Rope")
    text = (await world.bob.does("recap")).text
    assert text.index("Vesna is ready") < text.index("Session 1") < text.index("Rope")
