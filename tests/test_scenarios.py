import pkgutil
from importlib import import_module

import pytest

from tests import scenarios

NAMES = [module.name for module in pkgutil.iter_modules(scenarios.__path__)]


@pytest.mark.parametrize("size", ["usual", "large"])
@pytest.mark.parametrize("name", NAMES)
async def test_a_scene_plays_through_and_every_card_fits(world, name, size):
    scene = import_module(f"tests.scenarios.{name}")
    await scene.prepare(world.gm, world.ann, world.bob, large=size == "large")
    await scene.play(world.gm, world.ann, world.bob)
    cards = world.history(world.gm) + world.history(world.ann)
    assert cards
    assert not [card for card in cards if "The whole text is in the file" in card]
