import pytest

from tests.support.dice import fudge_dice


@pytest.fixture
def throw(world):
    """Script the next Fudge dice, a throw at a time: `throw("++-0")`."""

    def script(*throws):
        world.dice.will_show(*fudge_dice("".join(throws)).queued)

    return script


@pytest.fixture
async def party(world):
    """Ann's Wren is Fast, Bob's Hollis is Tough, and the GM's Ogre is Strong and Good scale."""
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.bob.does("fudge create", name="Hollis", role="Tough")
    await world.gm.does("fudge create", name="Ogre", role="Strong", scale="Good", npc=True)
    return world.gm, world.ann, world.bob


@pytest.fixture
def last_roll(world):
    async def of(name):
        return (await world.sheet(name)).last_roll

    return of
