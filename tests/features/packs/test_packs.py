"""Adding and exporting packs, and reading Markdown notes."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from bot.app.pack_schema import schema
from bot.engine.core.context import seeded_dice
from bot.engine.play import belongings
from bot.features.clocks.state import CLOCK
from bot.features.packs import entries, journal, parts, reading
from rules.refusal import Refusal

DOCS = Path(__file__).parents[3] / "docs"
HEAD = 'format = "derring-pack"\nversion = 1\n'
EVERYTHING = """
house_rule = [{ name = "risus.heal_at_zero", value = "on" }]
stunt = [
  { name = "Wall Skip", role = "Fast", requires = ["Hop"], effect = "Advantage on Quick Defend" },
  { name = "Hop", role = "Fast", text = "A small jump" },
]
npc = [
  { name = "Rats", cliches = "Horde (7)", clan = "Gangrel", secret_note = "Just one rat" },
  { name = "Goon", hd = 2, count = 2, ac = 12, ability = "Combat", note = "Cowards" },
  { name = "Vale", origin = "Trained", ability = "Combat", attributes = "15 10 12 16 11 8" },
  { name = "Brute", dice = 8, health = 7, items = ["Sword", "A key"], text = "Large" },
  { name = "Doktor", dots = "int 4, science 3" },
  { name = "Ogre", role = "Strong", scale = "Good" },
]
clock = [{ name = "Doom", segments = 8, filled = 3 }]
table = [{ name = "Weather", entries = ["1-3 Rain", "4-6 Fog"] }]
[[page]]
name = "Gate"
text = "It says \\"\\"\\"no\\\\.\\n\\n[page] Ünd so on."
gm_text = "It is open."
buttons = [
  { do = "narrate" }, { do = "fight", what = "Goon", how_many = [1, 2] },
  { do = "ask", what = "save", damage = "1d6", half = true }, { do = "tick", what = "Doom" },
  { do = "roll", what = "Weather" }, { do = "open", what = "Yard" },
]
[[page]]
name = "Yard"
kind = "place"
"""


@pytest.fixture(autouse=True)
def fair_dice(request):
    if "world" in request.fixturenames:
        request.getfixturevalue("world").bot.engine.dice = seeded_dice(7)


def file(body):
    return "pack.toml", (HEAD + body).encode()


async def add(gm, attached):
    added = await gm.tap(await gm.does("gm pack", file=attached), "Add")
    assert not added.refused
    return added


async def export(gm, *only):
    choice = await gm.tap(await gm.does("gm pack"), "Export")
    card = await (gm.pick(choice, "Only these", *only) if only else gm.tap(choice, "Export all"))
    assert card.private
    return await card.message.attachments[0].read()


async def held(world):
    return await world.look(lambda c: [name for p in parts.PARTS for name in p.held(c).values()])


async def test_a_preview_adds_nothing_and_add_brings_it_all_in_secret(world):
    preview = await world.gm.does("gm pack", file=file(EVERYTHING))
    assert "7 NPCs" in preview
    assert await held(world) == []
    await world.gm.tap(preview, "Add")
    assert len(await held(world)) == 14
    assert all(npc.offstage for npc in await world.characters())
    assert (await world.sheet("Goon 2")).armor == 2
    assert (await world.character("Brute")).weapon.name == "Sword"
    [clock] = (await world.look(CLOCK.at_table)).values()
    assert (clock.secret, clock.filled) == (True, 3)
    assert not any(p.heading.shown for p in (await world.look(journal.own_pages)).values())
    [told] = world.history()
    assert "heal_at_zero" in told
    assert "Goon" not in told


async def test_undo_takes_it_all_back(world):
    await add(world.gm, file(EVERYTHING))
    undone = await world.gm.does("undo")
    if await held(world):
        await world.gm.tap(undone, undone.labels[0])
    assert await held(world) == []


async def test_an_export_is_added_elsewhere_and_exports_the_same(world):
    await add(world.gm, file(EVERYTHING))
    first, sheets = await export(world.gm), [c.sheet for c in await world.characters()]
    there = world.gm.at(world.new_channel())
    await add(there, ("pack.toml", first))
    assert await export(there) == first
    assert [c.sheet for c in await world.characters()] == sheets * 2
    gate = tomllib.loads(first.decode())["page"][0]
    assert (len(gate["buttons"]), gate["text"]) == (6, 'It says """no\\.\n\n[page] Ünd so on.')
    brutes = await world.look(
        lambda c: [belongings.of(n) for n in parts.npcs.at_table(c) if n.plain_name == "Brute"],
        there,
    )
    assert [item.name for item in brutes[0]] == ["Sword", "A key"]


