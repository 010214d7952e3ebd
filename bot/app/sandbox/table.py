"""The sandbox's server: its channels, a GM and two players, and the cards that greet them."""

import contextlib
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

import discord
import simcord

from bot.app.client import Derring
from bot.cards.card import Accent, Action, Button, Card
from bot.cards.markup import bold, channel, command
from bot.discord_io import render
from bot.engine.core.actions import action
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.core.tables import Caller
from bot.engine.live import live_cards
from bot.engine.play.games import Seat, games
from bot.features.dice.actions import RollDice
from bot.features.help.actions import ShowHelp
from bot.features.packs.actions import LoadOneShot
from bot.features.packs.reading import one_shots
from bot.features.roster.actions import ShowRoster
from bot.features.tables.actions import AddGm, LinkChannel
from rules.refusal import Refusal
from storage.errors import Unusable


@action("sandbox.explain")
class Explain:
    problem: str


def _choice() -> Card:
    playable = [game for key, game in games().items() if key in one_shots()]
    return Card(
        "Welcome to Derring",
        [
            "This is the real bot, at a pretend Discord.",
            f"{bold('Play a one-shot')} with a ready party: tap its game. Or start from nothing.",
        ],
        controls=[
            [Button(game.title, LoadOneShot(key=game.key), "primary") for game in playable],
            [Button("Start from nothing", ShowHelp())],
        ],
    )


def _welcome(title: str, *lines: str) -> Card:
    return Card(
        title,
        [*lines, f"Tap a button, or type a command below, such as {bold('/roll 3d6 vs 10')}."],
        footnote="“Viewing as”, at the top, makes you the GM or either player.",
        controls=[
            Button("Roll some dice", RollDice(dice="4dF+1")),
            Button("Learn a game", ShowHelp()),
            Button("Meet the party", ShowRoster()),
        ],
    )


@handles(Explain, read_only=True)
def explain(_context: Context, action: Explain) -> Card:
    return Card("That did not run", [action.problem], accent=Accent.FAILURE, private=True)


T = TypeVar("T")

GUILD = 1 << 60

_NAMES: dict[Seat, str] = {"gm": "GM", "first player": "Player 1", "second player": "Player 2"}
_FOUNDED = datetime(2025, 1, 1, tzinfo=UTC)
# An id comes from the time, and a kept game needs the same ones in every run.
_MADE_ON_DAY = ["story", "Player 1", "Player 2", "GM", "dice", "prep", "aside"]


