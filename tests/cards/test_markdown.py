import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.markdown import markdown
from bot.cards.markup import bold, member, plain, small
from rules.text import printable


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("_Zero_ ||x|| `y", r"\_Zero\_ \|\|x\|\| \`y"),
        ("2d6*2*3", r"2d6\*2\*3"),
        ("[a](https://x.test) [b](y)", r"\[a](https\://x.test) \[b](y)"),
        ("<@1> @everyone", r"\<\@1> \@everyone"),
        ("# big\n  > quote\n1. item\n-# small", "\\# big\n  \\> quote\n1\\. item\n\\-# small"),
        ("4d6>=15 is 61.7%", "4d6>=15 is 61.7%"),
    ],
)
def test_typed_text_is_shown_literally(typed, sent):
    assert markdown(typed) == sent


def test_only_our_own_markup_becomes_markdown():
    line = small(f"{bold('*')} {member(7)}")
    assert markdown(line) == r"-# **\*** <@7>"
    assert plain(line) == "* @7"


@given(st.text(alphabet=st.sampled_from("*_~|`[]<>@#-\\\n 1.a\x01\x04\x05\x0f\x10")))
def test_input_cannot_forge_markup(typed):
    sent = markdown(printable(typed))
    assert re.sub(r"\\(.)", r"\1", sent) == printable(typed)
    assert not set(re.sub(r"\\.", "", sent)) & set("*_~|`[<@")
