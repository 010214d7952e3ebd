"""/roll with the name of something on the caller's sheet."""

import pytest


@pytest.fixture
async def vesna(world):
    await world.ann.does("risus create", name="Vesna", cliches="Fence (4), Ferryman (3), Diva (3)")
    return world.ann


async def test_a_cliche_is_rolled_by_its_own_game(world, vesna):
    world.dice.will_show(3, 3, 3, 3, 1, 1, 1)
    rolled = await vesna.does("roll", dice="fence VS 10")
    assert list(world.dice.queued) == [1, 1, 1]
    world.dice.queued.clear()
    world.dice.will_show(3, 3, 3, 3)
    assert rolled.text == (await vesna.does("risus roll", cliche="Fence", target=10)).text


async def test_the_beginning_of_a_name_will_do_unless_it_begins_two(vesna):
    assert "Ferryman" in await vesna.does("r", dice="ferr")
    await vesna.fails("roll", dice="fe", because="Fence or Ferryman")


async def test_a_macro_wins_a_clash(vesna):
    await vesna.does("macro save", name="Fence", dice="d1+40")
    assert "rolls 41" in await vesna.does("roll", dice="Fence")


async def test_it_can_be_hidden(vesna):
    assert (await vesna.does("roll", dice="Diva", hidden=True)).private


async def test_nothing_after_the_name_is_ignored(vesna):
    await vesna.fails("roll", dice="Fence +2", because="Only a number to beat")
    await vesna.fails("roll", dice="Fence vs 0", because="against 1 to")
    await vesna.fails("roll", dice="Fense", because="Did you mean Fence?")


async def test_it_is_only_ever_the_callers_sheet(world, vesna):
    await world.gm.fails("roll", dice="Fence", because="no macro called")


async def test_each_of_a_players_characters_is_looked_at(world, vesna):
    await vesna.does("fudge create", name="Wren", role="Fast")
    assert "Wren" in await vesna.does("roll", dice="Quick")
    assert "Vesna" in await vesna.does("roll", dice="Diva")


async def test_macros_dice_and_the_sheet_are_suggested(vesna):
    await vesna.does("macro save", name="Dagger", dice="d4")
    assert (await vesna.suggestions("roll", "dice", "d"))[:3] == ["Dagger", "d20", "Diva"]
    assert "Diva" not in await vesna.suggestions("odds", "dice")


@pytest.mark.parametrize("typed", ["Quick vs 6", "Quick vs Good", "Quick +1"])
async def test_a_game_without_targets_takes_none_and_suggests_none(world, typed):
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.ann.fails("roll", dice=typed, because="with no number to beat")


async def test_refusals_name_what_would_work(vesna):
    await vesna.fails("roll", dice="Fence + blood", because="use /risus roll")
    await vesna.fails("odds", dice="Fence vs 10", because="give dice")


async def test_any_sum_of_traits_is_suggested_once_it_is_begun(world):
    await world.ann.does("spark create", name="Otto", quick=True)
    assert await world.ann.suggestions("roll", "dice", "wits + sc") == ["Wits + Science"]
    assert "Wits + Dodge" in await world.ann.suggestions("roll", "dice", "Wits +")


async def test_a_fallen_characters_missing_roll_is_explained(world):
    await world.ann.does("agent create", name="Rook", origin="Trained", ability="Combat")
    await world.gm.does("agent damage", character="Rook", amount=99)
    await world.ann.fails("roll", dice="Intelligence", because="Rook is dead")
    await world.ann.fails("say", text="[[Intelligence]]", because="Rook is dead")


@pytest.mark.parametrize("typed", ["Wits+Science vs 7 # bomb", "wits + science diff 7 ! bomb"])
async def test_a_roll_from_the_sheet_takes_a_label(world, typed):
    await world.ann.does("spark create", name="Otto", quick=True)
    rolled = await world.ann.does("roll", dice=typed)
    assert rolled.text.splitlines()[1] == "bomb"
    assert "difficulty 7" in rolled.text.lower()
    assert "bomb" in await world.ann.does("log")
    await world.ann.fails("odds", dice=typed, because="give dice")


async def test_a_cliche_may_hold_the_mark_of_a_label(world):
    await world.ann.does("risus create", name="Kit", cliches="Fan (4), Fan #1 (3), Cook (3)")
    world.dice.will_show(1, 1, 1, 6)
    rolled = await world.ann.does("roll", dice="Fan #1 vs 5 # cheer")
    assert list(world.dice.queued) == [6]
    assert rolled.text.splitlines()[1] == "cheer"
    world.dice.queued.clear()


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("p 3d6", "give 3d6 as the dice, and set the hidden option"),
        ("roll 2d8+1", "Write 2d8+1"),
        ("Stealth d20+5", "as in d20+5 Stealth"),
        ("sr9", "9d6t5"),
    ],
)
async def test_words_before_dice_get_a_hint_with_those_dice(vesna, typed, hint):
    await vesna.fails("roll", dice=typed, because=hint)


async def test_a_deleted_macro_is_not_taken_for_something_on_the_sheet(vesna):
    await vesna.does("macro save", name="Fence", dice="d1+40")
    listed = await vesna.does("macro list")
    await vesna.does("macro delete", name="Fence")
    assert (await vesna.pick(listed, "Roll one", "Fence")).refused_because("no macro called")


async def test_a_macro_that_was_saved_over_can_be_put_back(vesna):
    await vesna.does("macro save", name="Axe", dice="d1+40")
    await vesna.tap(await vesna.does("macro save", name="axe", dice="d1"), "Put it back")
    rolled = await vesna.does("roll", dice="axe ! the door")
    assert "rolls 41" in rolled
    assert "the door" in rolled
