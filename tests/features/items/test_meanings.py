import pytest

from bot.engine.cast import characters
from bot.engine.play import belongings
from rules.model import Model
from tests.support.table import vampire


def held(world):
    def read(context):
        return {i.name: i.count for i in belongings.of(characters.party(context, Model)[0])}

    return world.look(read)


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("20 arrows", {"arrows": 20}),
        ("1,500 gold", {"gold": 1500}),
        ("3 bottles of rum", {"bottles of rum": 3}),
        ("2 torches", {"Torch": 3}),
        ("10 foot pole", {"10 foot pole": 1}),
    ],
)
async def test_a_number_before_a_name_is_its_count_unless_it_measures(world, typed, items):
    await vampire(world.ann)
    await world.ann.does("item add", name="Torch")
    await world.ann.does("item add", name=typed)
    assert await held(world) == {"Torch": 1} | items


@pytest.mark.parametrize(
    ("answer", "items"), [("pistol ×45", {"pistol": 45}), ("One “45 pistol”", {"45 pistol": 1})]
)
async def test_a_number_that_could_be_either_is_asked_about(world, answer, items):
    await vampire(world.ann)
    asked = await world.ann.does("item add", name="45 pistol", bonus=1)
    assert asked.private
    await world.gm.tap(await world.ann.tap(asked, answer), "Approve")
    assert await held(world) == items


async def test_the_button_that_would_only_take_an_item_away_says_so(world):
    await vampire(world.ann)
    crown = await world.ann.tap(await world.ann.does("item add", name="Crown"), "Open")
    await world.ann.tap(crown, "Use up")
    assert await held(world) == {}
