"""The sandbox's server: a channel, two players and a GM, their characters, and its two cards."""

import contextlib
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TypeVar

import discord
import simcord
from simcord.actors import _component_interaction

from bot.app.client import Derring
from bot.cards.card import Accent, Action, Button, Card
from bot.cards.markup import bold, command
from bot.discord_io import render
from bot.engine.core.actions import action
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.core.tables import Caller
from bot.engine.play.games import Seat, games
from bot.features.dice.actions import RollDice
from bot.features.help.actions import ShowHelp
from bot.features.roster.actions import ShowRoster
from bot.features.tables.actions import AddGm
from storage.errors import Unusable


@action("sandbox.explain")
class Explain:
    problem: str


def welcome(*, is_kept: bool) -> Card:
    if is_kept:
        state = f"Your game is as you left it. {command('log')} has what happened."
    else:
        state = "This is the real bot, at a pretend Discord. You have a character in each game."
    return Card(
        "Welcome back to Derring" if is_kept else "Welcome to Derring",
        [state, f"Tap a button, or type a command below, such as {bold('/roll 3d6 vs 10')}."],
        footnote="“Viewing as”, at the top, makes you the other player or the GM.",
        controls=[
            Button("Roll some dice", RollDice(dice="4dF+1"), "primary"),
            Button("Learn a game", ShowHelp()),
            Button("Meet the party", ShowRoster()),
        ],
    )


@handles(Explain, read_only=True)
def explain(_context: Context, action: Explain) -> Card:
    return Card("That did not run", [action.problem], accent=Accent.FAILURE, private=True)


T = TypeVar("T")

GUILD = 1 << 60

_NAMES: dict[Seat, str] = {"first player": "Player 1", "second player": "Player 2", "gm": "GM"}
_FOUNDED = datetime(2025, 1, 1, tzinfo=UTC)


@dataclass
class SandboxTable:
    env: simcord.Env
    bot: Derring
    channel: simcord.ChannelHandle
    seats: dict[Seat, simcord.MemberActor]
    welcome_message: int = 0

    async def explain(self, member: simcord.MemberActor, problem: str) -> simcord.InteractionResult:
        """Have the bot tell a member something in private, which it can only do in answer."""
        unseen = Card("", controls=[Button("", Explain(problem=problem))])
        [custom_id] = await self.bot.engine.bind(GUILD, unseen)
        pressed = self.env.backend.get_message(self.channel.id, self.welcome_message)
        return await _component_interaction(
            member, pressed, {"custom_id": custom_id, "component_type": 2}
        )


def require_own_database(file: Path) -> None:
    """The sandbox would find none of a real bot's channels, and so forget its live cards."""
    if not file.is_file():
        return
    others = "SELECT 1 FROM documents WHERE guild > 0 AND guild <> ? LIMIT 1"
    try:
        with contextlib.closing(sqlite3.connect(file)) as database:
            is_real = database.execute(others, [GUILD]).fetchone()
    except sqlite3.Error:
        raise Unusable("it is not a game that the sandbox saved. Name a new file.") from None
    if is_real:
        raise Unusable("it holds real servers' games. Name a new file.")


async def lay(env: simcord.Env, bot: Derring) -> SandboxTable:
    env.backend.bot_user.name = "Derring"

    def made_on(day: int, make: Callable[[], T]) -> T:
        """An id comes from the time. A kept game needs the same ones in every run."""
        env.backend.clock.now = lambda: _FOUNDED + timedelta(days=day)  # type: ignore[method-assign]
        return make()

    guild = env.create_guild("Derring sandbox", id=GUILD)
    manager = guild.create_role("GM", permissions=discord.Permissions(administrator=True))
    channel = made_on(0, lambda: guild.create_text_channel("table"))
    table = SandboxTable(env, bot, channel, {})
    for day, (seat, name) in enumerate(_NAMES.items(), 1):
        user = made_on(day, lambda: env.create_user(name))  # noqa: B023
        table.seats[seat] = guild.add_member(user, roles=[manager] if seat == "gm" else [])
    env.backend.clock.now = lambda: datetime.now(UTC)  # type: ignore[method-assign]

    is_kept = await bot.engine.look_at_table(GUILD, channel.id, lambda at: bool(at.table.had_gm))
    if not is_kept:
        await _seat_samples(table)
    await env.settle()
    card = welcome(is_kept=is_kept)
    place = bot.get_partial_messageable(channel.id)
    sent = await place.send(**render.draw(card, await bot.engine.bind(GUILD, card)))
    table.welcome_message = sent.id
    return table


async def _seat_samples(table: SandboxTable) -> None:
    samples: list[tuple[Seat, Action]] = [("gm", AddGm(user=table.seats["gm"].id))]
    samples += [sample for game in games().values() for sample in game.samples]
    for seat, sample in samples:
        caller = Caller(
            interaction=table.env.backend.snowflake(),
            guild=GUILD,
            channel=table.channel.id,
            user=table.seats[seat].id,
            manages_channel=seat == "gm",
        )
        await table.bot.engine.run(caller, sample)
