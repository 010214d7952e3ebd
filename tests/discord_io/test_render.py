import re

import pytest

from bot.cards.card import Card
from bot.discord_io.long_texts import pieces
from bot.discord_io.render import draw
from tests.support.shown import TEXT


async def test_a_card_too_long_for_a_message_loses_nothing():
    lines = [f"{number} {'█' * 90}" for number in range(100)]
    drawn = draw(Card("Long", lines), [])
    text = drawn["view"].to_components()[0]["components"][0]["content"]
    assert len(text.encode()) <= 9000
    assert drawn["files"][0].fp.read().decode().splitlines() == ["Long", *lines]


@pytest.mark.parametrize("pictures", [False, True])
@pytest.mark.parametrize("dice", ["20x 20d6kh3", "100d6kh1"])
async def test_no_text_has_so_many_elements_that_a_client_drops_its_end(world, dice, pictures):
    if pictures:
        await world.upload_emoji()
    rolled = await world.ann.does("roll", dice=dice)
    for text in [part["content"] for part in rolled.parts if part["type"] == TEXT]:
        assert len(re.findall(r"~~.+?~~|\*\*.+?\*\*|<.+?>|^-# ", text, re.MULTILINE)) < 200


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize(
    "element", ["**a b**", "***a b***", "||a\n*b* c||", "</gm ask:1>", "[Go there](https://x/1)"]
)
def test_a_text_is_cut_only_between_elements(element, gap):
    text = gap.join([element] * 250)
    cut = pieces(text)
    assert gap.join(cut) == text
    assert all(piece.count(element) < 200 for piece in cut)
    assert sum(piece.count(element) for piece in cut) == 250


def test_small_text_stays_small_and_escapes_are_no_elements():
    assert [piece[:3] for piece in pieces("-# " + "~~1~~ " * 250)] == ["-# "] * 2
    assert len(pieces("\\*a\\* " * 250)) == 1
