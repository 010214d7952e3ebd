"""Characters as people post them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.refusal import Refusal
from rules.risus.creation import new_sheet
from rules.risus.line import read_pasted


@pytest.mark.parametrize(
    "line",
    [
        "**Viking** (4), **Gambler** (3)",
        "**Viking (4)**, *Gambler (3)*",
        "__Viking__ 4, _Gambler_ 3",
        "`Viking (4)` `Gambler (3)`",
        "> - Viking (4)\n> - Gambler (3)",
        "||Viking|| (4), [Gambler](https://example.com/a_b) (3)",
        "<:axe:123456789012345678> Viking (4), Gambler (3)",
        "Viking ●●●●○, Gambler •••",
        "* Viking (4)\n* Gambler (3)",
        "**Clichés:** Viking (4d6), Gambler (3d6)",
        "Grolfnar the Loud Cliches: Viking (4), Gambler (3)",
    ],
)
def test_emphasis_and_labels_are_not_part_of_a_name(line):
    assert new_sheet(line) == new_sheet("Viking (4), Gambler (3)")


@pytest.mark.parametrize(
    "shots",
    [
        "Lucky Shots (3)",
        "lucky shots: 3",
        "**Lucky Shots** [ ] [ ] [ ]",
        "Lucky Shot x3",
        "3 Lucky Shots",
        "and Lucky Shots (3)",
        "- Lucky Shots: ☐☐☐",
    ],
)
@pytest.mark.parametrize("layout", ["Viking (4), Poet (2), {}", "Viking (4), {}, Poet (2)"])
def test_lucky_shots_are_bought_and_are_no_cliche(layout, shots):
    assert new_sheet(layout.format(shots)) == new_sheet("Viking (4), Poet (2)", lucky_dice=1)


def test_a_hook_and_a_tale_are_read_from_their_labels():
    sheet = new_sheet("Viking (4), Poet (2) HOOK: afraid of geese (all 3). Tale: Born at sea.")
    assert sheet.cliche_names == ["Viking", "Poet"]
    assert (sheet.hook, sheet.tale) == ("afraid of geese (all 3).", "Born at sea.")


def test_a_label_may_end_in_a_dash():
    sheet = new_sheet("Captain Hook - Pirate (4), Poet (2), Hook - afraid of geese")
    assert sheet.cliche_names == ["Captain Hook - Pirate", "Poet"]
    assert sheet.hook == "afraid of geese"


def test_a_cliche_may_be_about_luck_or_hooks():
    sheet = new_sheet("Taker of Lucky Shots (3), Captain Hook (2), Snake_Case Fan (1)")
    assert sheet.cliche_names == ["Taker of Lucky Shots", "Captain Hook", "Snake_Case Fan"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Viking (3d8)", "Funky Dice such as 3d8"),
        ("Poet (2), Viking 2d12", "Funky Dice such as 2d12"),
        ("Viking (4), Questing Dice (5)", "Questing Dice are not supported"),
        ("Viking (4), Blood Dice (3)", "give a clan"),
        ("Viking (4), Sidekick: Bob (3)", "Sidekicks are not supported"),
        ("Viking (4), Lucky Shots (2)", "come as 3, 6, 9"),
        ("Viking (4) Hook: geese Hook: ducks", "there twice"),
    ],
)
def test_what_cannot_be_read_names_its_cause(line, reason):
    with pytest.raises(Refusal, match=reason):
        new_sheet(line)


def test_an_option_and_a_label_must_agree():
    with pytest.raises(Refusal, match="given twice"):
        new_sheet("Viking (4) Hook: geese", hook="ducks")


POSTED = [
    "Mara Quill\nSmuggler (4), Star Pilot (3)",
    "**Mara Quill**\nSmuggler (4)\nStar Pilot (3)",
    "MARA QUILL - Smuggler (4), Star Pilot (3)",
    "# Captain Mara Quill\n- Smuggler (4)\n- Star Pilot (3)",
    "Mara Quill: Smuggler 4, Star Pilot 3",
    "Name: Mara Quill\nSmuggler (4), Star Pilot (3)",
    "Mara Quill\nDescription: Tall, tired and in debt.\nSmuggler (4), Star Pilot (3)",
    "Name: Mara Quill\nDescription: Owes 40 crowns to everyone.\nSmuggler (4)\nStar Pilot (3)",
    "Mara Quill\nShe never met a border that she liked.\nSmuggler (4), Star Pilot (3)",
    'Mara Quill\n"I was never here."\nSmuggler (4), Star Pilot (3)',
    "Smuggler (4), Star Pilot (3)\nTools of the Trade: rope, daggers (2), a false nose",
    "Smuggler (4)\nTools: a fast ship.\nStar Pilot (3)\nTools: goggles.",
    "Clichés: Smuggler (4), Star Pilot (3)\nEquipment: rope\nNotes: afraid of geese",
    "Player: Ann\nName: Mara Quill\nClichés: Smuggler (4), Star Pilot (3)",
    "Smuggler (4) - knows every port, Star Pilot (3) - flies anything",
    "Smuggler (4): Knows every port.\nStar Pilot (3): Flies anything.",
    "Smuggler (4) (bribes, false holds), Star Pilot (3) (stunts)",
    "Smuggler (4) [ship, blaster]\nStar Pilot (3) [goggles]",
    "- Smuggler (4) — bribes and lies\n- Star Pilot (3) — stunts",
    "Smuggler (4), Star Pilot (3). She wants her ship back.",
    "Smuggler (4), Star Pilot (3)\nWeapons: a bent sabre",
    "4 Smuggler, 3 Star Pilot",
    "Mara Quill\n4 Smuggler\n3 Star Pilot",
    "(4) Smuggler\n(3) Star Pilot",
    "4d6 Smuggler / 3d6 Star Pilot",
    "4 - Smuggler\n3 - Star Pilot\nGear: rope",
]


@pytest.mark.parametrize("posted", POSTED)
@pytest.mark.parametrize("line_break", ["\n", " "])  # a slash command's option keeps none
def test_headings_and_asides_are_no_part_of_a_cliche(posted, line_break):
    sheet = new_sheet(posted.replace("\n", line_break), name="Mara Quill")
    assert sheet == new_sheet("Smuggler (4), Star Pilot (3)")


def test_what_is_set_aside_is_kept():
    pasted = read_pasted("Mara Smuggler (4) (bribes), Pilot (3) Tools of the Trade: rope", "Mara")
    assert (pasted.heading, pasted.asides) == ("Mara", ("(bribes)", "Tools of the Trade: rope"))


@pytest.mark.parametrize(
    "cliche",
    [
        "Mara",
        "Mara's Keeper",
        "Mara of the Hills",
        "Dr. Feelgood",
        "3 Blind Mice",
        "Master of Tools",
    ],
)
@pytest.mark.parametrize("form", ["{} (4), Cook (1)", "{}: 4, Cook: 1"])
def test_a_cliche_that_only_looks_like_a_heading_is_whole(cliche, form):
    assert new_sheet(form.format(cliche), name="Mara").cliche_names == [cliche, "Cook"]


@pytest.mark.parametrize(
    "line",
    [
        "Description: tall and tired Smuggler (4), Pilot (3)",
        "Smuggler (4) - knows every port Star Pilot (3) - flies anything",
        "Smuggler (4) Tools: a ship Star Pilot (3)",
    ],
)
def test_an_aside_with_no_clear_end_is_asked_about(line):
    with pytest.raises(Refusal, match="Where does"):
        new_sheet(line)


PIECES = ["Viking", " ", "(4)", "[2]", ",", "**", "_", "Hook:", "Lucky Shots", "3", "d8", "\n", '"']
PIECES += ["Tools:", "Name:", " - ", "many words. ", "4 "]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join))
def test_any_text_is_a_sheet_or_a_refusal(text):
    try:
        assert new_sheet(text).cliches
    except Refusal as refusal:
        reason = str(refusal)
        assert reason.endswith((".", "?"))
