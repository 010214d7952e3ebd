"""The options that Risus commands share."""

from discord.app_commands import Range, Transform

from bot.discord_io.autocomplete import Suggested
from bot.engine.autocomplete import fixed, playable, targets, visible
from bot.games.risus import autocomplete
from rules.risus.clans import Clan
from rules.risus.rolls import MOST_BONUS, MOST_PUMP
from rules.risus.sheet import Sheet

Hero = Transform[str, Suggested(playable(Sheet))]
Visible = Transform[str, Suggested(visible(Sheet))]
Target = Transform[str, Suggested(targets(Sheet))]
Fighter = Transform[str, Suggested(autocomplete.IN_THE_FIGHT)]
Side = Transform[str, Suggested(autocomplete.SIDES)]
Cliche = Transform[str, Suggested(autocomplete.CLICHES)]
FightCliche = Transform[str, Suggested(autocomplete.FIGHTING_CLICHES)]
TheirCliche = Transform[str, Suggested(autocomplete.OPPONENTS_CLICHES)]
Discipline = Transform[str, Suggested(autocomplete.DISCIPLINES)]
ClanName = Transform[str, Suggested(fixed(list(Clan)))]
Pump = Range[int, 0, MOST_PUMP]
Bonus = Range[int, -MOST_BONUS, MOST_BONUS]
