import re

import pytest

from bot.cards import pages
from bot.cards.markup import BOLD, COMMAND, END
from bot.engine.games import games
from bot.features.help.actions import ShowRule
from bot.features.help.handlers import lookup
from bot.features.help.views.guides import PAGES
from tests.support.sim import Answer
from tests.support.table import directly


@pytest.mark.parametrize("key", games())
async def test_a_newcomer_rolls_within_three_taps(world, key):
    front = await world.ann.does("help")
    assert "What do you want to play?" in front
    page = await world.ann.tap(front, games()[key].title)
    assert re.search(r"</[a-z ]+:\d+>", page.markdown)
    made = await world.ann.tap(page, "Make me a character")
    world.dice.will_show(1)
    for control in made.controls:  # one of them must roll at once
        if "label" in control:
            rolled = await world.ann.tap(made, control["label"])
        else:
            first = control["options"][0]["label"]
            rolled = await world.ann.pick(made, control["placeholder"], first)
        if not world.dice.queued:
            break
    assert not rolled.private
    assert not world.dice.queued


async def test_every_command_that_help_names_exists(world):
    known = {command.qualified_name for command in world.bot.tree.walk_commands()}
    guides = [game.guide.steps for game in games().values()]
    text = " ".join(line for lines in (*PAGES.values(), *guides) for line in lines)
    assert set(re.findall(f"{COMMAND}(.*?){END}", text)) <= known


async def test_every_example_on_the_dice_page_rolls(world):
    examples = re.findall(f"{BOLD}(.*?){BOLD}", " ".join(PAGES["Dice"]))
    assert len(examples) > 3
    for dice in examples:
        await world.ann.does("roll", dice=dice)


async def test_credits_are_one_tap_away(world):
    page = await world.ann.tap(await world.ann.does("help"), "Credits")
    for words in ("S. John Ross", "Open Game Content", "Derek the Bard", "unofficial"):
        assert words in page


async def test_help_finds_a_page_by_a_word_and_offers_no_character_in_a_dm(world):
    for typed, title in (("gm", "Running a table"), ("/blood", "Risus"), ("undo", "Characters")):
        assert (await world.ann.does("help", topic=typed)).text.startswith(title)
    assert "Did you mean" in await world.ann.fails("help", topic="credtis")
    page = Answer(await world.ann.actor.user.slash("help", topic="risus"))
    assert "Make me a character" not in page.labels


async def test_every_topic_is_found_by_its_suggestion_and_fits_a_card(world):
    topics = [topic for game in games().values() for topic in game.topics()]
    labels = lookup.TOPICS.offer(None, {})
    assert len(set(labels)) == len(topics)
    for topic, label in zip(topics, labels, strict=True):
        reply = await directly(world.ann, ShowRule(topic=label))
        assert reply.messages[0].content.lines == [topic.text]
        assert pages.size(topic.text) <= pages.ROOM


async def test_rules_are_found_by_name_by_kind_and_by_browsing(world):
    assert "Celerity" in await world.ann.does("rules", topic=" BRUJAH ")
    assert "Brujah" in (await world.ann.does("rules", topic="clans")).options("Choose")
    assert "Did you mean Brujah?" in await world.ann.fails("rules", topic="Brujha")
    kinds = await world.ann.tap(await world.ann.does("rules"), "Risus")
    clans = await world.ann.pick(kinds, "Choose", "Clan")
    assert "Celerity" in await world.ann.pick(clans, "Choose", "Brujah")
