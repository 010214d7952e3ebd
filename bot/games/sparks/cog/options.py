"""Options that several Sparks commands share."""

from discord.app_commands import Range, Transform

from bot.discord_io.autocomplete import Suggested
from bot.engine.autocomplete import playable, targets, visible
from bot.games.sparks import autocomplete
from rules.sparks.design import MOST_SPARK
from rules.sparks.sheet import Sheet

Hero = Transform[str, Suggested(playable(Sheet))]
Steps = Range[int, 0, MOST_SPARK]
Levels = Range[int, 1, 100]
Other = Transform[str, Suggested(targets(Sheet))]
Seen = Transform[str, Suggested(visible(Sheet))]
Target = Transform[str, Suggested(autocomplete.TARGETS)]
