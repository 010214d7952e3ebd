"""Discord's limits on commands, and the limits that text options declare to it."""

import pytest
from discord import app_commands

from bot.discord_io.autocomplete import describe_shared_options
from bot.features.characters.values import LONGEST
from bot.features.speech.brackets import LONGEST_TEXT
from rules.dice.limits import MOST_CHARACTERS
from rules.sparks.effects import EFFECT_LIMIT
from rules.text import NAME_LIMIT, NOTE_LIMIT, PHRASE_LIMIT

TEXT = 3  # Discord's number for the type of option


def nodes(node):
    yield node
    for child in node.get("options", []):
        yield from nodes(child)


async def test_every_command_is_described_and_within_discords_limits(world):
    tree = world.bot.tree
    for command in (each.to_dict(tree) for each in tree.get_commands()):
        size = 0
        assert command["contexts"]
        assert command["integration_types"]
        for node in nodes(command):
            where, choices = f"/{command['name']} {node['name']}", node.get("choices", [])
            assert 1 <= len(node["description"]) <= 100, where
            assert not node["description"].endswith("…"), where
            assert len(node.get("options", [])) <= 25, where
            assert len(choices) <= 25, where
            if node["type"] == TEXT and node is not command and not choices:
                assert 1 <= node["max_length"] <= 6000, where
            size += len(node["name"] + node["description"])
            size += sum(len(f"{choice['name']}{choice['value']}") for choice in choices)
        assert size <= 8000, command["name"]


@pytest.mark.parametrize(
    ("command", "option", "limit"),
    [
        ("say", "text", LONGEST_TEXT),
        ("character note", "text", NOTE_LIMIT),
        ("character rename", "name", NAME_LIMIT),
        ("character edit", "value", LONGEST),
        ("fudge stunt", "text", PHRASE_LIMIT),
        ("machine design", "effect", EFFECT_LIMIT),
        ("roll", "dice", MOST_CHARACTERS),
    ],
)
async def test_a_text_option_declares_its_handlers_limit(world, command, option, limit):
    [found] = [each for each in world.bot.tree.walk_commands() if each.qualified_name == command]
    assert found.get_parameter(option).max_value == limit


def test_a_new_option_takes_a_phrase_unless_it_has_its_own_range():
    @app_commands.command()
    async def sing(interaction, verse: str, name: app_commands.Range[str, 1, 7]): ...

    describe_shared_options(sing)
    assert [option.max_value for option in sing.parameters] == [PHRASE_LIMIT, 7]
