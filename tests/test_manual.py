"""The manual: its commands exist, its examples are accepted, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from discord import AppCommandOptionType, app_commands

from bot.app.reference import reference
from bot.engine.core.versions import SHAPES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOT_COMMANDS = ("/coin", "/healthz", "/metrics", "/data/", "/api/", "/etc/")
READERS = {AppCommandOptionType.integer: int, AppCommandOptionType.boolean: "True".__eq__}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def written_commands(page):
    """Each slash command in backticks, or on a line of a code block."""
    found = re.findall(r"`(/[a-z][^`]*)`|^(/[a-z].*)$", page.read_text("utf-8"), flags=re.MULTILINE)
    typed = (" ".join((inline or line).split()) for inline, line in found)
    return [each for each in typed if not each.startswith(NOT_COMMANDS)]


def read(tree, typed):
    """The command, and its options unless the text only names it."""
    command, _, rest = typed[1:].partition(" ")
    command = tree.get_command(command)
    if isinstance(command, app_commands.Group) and rest:
        below, _, rest = rest.partition(" ")
        command = command.get_command(below)
    assert command, f"no such command: {typed}"
    if not rest:
        return command, None
    declared = {option.display_name: option for option in command.parameters}
    first, *pairs = re.split(rf"(?:^| )({'|'.join(declared)}):", rest)
    given = dict(zip(pairs[::2], map(str.strip, pairs[1::2]), strict=True))
    if first:  # Discord puts what follows a command into its first option
        given[next(iter(declared))] = first
    if any(option.required and name not in given for name, option in declared.items()):
        return command, None
    return command, {name: value_of(declared[name], text) for name, text in given.items()}


def value_of(option, text):
    chosen = [choice.value for choice in option.choices if choice.name.lower() == text.lower()]
    return chosen[0] if chosen else READERS.get(option.type, str)(text)


@every_page
async def test_every_example_is_accepted_once_the_others_have_set_the_scene(world, page):
    examples = [(typed, *read(world.bot.tree, typed)) for typed in written_commands(page)]
    waiting = {typed: (command, given) for typed, command, given in examples if given}
    refusals = {}
    for _ in range(3):
        for typed, (command, given) in list(waiting.items()):
            refusals[typed] = await world.gm.slash(command.qualified_name, **given)
            if not refusals[typed].refused:
                del waiting[typed], refusals[typed]
    assert not refusals


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


async def test_the_command_reference_is_current(world):
    written = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert written == reference(world.bot.tree), "A command changed. Run: make docs"


def test_every_kind_of_document_is_listed():
    page = (ROOT / "docs" / "stored-data.md").read_text("utf-8")
    kinds = [kind for kind in SHAPES if not kind.startswith("test")]
    assert [kind for kind in kinds if f"`{kind}`" not in page] == []
