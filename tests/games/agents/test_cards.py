"""The wording of the main cards."""

from tests.support.agents import two_against_two


async def test_a_round(world, snapshot):
    live = await two_against_two(world)
    cards = [live]
    cards.append(await world.ann.does("sheet"))
    world.dice.will_show(12)
    cards.append(await world.ann.does("agent check", attribute="Dexterity", ability="Speed"))
    world.dice.will_show(16, 2)
    cards.append(await world.bob.does("agent attack", target="Goon 1", ability="Combat"))
    await world.gm.does("encounter next")
    turn = await world.gm.does("encounter next")
    cards.append(turn)
    world.dice.will_show(15, 2, 3)
    cards.append(await world.gm.pick(turn, "All attack", "Wren", "Rook"))
    snapshot(*cards)
