from bot.cards.card import Card
from bot.discord_io.render import draw


async def test_a_card_too_long_for_a_message_loses_nothing():
    lines = [f"{number} {'█' * 90}" for number in range(100)]
    drawn = draw(Card("Long", lines), [])
    text = drawn["view"].to_components()[0]["components"][0]["content"]
    assert len(text.encode()) <= 9000
    assert drawn["files"][0].fp.read().decode().splitlines() == ["Long", *lines]
