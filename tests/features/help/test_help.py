import re

import pytest

from bot.cards import pages
from bot.cards.markup import BOLD, COMMAND, END
from bot.engine.play.games import games
from bot.features.help.actions import ShowHelp, ShowRule
from bot.features.help.autocomplete import PAGES as HELP_PAGES
from bot.features.help.autocomplete import TOPICS
from bot.features.help.pages import PAGES
from tests.support.sim import Answer
from tests.support.table import directly, vampire


@pytest.mark.parametrize("key", games())
async def test_each_game_has_a_page_whose_commands_can_be_tapped(world, key):
    front = await world.ann.does("help")
    assert "What do you want to play?" in front
    page = await world.ann.tap(front, games()[key].title)
    assert re.search(r"</[a-z ]+:\d+>", page.markdown)


async def test_the_front_page_has_the_five_commands_and_this_tables_games(world):
    await vampire(world.ann)
    front = await world.bob.does("help")
    assert front.text.startswith("This table plays Risus")
    assert set(re.findall(r"</([a-z ]+):", front.markdown)) == {
        *("help", "sheet", "roll", "say", "todo"),
        "gm screen",
    }
    assert games()["sparks"].guide.pitch not in front
    assert "Integrations" not in front


async def test_a_manager_is_told_which_commands_to_hide(world):
    await vampire(world.ann)
    hint = (await world.member("boss", manage_guild=True).does("help")).text.splitlines()[-1]
    assert "Integrations" in hint
    hidden = set(re.findall(r"/([a-z]+)", hint))
    commands = world.bot.tree.get_commands()
    of_games = {each.name for each in commands if each.module.startswith("bot.games")}
    assert hidden == of_games - {"risus", "blood", "fight"}


@pytest.mark.parametrize("topic", ["safety", "x-card", "X card"])
async def test_the_safety_tools_are_found(world, topic):
    page = await world.ann.does("help", topic=topic)
    assert "/pause" in page
    assert "/table lines" in page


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
    await world.ann.fails("help", topic="credtis", because="Did you mean Credits?")
    page = Answer(await world.ann.actor.user.slash("help", topic="risus"))
    assert "Make me a character" not in page.labels


async def test_every_topic_is_found_by_its_suggestion_and_fits_a_card(world):
    topics = [topic for game in games().values() for topic in game.topics()]
    labels = await world.look(lambda context: TOPICS.offer(context, {}))
    assert len(set(labels)) == len(topics)
    for topic, label in zip(topics, labels, strict=True):
        reply = await directly(world.ann, ShowRule(topic=label))
        cards = [reply.messages[0].content]
        while turn := [each for each in cards[-1].controls if each.label == "Next"]:
            cards.append((await directly(world.ann, turn[0].action)).messages[0].content)
        assert "\n".join(line for card in cards for line in card.lines) == topic.text
        assert all(card.private and pages.fits(card.lines) for card in cards)


async def test_rules_are_found_by_name_by_kind_and_by_browsing(world):
    assert "Celerity" in await world.ann.does("rules", topic=" BRUJAH ")
    assert "Brujah" in (await world.ann.does("rules", topic="clans")).options("Choose")
    await world.ann.fails("rules", topic="Brujha", because="Did you mean Brujah?")
    kinds = await world.ann.tap(await world.ann.does("rules"), "Risus")
    clans = await world.ann.pick(kinds, "Choose", "Clan")
    assert "Celerity" in await world.ann.pick(clans, "Choose", "Brujah")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("daring do", "Daring-Do"),
        ("DARINGDO", "Daring-Do"),
        ("cliche", "Clichés"),
        ("double pump", "Double-pump"),
        ("what is frenzy?", "Frenzy"),
        ("lucky shot", "Lucky Shots"),
    ],
)
async def test_a_rule_is_found_however_its_name_is_typed(world, typed, title):
    assert (await world.ann.does("rules", topic=typed)).text.startswith(f"{title}\n")


async def test_help_falls_back_on_the_rules_in_private(world):
    found = await world.ann.does("help", topic="brujah")
    assert "Celerity" in found
    assert found.private


@pytest.mark.parametrize("command", ["help", "rules"])
@pytest.mark.parametrize("typed", ["zq", "spaceship", "???", "x" * 200], ids=len)
async def test_a_guess_is_offered_only_when_it_is_close(world, command, typed):
    refused = await world.ann.fails(command, topic=typed, because="on its own")
    assert "Did you mean" not in refused


async def test_help_finds_a_page_for_every_command(world):
    for command in world.bot.tree.walk_commands():
        if command.root_parent or command.name not in ("help", "rules"):
            reply = await directly(world.ann, ShowHelp(topic=f"/{command.qualified_name}"))
            assert reply.messages[0].content.title in HELP_PAGES.offer(None, {})


@pytest.mark.parametrize(
    ("typed", "found"), [("DP", "Daring-Do"), ("ac", "Attack and AC"), ("TN", "Target numbers")]
)
async def test_an_abbreviation_finds_its_rule(world, typed, found):
    assert (await world.ann.does("rules", topic=typed)).text.startswith(found)


async def test_a_refused_player_is_told_what_they_can_do(world):
    await world.ann.fails("gm refresh", because="Ask someone with Manage Channels")
    await world.gm.does("gm add", member=world.gm)
    await world.ann.fails("gm refresh", because=f"Ask <@{world.gm.id}>")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("daring do", "Daring-Do"),
        ("inventory", "Items"),
        ("buff", "Conditions"),
        ("risus", "Risus"),
    ],
)
async def test_help_prefers_what_has_that_name_to_what_mentions_it(world, typed, title):
    assert (await world.ann.does("help", topic=typed)).text.startswith(f"{title}\n")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("/rol", "Dice"),
        ("erase my data", "Privacy"),
        ("how do I delete my account?", "Privacy"),
        ("delete my character", "Characters"),
        ("make a character", "What do you want to play?"),
        ("how do I get started", "What do you want to play?"),
        ("change my character's name", "Characters"),
        ("who is the GM", "Running a table"),
        ("give an item to someone", "Items"),
        ("I made a mistake", "Characters"),
        ("how does frenzy work", "Frenzy"),
    ],
)
async def test_help_understands_a_plain_phrase(world, typed, title):
    assert (await world.ann.does("help", topic=typed)).text.startswith(f"{title}\n")


async def test_a_long_rule_is_paged_in_private_and_a_page_can_be_shared(world):
    first = await world.ann.does("rules", topic="Trained")
    assert "Level 10" not in first
    assert not world.history(world.bob)
    second = await world.ann.tap(first, "Next")
    assert second.private
    assert second.message.id == first.message.id
    await world.ann.tap(second, "Share")
    [shared] = world.history(world.bob)
    assert "Level 10" in shared
    assert f"Shared by <@{world.ann.id}>" in shared
    assert shared.labels == ["Previous"]
    assert not world.exists(second)
    assert (await world.bob.tap(shared, "Previous")).private
    assert "Level 10" in world.history(world.bob)[0]
