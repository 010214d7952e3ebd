"""The pages of NPCs, and rolling a table by its title."""

import pytest

from bot.features.journal import pages
from tests.support.table import secret_npc, vampire


async def titles(world, person):
    return await world.look(lambda c: [each.title for each in pages.listed(c, 99)], person)


async def meet(world):
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.gm.does("say", character="Stranger", text="Hello")
    hers = await world.ann.does("journal show", page="Stranger")
    await world.ann.submit(await world.ann.tap(hers, "My note"), text="Shifty")
    return hers


async def table(world, title, text="Only this; Only this too"):
    return await world.gm.does("journal write", kind="table", title=title, text=text)


async def test_a_page_written_beforehand_is_the_npcs_only_one(world):
    await world.gm.does("journal write", kind="person", title="Stranger", text="Limps")
    assert "Limps" not in await meet(world)
    assert await titles(world, world.gm) == ["Stranger"]
    await world.gm.does("journal reveal", page="Stranger")
    assert await titles(world, world.ann) == ["Stranger"]
    hers = await world.ann.does("journal show", page="Stranger")
    assert ("Limps" in hers, "Shifty" in hers) == (True, True)
    await world.ann.submit(await world.ann.tap(hers, "My note"), text="Kind")
    assert "Shifty" not in await world.ann.does("journal show", page="Stranger")


async def test_a_retired_npc_keeps_its_page_if_it_was_met(world):
    await meet(world)
    page = await world.gm.does("journal show", page="Stranger")
    await world.gm.submit(await world.gm.tap(page, "Edit"), text="Limps", gm_text="Fakes it")
    await world.gm.does("risus npc", name="Lurker", cliches="Spy (3)")
    for name in ("Stranger", "Lurker"):
        await world.gm.does("character retire", character=name)
    assert await titles(world, world.ann) == ["Stranger"]
    assert "Fakes it" in await world.gm.does("journal show", page="Stranger")
    hers = await world.ann.pick(await world.ann.does("journal show"), "Open a page", "Stranger")
    assert ("Limps" in hers, "Shifty" in hers, "Fakes" in hers) == (True, True, False)


@pytest.mark.parametrize("title", ["3 Kings", "d6 Rumours", "Outer", "Fan #1"])
async def test_any_title_is_rolled_with_or_without_a_label(world, title):
    await table(world, title)
    for label in ("", " # at dusk"):
        rolled = await world.gm.does("roll", dice=title + label)
        assert (rolled.private, "Only this" in rolled) == (True, True)
        assert ("at dusk" in rolled) == bool(label)
    assert title in await world.gm.suggestions("roll", "dice", title[:4])


async def test_only_a_table_that_may_be_read_is_suggested(world):
    await table(world, "Rumours")
    await world.gm.fails("roll", dice="Rumors", because="Did you mean Rumours")
    assert "Rumours" not in await world.ann.slash("roll", dice="Rumors")
    assert "Rumours" not in await world.ann.suggestions("roll", "dice")
    await world.gm.does("journal reveal", page="Rumours")
    assert "Rumours" in await world.ann.suggestions("roll", "dice")


async def test_revealing_a_table_tells_of_the_secret_ones_in_it(world):
    await table(world, "Lairs")
    await table(world, "Beasts", "A bear; [[Lairs]]")
    await table(world, "Road", "Quiet; [[Beasts]]")
    [told] = (await world.gm.does("journal reveal", page="Road")).also
    assert (told.private, "Beasts and Lairs" in told) == (True, True)
    assert not (await world.gm.does("journal reveal", page="Lairs")).also
