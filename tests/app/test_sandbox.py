"""Lines typed in the sandbox, and the files that it will keep a game in."""

import shutil
from pathlib import Path

import pytest
import simcord.preview

from bot.app.sandbox import page, table, typed
from rules.refusal import Refusal
from storage.errors import Unusable

PEOPLE = {"Player 1": 1, "Player 2": 2}


@pytest.mark.parametrize(
    ("line", "command", "options"),
    [
        ("/roll 4dF", "roll", {"dice": "4dF"}),
        (
            " /Roll  dice: 3d6 # note: run  Hidden:yes",
            "roll",
            {"dice": "3d6 # note: run", "hidden": True},
        ),
        ("/say Out of character: tea?", "say", {"text": "Out of character: tea?"}),
        ("/say psst:run\nNow! to:GM", "say", {"text": "psst:run\nNow!", "to": "GM"}),
        ('/say "Go to:it" as:Owl', "say", {"text": '"Go to:it"', "as": "Owl"}),
        ("/say text: Hello character: Vesna", "say", {"text": "Hello", "character": "Vesna"}),
        ("/say character: Vesna", "say", {"character": "Vesna"}),
        ("/blood  feed", "blood feed", {}),
        ("/gm add @player 2", "gm add", {"member": 2}),
        ("/risus roll Cab Driver target:10", "risus roll", {"cliche": "Cab Driver", "target": 10}),
    ],
)
async def test_a_line_is_read_as_people_type_it(world, line, command, options):
    assert typed.read(line, world.bot.tree, PEOPLE) == (command, options)


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("/", "no command"),
        ("/blod feed", "Did you mean blood"),
        ("/blood", "/blood feed"),
        ("/roll", "needs dice:"),
        ("/roll die:4dF", "takes dice"),
        ("/roll 4dF hidden:maybe", "hidden can be"),
        ("/risus roll Fence target:ten", "whole number"),
        ("/gm add player", "Player 1 or Player 2"),
        ("/character import file:x.json", "takes a file"),
    ],
)
async def test_a_line_that_cannot_run_says_why(world, line, because):
    with pytest.raises(Refusal, match=because):
        typed.read(line, world.bot.tree, PEOPLE)


def test_only_a_slash_begins_a_new_command():
    assert typed.lines(" /say One\n\nTwo\n\n /roll 1d6\n") == ["/say One\n\nTwo", "/roll 1d6"]


def test_every_patch_finds_its_one_place_in_simcord():
    folder = Path(simcord.preview.__file__).with_name("static")
    for path, patches in page.PATCHES.items():
        text = (folder / (path[1:] or "index.html")).read_text()
        assert {piece: text.count(piece) for piece in patches} == dict.fromkeys(patches, 1)


def test_a_real_bots_database_and_other_files_are_left_alone(tmp_path):
    real = shutil.copy(Path(__file__).parents[1] / "fixtures/0.1.0/derring.db", tmp_path)
    with pytest.raises(Unusable, match="real servers"):
        table.require_own_database(Path(real))
    with pytest.raises(Unusable, match="not a game"):
        table.require_own_database(Path(__file__))
