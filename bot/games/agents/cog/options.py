"""The options of the Agents commands that have suggestions or bounds."""

from discord.app_commands import Range, Transform

from bot.discord_io.autocomplete import Suggested
from bot.games.agents import autocomplete

Playable = Transform[str, Suggested(autocomplete.PLAYABLE)]
Target = Transform[str, Suggested(autocomplete.TARGETS)]
Others = Transform[str, Suggested(autocomplete.OTHERS)]
FirstAbility = Transform[str, Suggested(autocomplete.FIRST_ABILITY)]
Detail = Transform[str, Suggested(autocomplete.DETAIL)]
Weakness = Transform[str, Suggested(autocomplete.WEAKNESS)]
FoeAbility = Transform[str, Suggested(autocomplete.FOE_ABILITY)]
OneAbility = Transform[str, Suggested(autocomplete.ONE_ABILITY)]
Abilities = Transform[str, Suggested(autocomplete.ABILITIES)]
AttackType = Transform[str, Suggested(autocomplete.ATTACK_TYPE)]
DamageType = Transform[str, Suggested(autocomplete.DAMAGE_TYPE)]

Modifier = Range[int, -20, 20]
Total = Range[int, 1, 60]
Points = Range[int, 1, 999]

EFFORT = "Transformed: Extra Effort for +4, and then tired"
OTHERS = "With Burst: who else is in reach, between commas"
