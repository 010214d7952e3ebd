"""The options that Fudge's commands share."""

from typing import Literal

from discord.app_commands import Transform

from bot.discord_io.autocomplete import Suggested
from bot.games.fudge import autocomplete
from rules.dice.fudge import Edge

Playable = Transform[str, Suggested(autocomplete.PLAYABLE)]
Visible = Transform[str, Suggested(autocomplete.VISIBLE)]
Target = Transform[str, Suggested(autocomplete.TARGETS)]
RoleName = Transform[str, Suggested(autocomplete.ROLES)]
ApproachName = Transform[str, Suggested(autocomplete.APPROACHES)]
Word = Transform[str, Suggested(autocomplete.LADDER_WORDS)]
Rolled = Transform[str, Suggested(autocomplete.ROLLED)]
Stunt = Transform[str, Suggested(autocomplete.STUNTS)]
RoleStunt = Transform[str, Suggested(autocomplete.ROLE_STUNTS)]
Prerequisites = Transform[str, Suggested(autocomplete.PREREQUISITES)]
EffectText = Transform[str, Suggested(autocomplete.EFFECTS)]
OwnSide = Transform[str, Suggested(autocomplete.OWN_SIDE)]
RivalSide = Transform[str, Suggested(autocomplete.RIVAL_SIDE)]
EdgeName = Literal["advantage", "disadvantage"]


def edge_of(name: EdgeName | None) -> Edge | None:
    return Edge(name) if name else None
