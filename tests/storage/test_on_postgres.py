"""Every command works on PostgreSQL too, with whatever queries of its own it has."""

import pkgutil
from importlib import import_module

import pytest

from tests import scenarios
from tests.support.databases import sql


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


@pytest.mark.parametrize(
    "name", [module.name for module in pkgutil.iter_modules(scenarios.__path__)]
)
async def test_a_scene_plays_through(world, database_url, name):
    scene = import_module(f"{scenarios.__name__}.{name}")
    await scene.prepare(world.gm, world.ann, world.bob, large=False)
    await scene.play(world.gm, world.ann, world.bob)
    assert await sql(database_url, "SELECT 1 FROM journal LIMIT 1")
