import pytest

from bot.engine.cast import characters
from bot.engine.play import counters
from rules.counters import MOST_COUNTERS
from rules.model import Model
from tests.support.agents import two_against_two
from tests.support.table import SECRET_WORD, attached, secret_npc, vampire


def values(world, name="Vesna"):
    def read(context):
        [hero] = [c for c in characters.including_unseen(context, Model) if c.plain_name == name]
        return {each.name: each.value for each in counters.of(hero)}

    return world.look(read)


async def test_a_counter_is_made_moved_set_shown_and_undone(world):
    await vampire(world.ann)
    ammo = await world.ann.does("counter", name="Ammo", most=6)
    await world.ann.tap(ammo, "−1")
    assert "●●●●●○ 5/6" in ammo
    assert "Ammo 5 → 3" in await world.ann.does("counter", name="ammo", value="-2")
    await world.ann.does("counter", name="Ammo", value="1")
    assert "Ammo 1 → 3" in await world.ann.does("undo")
    assert await values(world) == {"Ammo": 3}
    assert "Ammo ●●●○○○ 3/6" in await world.bob.does("sheet", character="Vesna")
    assert (await world.bob.does("counter", name="Ammo", character="Vesna")).private
    assert (await world.bob.tap(ammo, "+1")).refused_because("can play Vesna")
    assert "Ammo" not in await world.bob.does("roster show")
    await world.ann.tap(await world.ann.tap(ammo, "More"), "Show on the roster")
    assert "Ammo ●●●○○○ 3/6" in await world.bob.does("roster show")
    await world.ann.does("counter", name="Ammo", remove=True)
    assert await values(world) == {}
    await world.ann.does("undo")
    assert await values(world) == {"Ammo": 3}


async def test_a_slip_in_the_name_is_asked_about(world):
    await vampire(world.ann)
    await world.ann.does("counter", name="Humanity", value="7/10")
    await world.ann.tap(await world.ann.does("counter", name="Humanty", value="-1"), "Humanity")
    assert await values(world) == {"Humanity": 6}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"value": "lots"}, "is not a value"),
        ({"value": "7"}, "goes up to 6"),
        ({"value": "+1"}, "Ammo is at 6 of 6"),
        ({"name": "Luck", "value": "-1"}, "no counter called Luck"),
        ({"name": "Luck", "remove": True}, "no counter called"),
        ({"value": "1", "character": "party"}, "Only this table's GM"),
    ],
)
async def test_a_bad_change_gets_its_reason(world, options, reason):
    await vampire(world.ann)
    await world.ann.does("counter", name="Ammo", most=6)
    await world.ann.fails("counter", **{"name": "Ammo"} | options, because=reason)
    assert await values(world) == {"Ammo": 6}


async def test_counters_stop_at_their_limit(world):
    await vampire(world.ann)
    for number in range(MOST_COUNTERS):
        await world.ann.does("counter", name=f"Tally {number}")
    await world.ann.fails("counter", name="One more", because="12 counters at most")


async def test_the_gm_gives_the_party_one_that_players_can_only_lower(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    card = await world.gm.does("counter", name="Humanity", value="7", most=10, character="party")
    await world.gm.tap(await world.gm.tap(card, "More"), "Only the GM raises it")
    await world.ann.does("counter", name="Humanity", value="-2")
    for change in ({"value": "+1"}, {"value": "15/20"}, {"resets": "day"}, {"remove": True}):
        await world.ann.fails("counter", name="Humanity", **change, because="Only this table's GM")
    await world.gm.tap(card, "+1 each")
    assert [await values(world), await values(world, "Orlok")] == [{"Humanity": 6}, {"Humanity": 8}]


async def test_a_scene_and_a_dawn_reset_their_own_counters(world):
    await two_against_two(world)
    await world.ann.does("counter", name="Ammo", most=6, resets="scene")
    await world.ann.does("counter", name="Stress", value="0", most=5, resets="day")
    await world.ann.does("counter", name="Luck", value="3", resets="session")
    for name in ("Ammo", "Stress", "Luck"):
        await world.ann.does("counter", name=name, value="2")
    assert "Ammo 2 → 6" in await world.gm.does("encounter end")
    await world.gm.does("time", **{"pass": "1h"})
    assert await values(world, "Wren") == {"Ammo": 6, "Stress": 2, "Luck": 2}
    assert "Stress 2 → 0" in await world.gm.does("time", **{"pass": "next morning"})
    ammo = await world.ann.does("counter", name="Ammo", value="0")
    await world.gm.tap(await world.gm.tap(ammo, "More"), "End the scene")
    assert await values(world, "Wren") == {"Ammo": 6, "Stress": 0, "Luck": 2}


async def test_leaving_a_fight_does_not_reset_what_only_the_gm_raises(world):
    await two_against_two(world)
    grit = await world.gm.does(
        "counter", name="Grit", value="1/3", resets="scene", character="Wren"
    )
    await world.gm.tap(await world.gm.tap(grit, "More"), "Only the GM raises it")
    await world.ann.does("encounter remove")
    assert await values(world, "Wren") == {"Grit": 1}


async def test_a_secret_npcs_counter_reaches_the_gm_alone(world):
    await secret_npc(world.gm)
    options = {"name": SECRET_WORD, "character": "Stranger"}
    await world.gm.tap(await world.gm.does("counter", **options, most=3, resets="day"), "−1")
    await world.gm.does("time", **{"pass": "1 day"})
    await world.ann.does("log")
    assert await values(world, "Stranger") == {SECRET_WORD: 3}
    assert not [card for card in world.history(world.ann) if SECRET_WORD in card]


async def test_a_characters_file_holds_its_counters(world):
    await vampire(world.ann)
    await world.ann.does("counter", name="Ammo", value="4/6")
    file = ("vesna.json", attached(world, await world.ann.does("character export")))
    await world.bob.does("character import", file=file, name="Twin")
    assert await values(world, "Twin") == {"Ammo": 4}
