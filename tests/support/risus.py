"""Reading Risus characters and fights from the database."""

from bot.games.risus.state import FIGHT


async def dice_left(world, name, cliche):
    return (await world.sheet(name)).cliche(cliche).dice


async def blood(world, name="Vesna"):
    return (await world.sheet(name)).blood


async def rounds_fought(world):
    return (await world.scene(FIGHT)).rounds


async def fighter(world, name):
    return (await world.scene(FIGHT)).fighters.get((await world.character(name)).ref)


async def team_of(world, name):
    """The names of those who roll with this one, their leader first."""
    names = {each.ref: each.plain_name for each in await world.characters()}
    fight = await world.scene(FIGHT)
    return [names[ref] for ref in fight.unit((await world.character(name)).ref)]
