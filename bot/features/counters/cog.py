"""/counter."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.features.counters import autocomplete
from bot.features.counters.actions import RemoveCounter, SetCounter
from rules.counters import MOST_VALUE

CounterName = Transform[str, Suggested(autocomplete.NAMES)]
Value = Transform[str, Suggested(autocomplete.VALUES)]
Holder = Transform[str, Suggested(autocomplete.HOLDERS)]
Most = Range[int, 0, MOST_VALUE]


class Counters(commands.Cog):
    @app_commands.command()
    async def counter(
        self,
        interaction: Interaction,
        name: CounterName,
        value: Value | None = None,
        most: Most | None = None,
        character: Holder | None = None,
        resets: Literal["scene", "session", "day", "never"] | None = None,
        remove: bool = False,
    ) -> None:
        """Keep count of anything on a sheet, such as Humanity or ammunition.

        Args:
            name: What it counts
            value: 7 sets it; +1 or -2 moves it
            most: How high it goes; 0 for no limit
            character: Whose it is. The GM can choose the whole party
            resets: When it goes back to how it began
            remove: Take the counter away instead
        """
        if remove:
            await respond(interaction, RemoveCounter(character=character, name=name))
            return
        action = SetCounter(
            character=character,
            name=name,
            value=value,
            most=most,
            resets=None if resets == "never" else resets,
            stops_resetting=resets == "never",
        )
        await respond(interaction, action)


COGS = (Counters,)
