import pytest

from bot.cards import faces
from bot.cards.card import Card
from bot.cards.markdown import EMOJI, markdown
from bot.cards.markup import plain


@pytest.fixture
def uploaded(monkeypatch):
    for name in ("d6-1-out", "d6-5", "heart", "heart-empty"):
        monkeypatch.setitem(EMOJI, name, f"<:{name.replace('-', '_')}:1>")


def test_until_there_are_emoji_faces_are_text():
    assert markdown(faces.dice([1, 5], 6, dropped=[0]), pictures=True) == "~~1~~ 5"
    assert markdown(faces.d10s([1, 7, 8], 8), pictures=True) == "1✗ 7 **8✓**"
    assert plain(faces.fudge_dice([1, -1, 0], ignored=1)) == "[+] [−]✗ [0]"


def test_emoji_are_for_discord_alone(uploaded):
    line = f"{faces.dice([1, 5], 6, dropped=[0])} {faces.pool(1, 2, faces.Pip.HEART)}"
    assert markdown(line, pictures=True) == "<:d6_1_out:1> <:d6_5:1> <:heart:1><:heart_empty:1> 1/2"
    assert markdown(line) == markdown(Card(line).text, pictures=True) == "~~1~~ 5 ●○ 1/2"
    assert plain(line) == "1 5 ●○ 1/2"


def test_large_pools_and_odd_dice_are_numbers(uploaded):
    assert faces.dice([5] * 31, 6) == " ".join("5" * 31)
    assert faces.dice([5], 7) == "5"


@pytest.mark.parametrize("full", [1, 5, 10, 11, 40, 1000])
def test_only_a_full_pool_looks_full_and_only_an_empty_one_empty(full):
    for current in range(-1, full + 2):
        drawn = set(plain(faces.pips(current, full)))
        assert bool(drawn & set("○▱")) == (current < full)
        assert bool(drawn & set("●▰")) == (current > 0)
