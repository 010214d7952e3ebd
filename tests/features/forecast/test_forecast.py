import re

import pytest

from tests.support.agents import agent, encounter, goons
from tests.support.table import attached


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr("rules.forecast.MOST_FIGHTS", 300)


@pytest.fixture
async def made(world):
    await agent(world.ann, "Wren", "Transformed", "Strength")
    await agent(world.bob, "Rook", "Trained", "Combat")
    await world.gm.does("agent foe", name="Dragon", hd=12)
    return await goons(world.gm, 3)


def wins(card):
    return int(re.search(r"party wins: \D*(\d+)%", card.text)[1])


async def test_a_forecast_is_private_and_changes_nothing(world, made):
    before = [each.sheet for each in await world.characters()]
    card = await world.gm.does("gm forecast", foes="goons")
    assert card.private
    assert "Wren and Rook against Goon ×3" in card
    assert attached(world, card).startswith(b"\x89PNG")
    assert [each.sheet for each in await world.characters()] == before
    assert (await world.gm.tap(made, "Forecast")).text == card.text
    await world.ann.fails("gm forecast", because="GM can forecast")


async def test_one_foe_more_is_harder_and_one_always_stays(world, made):
    card = await world.gm.tap(made, "Forecast")
    chances = [wins(await world.gm.tap(card, "One foe more"))]
    while "One foe fewer" in card.labels:
        card = await world.gm.tap(card, "One foe fewer")
        chances.append(wins(card))
    assert len(chances) == 4
    assert chances == sorted(set(chances))


async def test_with_none_named_it_is_every_foe_or_else_the_encounter_here(world, made):
    everyone = await world.gm.does("gm forecast")
    assert "against Dragon and Goon ×3" in everyone
    assert "against Dragon and Goon ×4" in await world.gm.tap(everyone, "One foe more")
    await encounter(world.gm)
    await world.gm.does("encounter remove", character="Dragon, Goon 1")
    await world.gm.does("encounter add", character="Dragon", side="agents")
    await world.bob.does("agent damage", amount=6)
    card = await world.gm.does("gm forecast")
    assert "Wren and Dragon against Goon ×2" in card
    assert wins(card) >= 98


async def test_what_is_equipped_counts(world, made):
    bare = wins(await world.gm.tap(made, "Forecast"))
    for name in ("Wren", "Rook"):
        await world.gm.does("item add", name="Riot armor", character=name)
    assert wins(await world.gm.does("gm forecast", foes="Goon")) > bare + 10


async def test_what_cannot_be_forecast_says_why(world):
    await world.gm.fails("gm forecast", because="no foe to forecast")
    await goons(world.gm, 40)
    await world.gm.fails("gm forecast", because="of the party is here")
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.gm.fails("gm forecast", because="40 characters at most")
    await world.gm.fails("gm forecast", foes="Gone", because="There is no")
    await world.gm.does("fudge create", name="Ogre", npc=True)
    await world.gm.fails("gm forecast", foes="Ogre", because="has no fights to forecast")
    await world.gm.fails("gm forecast", foes="Goon 1, Ogre", because="different games")
