"""Three bots to measure against. Each answers anything with a short card and three buttons.

floor          discord.py alone: no dice and no database
one row        the least that is durable: a row in SQLite, committed in a thread before the reply
conventional   one ORM transaction for each command, on SQLite through aiosqlite
"""

import asyncio
import gc
import os
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

import discord
import uvloop
import yarl
from discord import app_commands, ui
from sqlalchemy import JSON, text
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

TEXT = "**Vesna rolls 12 against 10: success**\nFence, 3 dice\n4 2 6 = **12**\n-# Chance: 62.5%"

Work = Callable[[int, bool], Awaitable[None]]  # of a user, and whether their sheet changes


class Row(DeclarativeBase):
    pass


class Character(Row):
    __tablename__ = "characters"
    user: Mapped[int] = mapped_column(primary_key=True)
    sheet: Mapped[dict[str, object]] = mapped_column(JSON)


class Logged(Row):
    __tablename__ = "log"
    number: Mapped[int] = mapped_column(primary_key=True)
    user: Mapped[int] = mapped_column(index=True)
    said: Mapped[str]


async def with_one_row() -> Work:
    database = sqlite3.connect("row.db", isolation_level=None, check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (user, said)"
    )
    loop, thread = asyncio.get_running_loop(), ThreadPoolExecutor(1)

    async def work(user: int, _changes: bool) -> None:
        row = (user, TEXT)
        await loop.run_in_executor(thread, database.execute, "INSERT INTO log VALUES (?, ?)", row)

    return work


async def with_an_orm() -> Work:
    engine, one_at_a_time = create_async_engine("sqlite+aiosqlite:///orm.db"), asyncio.Lock()
    async with engine.begin() as connection:
        await connection.execute(text("PRAGMA journal_mode=WAL"))
        await connection.run_sync(Row.metadata.create_all)

    async def work(user: int, changes: bool) -> None:
        async with one_at_a_time, AsyncSession(engine) as session, session.begin():
            if changes:
                character = await session.get(Character, user) or Character(user=user)
                character.sheet = {"state": os.urandom(200).hex()}
                session.add(character)
            session.add(Logged(user=user, said=TEXT))

    return work


def declare(tree: app_commands.CommandTree, work: Work | None) -> None:
    async def reply(interaction: discord.Interaction, *, changes: bool = True) -> None:
        if work:
            await work(interaction.user.id, changes)
        row = ui.ActionRow(*(ui.Button(label=word, custom_id=word) for word in ("A", "B", "C")))
        view = ui.LayoutView().add_item(ui.Container(ui.TextDisplay(TEXT), row))
        view.stop()
        await interaction.response.send_message(view=view)

    risus, blood = (app_commands.Group(name=name, description=name) for name in ("risus", "blood"))
    tree.add_command(risus)
    tree.add_command(blood)

    @tree.command()
    async def roll(interaction: discord.Interaction, dice: str) -> None:
        await reply(interaction, changes=False)

    @risus.command()
    async def create(interaction: discord.Interaction, name: str, cliches: str, clan: str) -> None:
        await reply(interaction)

    @risus.command(name="roll")
    async def boosted(
        interaction: discord.Interaction, cliche: str, target: int, blood: bool
    ) -> None:
        await reply(interaction)

    @blood.command()
    async def feed(interaction: discord.Interaction) -> None:
        await reply(interaction)


async def serve(kind: str) -> None:
    discord.http.Route.BASE = os.environ["DERRING_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DERRING_GATEWAY_URL"])
    async with discord.Client(intents=discord.Intents(guilds=True), max_messages=None) as client:
        tree = app_commands.CommandTree(client)
        keeping = {"one row": with_one_row, "conventional": with_an_orm}.get(kind)
        declare(tree, await keeping() if keeping else None)
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        gc.freeze()
        await client.connect()


if __name__ == "__main__":
    uvloop.run(serve(sys.argv[1]))
