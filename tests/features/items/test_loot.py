import asyncio

from rules.belongings import Item
from tests.support.channels import prep, private_thread
from tests.support.items import items_of
from tests.support.table import vampire


async def test_two_players_who_tap_at_once_get_one_item_between_them(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    loot = await world.gm.does("item add", name="Signet", bonus=1, loot=True)
    answers = await asyncio.gather(world.ann.tap(loot, "Claim"), world.bob.tap(loot, "Claim"))
    assert sum(answer.refused_because("Too late") for answer in answers) == 1
    held = await items_of(world) + await items_of(world, "Orlok")
    assert held == [Item(name="Signet", bonus=1, equipped=True)]
    assert not loot.labels


async def test_loot_gathers_on_one_card_which_follows_each_claim_and_undo(world, snapshot):
    await vampire(world.ann)
    first = await world.gm.does("item add", name="Coin", count=30, loot=True)
    loot = await world.gm.does("item add", name="Map", description="Torn in half", loot=True)
    snapshot(loot)
    assert not first.labels
    await world.ann.tap(loot, "Claim Coin")
    assert "Coin ×29" in loot
    await world.ann.tap(loot, "Claim all Coin")
    assert await items_of(world) == [Item(name="Coin", count=30)]
    await world.ann.does("undo")
    assert "Coin ×29" in loot
    assert (await world.bob.tap(loot, "Claim Map")).refused_because("no character at this table")
    assert (await world.ann.tap(loot, "Clear")).refused_because("GM can clear the loot")
    await world.gm.tap(loot, "Clear")
    assert not loot.labels


async def test_a_full_table_of_loot_fits_its_card(world):
    for number in range(10):
        name = f"{number} " + "*" * 58
        loot = await world.gm.does("item add", name=name, count=2, description="_" * 200, loot=True)
    assert len(loot.labels) == 21
    await world.gm.fails("item add", name="More", loot=True, because="10 kinds of loot")


async def test_loot_is_never_put_out_where_the_players_cannot_see_it(world):
    for place in (await prep(world.gm), await private_thread(world, world.gm)):
        gm = world.gm.at(place)
        await gm.fails("item add", name="Cursed ring", loot=True, because="whole table")
