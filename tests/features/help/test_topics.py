"""Words that people look up."""

import pytest


@pytest.mark.parametrize(
    ("topic", "answer"),
    [
        ("companion", "/character list"),
        ("sidekick", "/character list"),
        ("away", "stops your pings"),
        ("Integrations", "Server Settings"),
        ("homebrew", "/gm homebrew"),
    ],
)
async def test_help_finds(world, topic, answer):
    assert answer in await world.ann.does("help", topic=topic)
