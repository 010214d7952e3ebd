import pytest


@pytest.fixture
async def table(world):
    """Two vampires with 3 Blood Dice each, and an NPC whose best cliché is a secret 3."""
    world.dice.will_show(3, 3)
    await world.ann.does(
        "risus create",
        name="Vesna",
        cliches="Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)",
        clan="Nosferatu",
    )
    await world.bob.does(
        "risus create", name="Brannock", cliches="Brawler 3, Poet 2", clan="Brujah", lucky=1
    )
    await world.gm.does("risus npc", name="Porter", cliches="Birdwatcher (2), Doorman (3)")
    return world