HOMEBREW = """
homebrew = [
  { kind = "clan", name = "Salubri", details = "Auspex, Fortitude, Obeah" },
  { kind = "power", name = "Driver", details = "Any car obeys you" },
  { kind = "role", name = "Driver", details = "Quick, Careful, Forceful" },
]
stunt = [{ name = "Drift", role = "Driver", text = "Sideways" }]
npc = [{ name = "Sol", cliches = "Healer (3)", clan = "Salubri" }, { name = "Al", role = "Driver" }]
"""


async def test_homebrew_comes_before_what_needs_it_and_is_exported(world):
    await add(world.gm, file(HOMEBREW))
    first, there = await export(world.gm), world.gm.at(world.new_channel())
    await add(there, ("pack.toml", first))
    assert await export(there) == first
    brought = await world.look(parts.homebrew.entries, there)
    assert [entry.kind for entry in brought] == ["clan", "power", "role"]


async def test_homebrew_clashes_only_within_its_game_and_is_undone(world):
    await world.gm.does("gm homebrew", kind="power", name="driver", details="Mine")
    assert "keeps its own" in await add(world.gm, file(HOMEBREW))
    own, *added = await world.look(parts.homebrew.entries)
    assert (own.details, [entry.kind for entry in added]) == ("Mine", ["clan", "role"])
    await world.gm.does("undo")
    assert await world.look(parts.homebrew.entries) == [own]


async def test_an_export_holds_the_chosen_parts_and_nothing_of_the_players(world):
    await add(world.gm, file(EVERYTHING))
    await world.ann.does("risus create", name="Vesna", cliches="Diva (4)")
    await world.ann.does("journal write", title="Diary", text="Vesna suspects the GM")
    assert not re.search(b"Vesna|Diary", await export(world.gm))
    only = tomllib.loads((await export(world.gm, "page")).decode())
    assert "npc" not in only
    assert [each["do"] for each in only["page"][0]["buttons"]] == ["narrate", "ask", "open"]


async def test_nothing_is_overwritten_even_if_it_was_made_after_the_preview(world):
    preview = await world.gm.does("gm pack", file=file(EVERYTHING))
    await world.gm.does("risus npc", name="RATS", cliches="Pets (1)")
    await world.gm.does("journal write", title="Weather", text="Mine")
    await world.gm.does("gm houserule", rule="risus.heal_at_zero", value="on")
    await world.gm.does("gm houserule", rule="risus.heal_at_zero", value="off")
    assert (await world.gm.tap(preview, "Add")).refused_because("Weather")
    await world.gm.tap(await world.gm.does("journal show", page="Weather"), "Delete")
    assert "keeps its own" in await world.gm.tap(preview, "Add")
    assert (await world.sheet("RATS")).best.name == "Pets"
    assert await world.look(lambda c: c.table.house_rules) == {"risus": {"heal_at_zero": "off"}}
    world.wait(5)
    assert (await world.gm.tap(preview, "Add")).refused_because("at this table already")


async def test_an_older_preview_cannot_add_a_newer_file(world):
    older = await world.gm.does("gm pack", file=file('[[clock]]\nname = "A"'))
    await world.gm.does("gm pack", file=file('[[clock]]\nname = "B"'))
    assert (await world.gm.tap(older, "Add")).refused_because("latest preview")


FAULTS = {
    'npc = [{name = "Goon", hd = 99}]': "“Goon” › hd: it must be less than or equal to 20",
    'npc = [{name = "Goon", hd = 1, armour = 2}]': "“Goon” › armour: there is no such field",
    'npc = [{name = "Goon"}]': "“Goon”: it needs cliches",
    "npc = [{hd = 1}]": "[[npc]] number 1 › name: it is missing",
    'npc = [{name = "Al", cliches = "A (3)", clan = "Zzz"}]': "[[npc]] “Al”: ",
    'npc = [{name = "Al", game = "risus", sheet_version = 1, sheet = {}}]': "“Al”: sheet",
    'npc = [{name = "A", hd = 1, count = 2}, {name = "a 2", hd = 1}]': "“a 2”: an earlier entry",
    'npc = [{name = "A", hd = 1, count = 40}, {name = "B", hd = 1, count = 40}]': "60 NPCs at most",
    'table = [{name = "T", entries = ["1-2 a", "4-6 b"]}]': "“T”: Line 2 of the table leaves a gap",
    'page = [{name = "P", buttons = [{do = "open", what = "Q"}]}]': "“P”: A button names “Q”",
    'page = [{name = "P", buttons = [{do = "narrate"}]}]': "“P”: to be narrated",
    'house_rule = [{name = "heal", value = "on"}]': "[[house_rule]] “heal”: ",
    'stunt = [{name = "Zig", role = "Fast", requires = ["Zig"]}]': "[[stunt]] “Zig”: ",
    'homebrew = [{name = "Zap", kind = "spell"}]': "[[homebrew]] “Zap” › kind: ",
    'homebrew = [{name = "Zap", kind = "clan"}]': "[[homebrew]] “Zap”: The details",
    '[npc]\nname = "Al"': "[[npc]], in double brackets",
    "name = “Curly”": "line 3",
    '[[npcs]]\nname = "Al"': "npcs: there is no such field",
    "a" + ".a" * 5000 + " = 1": "nested more deeply",
    "a = " + "[" * 5000: "nested more deeply",
    "a = " + "[" * 30 + "]" * 30: "nested more deeply",
    'npc = [{name = "A", dice = 1, items = [{name = "B", count = 0}]}]': "items › item 1 › count",
    'table = [{name = "T", entries = ["a", "[[t]]"]}]': "“T”: it makes a loop",
    "": "nothing in it",
}


