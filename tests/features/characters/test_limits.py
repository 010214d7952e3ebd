"""Characters and files at their limits."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bot.engine.play.games import games
from bot.features.characters import untrusted
from rules.belongings import MOST_EQUIPPED, MOST_ITEMS
from rules.conditions import MOST_CONDITIONS
from tests.support.table import attached, print_sheet, seat_samples, vampire

ABOUT = {"format": "derring-character", "version": 2, "name": "Big", "sheet_version": 1}
FULL = untrusted.MOST_IN_ONE


def laden(letter="*"):
    """Conditions, items and a note at their limits, in text that doubles when it is escaped."""
    names = [f"{number:03}{letter * 57}" for number in range(MOST_ITEMS)]
    about = {"description": letter * 200, "bonus": 1, "applies_to": letter * 200}
    return {
        "note": letter * 1500,
        "conditions": [{"name": name, "modifier": -1} for name in names[:MOST_CONDITIONS]],
        "items": [
            {"name": n, "equipped": at < MOST_EQUIPPED, **about} for at, n in enumerate(names)
        ],
    }


READ_UNDER_CAPS = """
import pathlib, resource, sys
import bot.app.registry
from bot.features.characters import character_file
from rules.refusal import Refusal

resource.setrlimit(resource.RLIMIT_DATA, (200 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for path in sys.argv[1:]:
    try:
        character_file.read(pathlib.Path(path).read_bytes())
    except Refusal as refusal:
        print(ascii(str(refusal)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
def test_a_file_of_a_megabyte_stops_at_its_first_faults_under_a_cap_on_memory(tmp_path):
    hostile = [
        ("risus", {"cliches": [{}] * 349_000}, "groups of fields"),
        ("risus", {"cliches": [[]] * 349_000}, "349,000 entries"),
        ("risus", {"cliches": [0] * 500_000}, "500,000 entries"),
        ("risus", dict.fromkeys(range(90_000), 0), "90,000 entries"),
        ("risus", {"cliches": [dict.fromkeys(range(FULL), 0)] * FULL}, "values"),
        ("risus", {"cliches": [dict.fromkeys(range(58), 0)] * FULL}, "it is missing"),
        ("agents", {"abilities": [{"increases": [[]] * 57}] * FULL}, "cannot be imported"),
        ("sparks", {"abilities": {"x" * 1_000_000: 1}}, "cannot be imported"),
    ]
    paths = [tmp_path / f"{number}.json" for number in range(len(hostile))]
    for path, (game, sheet, _reason) in zip(paths, hostile, strict=True):
        path.write_text(json.dumps(ABOUT | {"game": game, "sheet": sheet}, separators=(",", ":")))
        assert path.stat().st_size <= 2**20
    program = [sys.executable, "-c", READ_UNDER_CAPS, *paths]
    said = subprocess.check_output(program, text=True, cwd=Path(__file__).parents[3])
    for refusal, (_game, _sheet, reason) in zip(said.splitlines(), hostile, strict=True):
        assert reason in refusal
        assert len(refusal) < 2000


async def test_an_edit_stops_at_its_limits_too(world):
    await vampire(world.ann)
    for value, reason in [
        ("[" + "{}," * 1300 + "{}]", "1,301 entries"),
        ("[" * 4000, "not valid"),
        ("x" * 4001, "4,000 characters"),
    ]:
        await world.ann.fails("character edit", field="cliches", value=value, because=reason)


async def test_at_every_limit_a_sheet_fits_prints_and_round_trips(world):
    await seat_samples(world)
    samples = {hero.profile.game: hero for hero in await world.characters() if hero.owner}
    assert samples.keys() == games().keys()
    gm = world.gm
    for game, hero in samples.items():
        file = json.loads(attached(world, await gm.does("character export", character=hero.ref)))
        file |= laden() | {"name": game}
        await gm.does("character import", file=("c.json", json.dumps(file).encode()))
        sheet = await gm.does("sheet")
        await gm.tap(sheet, "Conditions")
        await gm.tap(await gm.tap(sheet, "Items"), "Next")
        assert b"199***" in attached(world, await gm.tap(await gm.tap(sheet, "More"), "Print"))
        exported = json.loads(attached(world, await gm.does("character export")))
        assert [item["name"] for item in exported["items"]] == [i["name"] for i in file["items"]]
        assert exported["conditions"] == file["conditions"]
    await gm.fails("item add", name="Straw", because="200 kinds")
    assert not [card for card in world.history(gm) if "The whole text is in the file" in card]


async def test_the_printed_sheet_keeps_text_as_text(world):
    await vampire(world.ann, "<b>Vesna</b> $name")
    await world.ann.does("item add", name="<script>", description="a & b")
    printed = await print_sheet(world.ann)
    page = attached(world, printed).decode()
    assert printed.private
    assert "<h1>&lt;b&gt;Vesna&lt;/b&gt; $name</h1>" in page
    assert "<b>&lt;script&gt;</b> · a &amp; b" in page
    assert "Faded Opera Diva" in page
