"""The lines that `derring check` prints."""

from collections.abc import Awaitable, Callable

import discord

from bot.discord_io.answer import DISCORD_FAILURES
from bot.discord_io.reach import is_lasting
from rules.text import count
from storage.errors import reason


class Failure(Exception):
    """What is wrong, and its cure."""


class Report:
    def __init__(self, echo: Callable[[str], None]) -> None:
        self._echo, self.failures = echo, 0

    async def check(self, what: str, step: Awaitable[str]) -> bool:
        """Run a step, which gives a few words if it passes."""
        try:
            found = await step
        except (Failure, *DISCORD_FAILURES) as error:
            self.failures += 1
            self._echo(f"FAIL  {what}: {_cure(error)}")
            return False
        self._echo(f"pass  {what}: {found}")
        return True

    def summary(self) -> str:
        return f"{count(self.failures, 'check')} failed." if self.failures else "All passed."


def _cure(error: Exception) -> str:
    if isinstance(error, Failure):
        return str(error)
    if isinstance(error, discord.HTTPException) and is_lasting(error):
        why = " ".join(error.text.split())
        return f"Discord refused, with code {error.code}: {why}. Please report this line."
    return f"Cannot reach Discord: {reason(error)}. Check the network, and try again."
