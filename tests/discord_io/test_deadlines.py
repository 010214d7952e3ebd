import asyncio

from bot.discord_io import deadlines


async def test_each_that_is_still_waiting_is_called_in_its_turn(monkeypatch):
    watch, called, last = deadlines.Deadlines(), [], asyncio.Event()
    answered, slow = (lambda: called.append("answered")), (lambda: called.append("slow"))
    for seconds, defer in ((0, answered), (0.01, slow), (0.02, last.set)):
        monkeypatch.setattr(deadlines, "DEFER_AFTER_SECONDS", seconds)
        watch.add(defer)
    watch.remove(answered)
    await last.wait()
    assert called == ["slow"]
