"""Options that several Sparks commands share."""

from discord.app_commands import Range, Transform

from bot.discord_io.autocomplete import Suggested
from bot.games.sparks import autocomplete
from rules.sparks.design import MOST_SPARK

Playable = Transform[str, Suggested(autocomplete.PLAYABLE)]
Target = Transform[str, Suggested(autocomplete.TARGETS)]
Visible = Transform[str, Suggested(autocomplete.VISIBLE)]
TargetOrMachine = Transform[str, Suggested(autocomplete.TARGETS_AND_MACHINES)]

Steps = Range[int, 0, MOST_SPARK]
Levels = Range[int, 1, 100]