@dataclass
class SandboxTable:
    env: simcord.Env
    bot: Derring
    seats: dict[Seat, simcord.MemberActor]
    story: simcord.ChannelHandle
    thread: simcord.ChannelHandle
    dice: simcord.ChannelHandle
    prep: simcord.ChannelHandle
    welcome_message: int = 0
    openings: dict[str, Action] = field(default_factory=dict)  # by control id, until one is chosen

    @property
    def places(self) -> list[simcord.ChannelHandle]:
        return [self.story, self.thread, self.dice, self.prep]

    async def greet(self) -> None:
        """Post the opening choice; or, in a kept game, its live cards and a welcome back."""
        if await self._look(lambda context: context.table.had_gm):
            await self._repost_live_cards()
            kept = f"Your game is as you left it. {command('log')} has what happened."
            self.welcome_message = await self._post(self.story.id, _welcome("Welcome back", kept))
            return
        await self._run("gm", AddGm(user=self.seats["gm"].id))
        card = _choice()
        ids = await self.bot.engine.bind(GUILD, card)
        self.welcome_message = await self._post(self.story.id, card, ids)
        offered = [each.action for row in card.rows() for each in row]
        self.openings = dict(zip(ids, offered, strict=True))

    async def begin(self, pressed: str) -> LoadOneShot | None:
        """Set the table for one of `openings`. Return the one-shot, if any, for the GM to load."""
        chosen, self.openings = self.openings[pressed], {}
        load = chosen if isinstance(chosen, LoadOneShot) else None
        dice, prep = channel(self.dice.id), channel(self.prep.id)
        if load:
            await self._link_channels()
            await self._seat_party(load.key)
            card = _welcome(
                "Your party is ready",
                f"Each player has a character. {dice} and the GM's {prep} are part of this table.",
            )
        else:
            card = _welcome(
                "An empty table",
                f"{bold('Learn a game')} leads to a character. The GM can add {dice} and {prep}"
                f" with {command('table link')}, and a one-shot with {command('gm pack')}.",
            )
        drawn = render.draw(card, await self.bot.engine.bind(GUILD, card), edit=True)
        story = self.bot.get_partial_messageable(self.story.id)
        await story.get_partial_message(self.welcome_message).edit(**drawn)
        return load

    async def _link_channels(self) -> None:
        for place in (self.dice, self.prep):
            is_prep = place is self.prep
            link = LinkChannel(
                channel=place.id,
                prep=is_prep,
                manages_it=True,
                is_open=not is_prep,
                here_is_open=True,
                asked_at=int(self.bot.engine.clock()),
            )
            with contextlib.suppress(Refusal):  # it is linked already
                await self._run("gm", link)

    async def _seat_party(self, game: str) -> None:
        for seat, sample in games()[game].samples:
            if seat != "gm":
                with contextlib.suppress(Refusal):  # someone has made one of that name
                    await self._run(seat, sample)

    async def _repost_live_cards(self) -> None:
        """Put back the roster and the cards of play, as no message outlives a run."""
        posted = await self._look(lambda at: live_cards.read(at.session, at.table_id).posted)
        for name, old in posted.items():
            card = await self._look(partial(live_cards.draw, name=name))
            if name == live_cards.ROSTER:
                await self.bot.live_cards.pin_roster(GUILD, self.story.id, no_pin="")
            elif card and card.live:
                message = await self._post(old.channel, card)
                caller = self._caller("gm", old.channel)
                await self.bot.live_cards.adopt(caller, self.story.id, card, message)

    async def _look(self, work: Callable[[Context], T]) -> T:
        return await self.bot.engine.look_at_table(GUILD, self.story.id, work)

    async def _post(self, place: int, card: Card, ids: list[str] | None = None) -> int:
        drawn = render.draw(card, ids or await self.bot.engine.bind(GUILD, card))
        return (await self.bot.get_partial_messageable(place).send(**drawn)).id

    async def _run(self, seat: Seat, asked: Action) -> None:
        await self.bot.engine.run(self._caller(seat, self.story.id), asked)

    def _caller(self, seat: Seat, place: int) -> Caller:
        member, interaction = self.seats[seat], self.env.backend.snowflake()
        return Caller(interaction, GUILD, place, member.id, manages_channel=seat == "gm")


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
    """Make the server, with its first cards."""
    env.backend.bot_user.name = "Derring"

    def dated(name: str) -> str:
        """Turn the clock to the day on which this is always made, and return its name."""
        day = _FOUNDED + timedelta(days=_MADE_ON_DAY.index(name))
        env.backend.clock.now = lambda: day  # type: ignore[method-assign]
        return name

    guild = env.create_guild("Derring sandbox", id=GUILD)
    manager = guild.create_role("GM", permissions=discord.Permissions(administrator=True))
    story = guild.create_text_channel(dated("story"))
    users = {name: env.create_user(dated(name)) for name in _MADE_ON_DAY if name in _NAMES.values()}
    seats = {
        seat: guild.add_member(users[name], roles=[manager] if seat == "gm" else [])
        for seat, name in _NAMES.items()
    }
    dice = guild.create_text_channel(dated("dice"))
    prep = guild.create_text_channel(
        dated("prep"),
        overwrites={
            guild.default_role: discord.PermissionOverwrite(view_channel=False),
            cast(discord.ClientUser, bot.user): discord.PermissionOverwrite(view_channel=True),
        },
    )
    thread = env.backend.create_thread(story.id, dated("aside"), seats["gm"].id, broadcast=False)
    env.backend.announce_thread_create(thread)  # with no message about it
    env.backend.clock.now = lambda: datetime.now(UTC)  # type: ignore[method-assign]
    await env.settle()
    table = SandboxTable(env, bot, seats, story, story.threads[0], dice, prep)
    await table.greet()
    await env.settle()
    return table
