"""A new Discipline that is nearly a listed one."""

import pytest

from bot.features.homebrew import state


@pytest.mark.parametrize(("label", "kept"), [("Presence", "Presence"), ("As typed", "Presense")])
async def test_the_gm_is_asked_before_anything_is_stored(world, label, kept):
    asked = await world.gm.does(
        "gm homebrew", kind="clan", name="Baali", details="Presense, Daimonion"
    )
    assert not await world.look(state.entries)
    await world.gm.tap(asked, label)
    assert [each.details for each in await world.look(state.entries)] == [f"{kept}, Daimonion"]
