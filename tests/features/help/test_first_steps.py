"""Ready characters and practice scenes, in every game."""

import itertools
import random

import pytest

from bot.engine.play.games import games
from bot.features.help.actions import Practise
from tests.support.databases import sql
from tests.support.dice import ScriptedDice
from tests.support.table import directly, offered_name, quick_start

pytestmark = pytest.mark.parametrize("key", games())


async def stored(world):
    return await sql(world.url, "SELECT key, body FROM documents ORDER BY key")


async def archetypes_card(person, key):
    page = await person.does("help", topic=games()[key].title)
    return await person.tap(page, "Make me a character")


def test_archetypes_are_finished_and_unlike_each_other(key):
    game = games()[key]
    sheets = [each.sheet(ScriptedDice()) for each in game.guide.archetypes]
    assert len(sheets) >= 3
    assert not any(map(game.sheet_type.unfinished, sheets))
    assert all(one != other for one, other in itertools.combinations(sheets, 2))


async def test_a_newcomer_names_a_character_and_rolls_at_the_next_tap(world, key):
    ann = world.ann
    for archetype in games()[key].guide.archetypes:
        form = await ann.tap(await archetypes_card(ann, key), archetype.title)
        made = await ann.submit(form, name=f"My {archetype.title}")
        assert (await world.character(f"My {archetype.title}")).owner == ann.id
        world.dice.will_show(1)
        rolled = await ann.tap(made, made.labels[0])
        assert not rolled.private
        assert not world.dice.queued


async def test_a_second_tap_makes_nothing_and_says_who_is_being_played(world, key):
    await quick_start(world.ann, key)
    [first] = await world.characters()
    again = await archetypes_card(world.ann, key)
    assert f"You already play {first.plain_name}" in again
    form = await world.ann.tap(again, games()[key].guide.archetypes[0].title)
    assert offered_name(form) == games()[key].guide.spare_names[0]
    assert len(await world.characters()) == 1


@pytest.mark.parametrize("has_character", [False, True])
async def test_practice_is_played_by_tapping_and_leaves_everything_as_it_was(
    world, key, has_character
):
    ann = world.ann
    if has_character:
        await quick_start(ann, key)
    before = await stored(world)
    card = await ann.tap(await ann.does("help", topic=games()[key].title), "Practice scene")
    await world.restart()
    while "Practise again" not in card.labels:
        card = await ann.tap(card, card.labels[0])
        assert card.private
        assert not card.refused
    assert ("Make me a character" in card.labels) != has_character
    assert await stored(world) == before


async def test_the_same_taps_give_the_same_practice(world, key):
    action = Practise(game=key, seed=7, moves="00")
    one, other = [(await directly(world.ann, action)).messages[0].content for _ in range(2)]
    assert one.text == other.text


def test_every_practice_is_short_whatever_is_tapped(key):
    guide = games()[key].guide
    for seed, archetype in itertools.product(range(20), guide.archetypes):
        dice, taps = ScriptedDice(seed=seed), random.Random(seed)
        lessons = guide.practice(archetype.name, archetype.sheet(dice), dice)
        lesson = next(lessons)
        for _ in range(15):
            if lesson.moves:
                assert len(lesson.moves) <= 10
                lesson = lessons.send(taps.choice(lesson.moves))
        assert not lesson.moves
