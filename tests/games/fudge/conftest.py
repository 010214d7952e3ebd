import pytest


@pytest.fixture
def throw(world):
    """Script the next Fudge dice, a throw at a time: `throw("++-0")`."""

    def script(*throws):
        world.dice.will_show(*("-0+".index(face) + 1 for face in "".join(throws)))

    return script


@pytest.fixture
async def party(world):
    """Ann's Wren is Fast, Bob's Hollis is Tough, and the GM's Ogre is Strong and Good scale."""
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.bob.does("fudge create", name="Hollis", role="Tough")
    await world.gm.does("fudge create", name="Ogre", role="Strong", scale="Good", npc=True)
    return world.gm, world.ann, world.bob
