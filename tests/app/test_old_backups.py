import asyncio
import time

from bot.app import client
from storage.admin import files


async def test_a_bot_that_never_restarts_removes_a_backup_once_it_is_old(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "_BACKUP_CHECK_SECONDS", 0)
    database = tmp_path / "derring.db"
    backup = files.beside(database, "before-restore")
    backup.touch()
    days, was_there = iter([0, 29, 31]), []

    def clock():
        was_there.append(backup.exists())
        if (day := next(days, None)) is None:
            raise asyncio.CancelledError
        return time.time() + day * 86_400

    bot = client.Derring(f"sqlite:///{database}")
    bot.engine.clock = clock
    await asyncio.wait([asyncio.create_task(bot.keep_removing_old_backups())])
    assert was_there == [True, True, True, False]
