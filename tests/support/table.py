"""Characters for the tests of what serves every game."""

import itertools

import sqlalchemy as sa

from bot.engine.cast import characters
from bot.engine.core.tables import Caller
from bot.engine.play.games import games
from rules.model import Model
from storage.database import opened
from storage.schema import metadata

CLICHES = "Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)"

# Nothing else in these tests holds this word or this number, so either one in a reply is a leak.
SECRET_WORD, SECRET_DICE = "Zymurgist", 47


async def vampire(person, name="Vesna", blood=3):
    person.world.dice.will_show(blood)
    return await person.does("risus create", name=name, cliches=CLICHES, clan="Toreador")


async def secret_npc(gm, name="Stranger"):
    return await gm.does("risus npc", name=name, cliches=f"{SECRET_WORD} ({SECRET_DICE})")


async def blood_of(person):
    """The blood of the character that this person plays, in whichever server they are."""
    hero = await person.world.look(lambda context: characters.chosen(context, Model, None), person)
    return hero.sheet.blood


async def set_blood(person, blood, **which):
    return await person.does("character edit", field="blood", value=str(blood), **which)


async def undo_roll(gm):
    """Cancel another member's roll, which /undo first asks about."""
    undone = await gm.tap(await gm.does("undo"), "Undo 1")
    assert not undone.refused, undone
    return undone


def attached(world, shown):
    """The bytes of a message's first file."""
    return world.env.backend.cdn.get(shown.message.attachments[0].url)


async def quick_start(person, key):
    """A ready character of any game, made as a newcomer would."""
    page = await person.does("help", topic=games()[key].title)
    choices = await person.tap(page, "Make me a character")
    form = await person.tap(choices, games()[key].guide.archetypes[0].title)
    made = await person.submit(form, name=offered_name(form))
    assert not made.refused, made
    return made


async def print_sheet(person, **which):
    menu = await person.tap(await person.does("sheet", **which), "More")
    return await person.tap(menu, "Print")


def offered_name(form):
    return form.form["components"][0]["component"]["value"]


_INTERACTIONS = itertools.count(10**18)


async def directly(person, call, *, as_gm=False):
    """Run a call without Discord, which is much quicker for filling a table."""
    place = person.channel
    caller = Caller(next(_INTERACTIONS), place.guild.id, place.id, person.id, None, as_gm)
    return await person.world.bot.engine.run(caller, call)


async def seat_samples(world):
    """Every game's sample characters and NPCs, at one table."""
    seats = {"gm": world.gm, "first player": world.ann, "second player": world.bob}
    for game in games().values():
        for seat, call in game.samples:
            await directly(seats[seat], call, as_gm=seat == "gm")


async def whole_database(world):
    """Every row of every table, as text."""
    async with opened(world.url) as connection:
        tables = [await connection.execute(sa.select(t)) for t in metadata.sorted_tables]
        return "\n".join(" ".join(map(str, row)) for rows in tables for row in rows)
