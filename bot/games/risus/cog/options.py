"""The options that Risus commands share."""

from discord.app_commands import Range, Transform

from bot.discord_io.autocomplete import Suggested
from bot.games.risus import autocomplete
from rules.risus.rolls import MOST_BONUS, MOST_PUMP

Playable = Transform[str, Suggested(autocomplete.PLAYABLE)]
Visible = Transform[str, Suggested(autocomplete.VISIBLE)]
Target = Transform[str, Suggested(autocomplete.TARGETS)]
Fighter = Transform[str, Suggested(autocomplete.IN_THE_FIGHT)]
Side = Transform[str, Suggested(autocomplete.SIDES)]
Cliche = Transform[str, Suggested(autocomplete.CLICHES)]
FightCliche = Transform[str, Suggested(autocomplete.FIGHTING_CLICHES)]
TheirCliche = Transform[str, Suggested(autocomplete.OPPONENTS_CLICHES)]
Discipline = Transform[str, Suggested(autocomplete.DISCIPLINES)]
ClanName = Transform[str, Suggested(autocomplete.CLANS)]
Pump = Range[int, 0, MOST_PUMP]
Bonus = Range[int, -MOST_BONUS, MOST_BONUS]