async def test_a_fault_names_its_entry_and_adds_nothing(world):
    for body, reason in FAULTS.items():
        world.wait(5)
        await world.gm.fails("gm pack", file=file(body), because=reason)
    assert await held(world) == []


async def test_other_files_and_other_members_are_refused(world):
    for attached, reason in {
        ("a.toml", b'format = "derring-pack"\nversion = 2'): "newer Derring",
        ("a.toml", b"[tool]"): "not a pack",
        ("a.md", "\ufdfa".encode() * 30_000): "more text than",
        ("a.docx", b"PK"): "ends in .toml",
        ("a.md", "# Café".encode("cp1252")): "UTF-8",
        ("a.md", b"x" * (entries.MOST_KILOBYTES * 1024 + 1)): "kB at most",
    }.items():
        await world.gm.fails("gm pack", file=attached, because=reason)
    await world.ann.fails("gm pack", file=file(EVERYTHING), because="GM can add a pack")


async def test_odd_characters_pasted_into_a_page_are_tidied(world):
    await add(world.gm, file('[[page]]\nname = "P"\ntext = "one\u2028two\\u0001"'))
    assert tomllib.loads((await export(world.gm)).decode())["page"][0]["text"] == "one\ntwo"


def pages_of(text, encoding="utf-8"):
    pack = reading.read(text.encode(encoding), "My_notes.md")
    return {page.name: (page.text, page.gm_text) for page in pack.page}


NOTES = """---
tags: [rpg]
---
Start here.
## The **Inn**
Ask [[Mill|the miller]]. ![[map.png]] %%He lies.
## Hidden
%%
### Rooms
```
## not a heading
```
## Mill
Wet.
---
## Mill
Dry.
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_notes_make_a_page_for_each_top_heading(encoding, ending):
    assert pages_of(NOTES.replace("\n", ending), encoding) == {
        "My notes": ("Start here.", ""),
        "The Inn": (
            "Ask the miller ([[Mill]]). (map.png) \n**Rooms**\n```\n## not a heading\n```",
            "He lies.\n## Hidden",
        ),
        "Mill": ("Wet.\n---", ""),
        "Mill (2)": ("Dry.", ""),
    }


def test_a_terminals_codes_leave_nothing_in_notes():
    text = "\x1b[1;32m# Inn\x1b(B\x1b[m\n\x1b]8;;file:a\x1b\\Ale\x1b]8;;\a [32m] deep\x1b[K"
    assert pages_of(text) == {"Inn": ("Ale [32m] deep", "")}


def test_a_long_section_is_continued_and_loses_no_word():
    pages = pages_of("Saga\n====\n" + "word " * 2000)
    assert list(pages) == ["Saga", "Saga (2)", "Saga (3)"]
    assert sum(text.count("word") for text, _ in pages.values()) == 2000
    with pytest.raises(Refusal, match="200 pages at most"):
        pages_of("# A\n" * 201)


async def test_the_manuals_example_can_be_added(world):
    [example] = re.findall(r"```toml\n(.*?)```", (DOCS / "packs.md").read_text("utf-8"), re.DOTALL)
    await add(world.gm, ("example.toml", example.encode()))
    assert "Goon 3" in await held(world)


def test_the_schema_is_current_and_every_list_has_a_part():
    assert json.loads((DOCS / "pack.schema.json").read_bytes()) == schema(), "run make docs"
    assert {part.field for part in parts.PARTS} == entries.Pack().lists.keys()
