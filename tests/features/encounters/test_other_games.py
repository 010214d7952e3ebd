"""`/fight` and `/encounter` understand each other's scene."""

import pytest

from bot.games.risus.state import FIGHT
from tests.support.table import quick_start, secret_npc, vampire


async def fighting(world):
    return {each.plain_name for each in await world.characters() if each.profile.scene}


async def test_encounter_runs_a_risus_fight(world):
    gm, ann = world.gm, world.ann
    await vampire(ann)
    await gm.does("risus npc", name="Goon", cliches="Thug (2)", count=3)
    await ann.fails("encounter start", because="Only this table's GM")
    await gm.does("encounter start", foes="Goon 1")
    assert await fighting(world) == {"Vesna", "Goon 1"}
    assert (await world.scene(FIGHT)).contested
    await vampire(world.bob, "Orlok")
    await world.bob.does("encounter add")
    await ann.fails("encounter add", character="Goon 2, Goon 3", because="GM")
    await gm.does("encounter add", character="Goons")
    await ann.fails("encounter remove", character="Orlok", because="can play Orlok")
    await world.bob.does("encounter remove")
    await gm.does("encounter remove", character="Goon 1, Goon 2")
    assert await fighting(world) == {"Vesna", "Goon 3"}
    assert "Goon 3" in await ann.does("encounter show")
    await ann.fails("encounter next", because="/fight attack")
    await ann.fails("encounter end", because="still contested")
    await gm.does("encounter end")
    assert not await fighting(world)


@pytest.mark.parametrize(
    ("key", "word", "foe"), [("agents", "agent", {"hd": 1}), ("sparks", "spark", {"dice": 4})]
)
async def test_fight_runs_an_encounter(world, key, word, foe):
    gm, ann = world.gm, world.ann
    await quick_start(ann, key)
    [hero] = await world.characters()
    await gm.does(f"{word} foe", name="Drone", count=2, **foe)
    await ann.fails("fight start", because="Only this table's GM")
    await gm.does("fight start", foe="Drone 1")
    await gm.does("fight join", character="Drone 2")
    await gm.does("fight remove", character="Drone 1")
    await ann.does("fight leave")
    assert await fighting(world) == {"Drone 2"}
    await ann.does("fight join")
    assert await fighting(world) == {hero.plain_name, "Drone 2"}
    assert "Drone 2" in await ann.does("fight show")
    await ann.fails("fight attack", target="Drone 2", because=f"/{word} attack")
    await gm.fails("fight skip", because="/encounter next")
    await ann.fails("fight end", because="Only this table's GM")
    await gm.does("fight end")
    assert not await fighting(world)
    await gm.does("fight start")
    assert len(await fighting(world)) == 3


async def test_each_keeps_to_its_own_when_both_are_on(world):
    gm = world.gm
    await vampire(world.ann)
    await secret_npc(gm)
    await gm.does("agent foe", name="Drone", hd=1)
    await world.ann.does("fight start", foe="Stranger")
    await gm.does("encounter start")
    await gm.does("fight end")
    assert await fighting(world) == {"Drone"}
    await world.ann.fails("fight attack", target="Nobody", because="Nobody")
