import pytest

from tests.support import steps


@pytest.mark.parametrize("size", ["usual", "large"])
@pytest.mark.parametrize("name", steps.SCENARIOS)
async def test_a_scene_plays_through_in_few_messages_that_fit(world, monkeypatch, name, size):
    played = await steps.play(world, name, monkeypatch, large=size == "large")
    cards = world.history(world.gm) + world.history(world.ann)
    assert cards
    assert not [card for card in cards if "The whole text is in the file" in card]
    assert all(step.writes for step in played)
    assert not [
        (step.action, len(step.writes), len(step.public), [card.title for card in step.cards])
        for step in played
        if len(step.writes) > 3 or len(step.public) > 2
    ]
