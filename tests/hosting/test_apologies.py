"""What a player is told when the bot cannot serve them."""

from bot.discord_io import render
from storage import reader
from storage.errors import Uncertain


async def test_overload_is_refused_as_busy_and_the_rest_are_served(world, monkeypatch):
    monkeypatch.setattr(reader, "WAITING_LIMIT", 3)
    answers = await world.deliver(*(world.ann.payload("roll", dice="1d6") for _ in range(10)))
    assert [answer.refused_because("too busy") for answer in answers].count(True) == 7
    await world.ann.does("roll", dice="1d6")


async def test_an_unknown_outcome_is_not_called_no_change(world, monkeypatch):
    def lose(*_):
        raise Uncertain

    monkeypatch.setattr(world.bot.engine.store, "write", lose)
    answer = await world.ann.slash("roll", dice="1d6")
    assert answer.private
    assert not answer.refused
    assert "/log" in answer


async def test_a_reply_that_cannot_be_drawn_points_to_the_log(world, monkeypatch, caplog):
    draw = render.draw
    with monkeypatch.context() as patch:
        patch.setattr(render, "draw", lambda card, ids: draw(card, ids) if card.private else 1 / 0)
        answer = await world.ann.slash("roll", dice="1d6")
    assert "stands, and is in /log" in answer
    assert "1d6" in await world.ann.does("log")
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_command_that_a_client_holds_from_an_older_version_is_answered(world, monkeypatch):
    gone, changed = world.ann.payload("roll", dice="1d6"), world.ann.payload("roll")
    gone[1]["data"]["name"] = "renamed"
    for answer in await world.deliver(gone, changed):
        assert answer.refused_because("Reload Discord")
    monkeypatch.setattr(world.env, "raise_errors", lambda: None)  # it keeps even handled ones
