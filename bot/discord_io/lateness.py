"""Telling that an interaction may be past its 3 s, such as one that a resumed gateway replays."""

import discord

_SUSPECT_AFTER_SECONDS = 2.0


class Lateness:
    """An interaction's id says when Discord made it, but this machine's clock may be wrong.

    So each is compared with those that came on time, and suspicion only makes the bot ask Discord.
    """

    def __init__(self) -> None:
        self._usual_age: float | None = None  # the delay in transit, and the clock's error

    def suspects(self, interaction: int) -> bool:
        age = _age(interaction)
        if self._usual_age is None or age < self._usual_age:
            self._usual_age = age
        return age - self._usual_age > _SUSPECT_AFTER_SECONDS

    def was_on_time(self, interaction: int) -> None:
        """A suspect was answered after all, so a clock has moved."""
        self._usual_age = _age(interaction)


def _age(interaction: int) -> float:
    made = ((interaction >> 22) + discord.utils.DISCORD_EPOCH) / 1000
    return discord.utils.utcnow().timestamp() - made
