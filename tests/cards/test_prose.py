"""What a member's formatting becomes in Discord."""

import pytest

from bot.cards import markdown
from bot.cards.markup import plain, without_spoilers
from bot.cards.prose import formatted


def drawn(text):
    return markdown.markdown("\n".join(formatted(text, str)))


@pytest.mark.parametrize(
    "text",
    [
        "*draws her sword* ||I am the mole||",
        "**a** __b__ ~~c~~ _d_ ***e*** *f **g** h*",
        "> quoted\n> - listed\n- one\n  - two\n1. three",
        "see https://example.org/a_b_c?d=e.",
        "<@12> <#34> <:wolf:56> :crossed_swords:",
        r"\*not emphasis\*",
    ],
)
def test_formatting_is_kept(text):
    assert drawn(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-# small\n# big", "\\-# small\n\\# big"),
        ("> -# small", "> \\-# small"),
        ("||-# small||", "||\\-# small||"),
        ("[a](https://example.org)", "\\[a](https\\://example.org)"),
        ("🎲 **20** :game_die:", "(die) **20** (die)"),
        ("snake_case_name 2 * 3 ||open", r"snake\_case\_name 2 \* 3 \|\|open"),
        ("||one\n> two||", "||one||\n> ||two||"),
        ("@everyone ```", "\\@everyone \\`\\`\\`"),
    ],
)
def test_nothing_passes_for_the_bot_or_runs_on_into_its_lines(text, expected):
    assert drawn(text) == expected


def test_the_bots_dice_cannot_be_typed(monkeypatch):
    monkeypatch.setitem(markdown.EMOJI, "d6-6", "<:six:66>")
    assert drawn("<:other:66>") == "\\<:other:66>"


def test_a_spoiler_is_left_out_of_text_that_will_be_cut():
    assert plain(without_spoilers(formatted("a ||b|| c", str)[0])) == "a (spoiler) c"


def test_an_unclosed_mark_before_many_pairs_is_read_without_backtracking():
    assert drawn("_a " + "**b** " * 300) == "\\_a " + "**b** " * 300
