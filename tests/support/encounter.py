"""An encounter of Agents, for the tests of what serves any game with turns."""

from bot.engine.live import waits


async def two_agents_in_an_encounter(world):
    """Ann's Rook and Bob's Mercy, who both act before the foe."""
    await world.ann.does("agent create", name="Rook", origin="Trained", ability="Combat")
    await world.bob.does("agent create", name="Mercy", origin="Trained", ability="Combat")
    await world.gm.does("agent foe", name="Goon", hd=1)
    world.dice.will_show(6, 1)
    await world.gm.does("encounter start")


async def whose_turn(world):
    [wait] = await world.look(waits.at_table)
    return wait.character
