import pytest

from tests.support.agents import agent
from tests.support.items import item_card, items_of


@pytest.fixture(autouse=True)
async def wren(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.gm.does("item add", name="Potion", character="Wren")
    await world.gm.does("item add", name="Charm", bonus=1, character="Wren")
    await world.gm.does("agent damage", amount=6, character="Wren")


@pytest.mark.parametrize(
    ("item", "label"),
    [("Potion", "Use"), ("Potion", "Give"), ("Potion", "Drop"), ("Charm", "Put away")],
)
async def test_the_fallen_handle_nothing(world, item, label):
    before = await items_of(world, "Wren")
    refused = await world.ann.tap(await item_card(world.ann, item), label)
    assert refused.refused_because("only the GM can do that")
    assert await items_of(world, "Wren") == before


async def test_the_fallen_claim_nothing(world):
    pile = await world.gm.does("item add", name="Ruby", loot=True)
    assert (await world.ann.tap(pile, "Claim")).refused_because("only the GM can do that")


async def test_the_gm_uses_an_item_for_the_fallen(world):
    await world.gm.tap(await item_card(world.gm, "Potion", character="Wren"), "Use")
    assert "Potion" not in [item.name for item in await items_of(world, "Wren")]
