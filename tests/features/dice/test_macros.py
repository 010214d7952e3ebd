import pytest

from bot.features.dice.state import macros_of


async def macros(person):
    saved = (await person.world.look(macros_of, person)).saved
    return {macro.name: macro.dice for macro in saved}


async def saves(person, name="Zoë’s Sword", dice="d20+5"):
    return await person.does("macro save", name=name, dice=dice)


async def test_a_macro_is_rolled_by_its_name_as_people_type_it(world):
    saved = await saves(world.ann)
    assert saved.private
    await world.restart()
    world.dice.will_show(10, 11, 12)
    rolled = await world.ann.does("roll", dice=" zoe's  SWORD ")
    assert "rolls 15\nZoë’s Sword\n" in rolled
    assert "rolls 16\nZoë’s Sword" in await world.bob.tap(rolled, "Again")
    assert not (await world.ann.tap(saved, "Roll it")).private
    assert "Mean 15.5" in await world.ann.does("odds", dice="zoe's sword")


@pytest.mark.parametrize(
    ("dice", "extras", "label", "rolled"),
    [
        ("d20+5", "+2", "", "1d20 + 5 + 2"),
        ("d20+5 vs 12 # slash", " -1 adv", " · slash", "2d20kh1 + 5 − 1 vs 12"),
        ("d20 vs 12", " VS 18", "", "1d20 vs 18"),
        ("d20", " dc 15", "", "1d20 vs 15"),
        ("d8+3", " *2", "", "(1d8 + 3) * 2"),
        ("2x d6 # slash", " # the ogre", " · the ogre", "2x 1d6"),
        ("d20 vs 12", " +1 the ogre", " · the ogre", "1d20 + 1 vs 12"),
        ("4dF adv", "+1", "", "4dF adv + 1"),
    ],
)
async def test_something_can_be_added_for_one_roll(world, dice, extras, label, rolled):
    await saves(world.ann, "Two-hander", dice)
    lines = (await world.ann.does("roll", dice=f"two-hander{extras}")).text.split("\n")
    assert lines[1] == f"Two-hander{label}"
    assert rolled in [line.partition(" · ")[0] for line in lines]


async def test_nothing_is_added_to_several_rolls(world):
    await saves(world.ann, "Bite", "d20; d6")
    await world.ann.fails("roll", dice="bite +2", because="several rolls")


@pytest.mark.parametrize(
    "name", ["d20", "D 6", "dF", "2 swords", "ď6", "ｄ６", "(a) d6", "#x", "-1"]
)
async def test_a_name_cannot_look_like_dice(world, name):
    await world.ann.fails("macro save", name=name, dice="d4", because="mistaken for dice")


async def test_dice_are_checked_when_they_are_saved(world):
    await world.ann.fails("macro save", name="Stats", dice="4d6 kk3", because="▸kk3")
    assert await macros(world.ann) == {}
    assert "no macros" in await world.ann.does("macro list")


async def test_a_near_miss_is_never_rolled(world):
    await saves(world.ann, "Sword")
    await world.ann.fails("roll", dice="swor", because="Did you mean Sword?")
    assert "Sword" not in await world.bob.fails("roll", dice="sword", because="no macro")


async def test_macros_are_suggested_but_never_in_place_of_dice(world):
    await saves(world.ann, "Sword")
    await saves(world.ann, "Dagger d4")
    usual = ["d20", "3d6", "4dF", "5d10t6f1"]
    assert await world.ann.suggestions("roll", "dice") == ["Dagger d4", "Sword", *usual]
    assert await world.ann.suggestions("r", "dice", "sw") == ["Sword"]
    assert await world.ann.suggestions("roll", "dice", "d4") == []
    assert await world.ann.suggestions("macro delete", "name", "d4") == ["Dagger d4"]
    assert await world.bob.suggestions("roll", "dice") == usual


async def test_replacing_or_deleting_a_macro_shows_what_it_was(world):
    await saves(world.ann, "Sword", "d8")
    assert "It was d8" in await saves(world.ann, "sword", "d10")
    deleted = await world.ann.does("macro delete", name="SWORD")
    assert "d10" in deleted
    assert await macros(world.ann) == {}
    await world.ann.tap(deleted, "Save it again")
    assert await macros(world.ann) == {"sword": "d10"}


async def test_a_hundred_long_macros_are_all_listed_and_no_more_are_saved(world):
    dice = "*".join(["d1"] * 166)
    names = [f"M{number:02}" + "_" * 57 for number in range(100)]
    await world.deliver(*[world.ann.payload("macro save", name=n, dice=dice) for n in names])
    await world.ann.fails("macro save", name="More", dice="d6", because="100 macros")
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
