import pytest


async def saves(person, name="Zoë’s Sword", dice="d20+5"):
    return await person.does("macro save", name=name, dice=dice)


async def test_a_macro_is_rolled_by_its_name_as_people_type_it(world):
    saved = await saves(world.ann)
    assert saved.private
    await world.restart()
    world.dice.will_show(10, 11, 12)
    rolled = await world.ann.does("roll", dice=" zoe's  SWORD ")
    assert "rolls 15\nZoë’s Sword\n1d20 + 5" in rolled
    assert "rolls 16\nZoë’s Sword" in await world.bob.tap(rolled, "Again")
    assert not (await world.ann.tap(saved, "Roll it")).private
    assert "Mean 15.5" in await world.ann.does("odds", dice="zoe's sword")


@pytest.mark.parametrize(
    ("dice", "extras", "shown"),
    [
        ("d20+5", "+2", "1d20 + 5 + 2\n"),
        ("d20+5 vs 12 # slash", " -1 adv", "Two-hander · slash\n2d20kh1 + 5 - 1 vs 12\n"),
        ("d20 vs 12", " VS 18", "1d20 vs 18\n"),
        ("2x d6 # slash", " # the ogre", "Two-hander · the ogre\n2x 1d6\n"),
        ("d20 vs 12", " +1 the ogre", "Two-hander · the ogre\n1d20 + 1 vs 12\n"),
        ("4dF adv", "+1", "4dF adv + 1\n"),
    ],
)
async def test_something_can_be_added_for_one_roll(world, dice, extras, shown):
    await saves(world.ann, "Two-hander", dice)
    assert shown in await world.ann.does("roll", dice=f"two-hander{extras}")


async def test_nothing_is_added_to_several_rolls(world):
    await saves(world.ann, "Bite", "d20; d6")
    assert "several rolls" in await world.ann.fails("roll", dice="bite +2")


@pytest.mark.parametrize(
    "name", ["d20", "D 6", "dF", "2 swords", "ď6", "ｄ６", "(a) d6", "#x", "-1"]
)
async def test_a_name_cannot_look_like_dice(world, name):
    assert "mistaken for dice" in await world.ann.fails("macro save", name=name, dice="d4")


async def test_dice_are_checked_when_they_are_saved(world):
    assert "▸kk3" in await world.ann.fails("macro save", name="Stats", dice="4d6 kk3")
    assert "no macros" in await world.ann.does("macro list")


async def test_a_near_miss_is_never_rolled(world):
    await saves(world.ann, "Sword")
    assert "Did you mean Sword?" in await world.ann.fails("roll", dice="swor")
    assert "Sword" not in await world.bob.fails("roll", dice="sword")


async def test_macros_are_suggested_but_never_in_place_of_dice(world):
    await saves(world.ann, "Sword")
    await saves(world.ann, "Dagger d4")
    assert await world.ann.suggestions("roll", "dice") == ["Dagger d4", "Sword"]
    assert await world.ann.suggestions("r", "dice", "sw") == ["Sword"]
    assert await world.ann.suggestions("roll", "dice", "d4") == []
    assert await world.ann.suggestions("macro delete", "name", "d4") == ["Dagger d4"]
    assert await world.bob.suggestions("roll", "dice") == []


async def test_replacing_or_deleting_a_macro_shows_what_it_was(world):
    await saves(world.ann, "Sword", "d8")
    assert "It was d8" in await saves(world.ann, "sword", "d10")
    deleted = await world.ann.does("macro delete", name="SWORD")
    assert "d10" in deleted
    await world.ann.fails("roll", dice="sword")
    await world.ann.tap(deleted, "Save it again")
    assert "1d10" in await world.ann.does("roll", dice="sword")


async def test_a_hundred_long_macros_are_all_listed_and_no_more_are_saved(world):
    dice = "*".join(["d1"] * 166)
    names = [f"M{number:02}" + "_" * 57 for number in range(100)]
    await world.deliver(*[world.ann.payload("macro save", name=n, dice=dice) for n in names])
    assert "100 macros" in await world.ann.fails("macro save", name="More", dice="d6")
    await saves(world.ann, names[0], "d6")
    page, listed = await world.ann.does("macro list"), []
    while True:
        assert "whole text" not in page
        listed += page.options("Roll one")
        if "Next" not in page.labels:
            break
        page = await world.ann.tap(page, "Next")
    assert listed == names
    assert "rolls 1\nM99" in await world.ann.pick(page, "Roll one", "M99")
