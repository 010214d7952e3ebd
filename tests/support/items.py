"""Reaching a character's belongings."""

from bot.engine.cast.characters import by_ref
from bot.engine.play import belongings
from rules.model import Model


async def items_of(world, name="Vesna"):
    ref = (await world.character(name)).ref
    return list(await world.look(lambda context: belongings.of(by_ref(context, Model, ref))))


async def item_card(person, item, **which):
    return await person.pick(await person.does("item list", **which), "Choose an item", item)
