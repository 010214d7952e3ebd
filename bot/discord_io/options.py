"""The options that several of the table's commands take."""

import discord
from discord.app_commands import Transform

from bot.cards.card import Action
from bot.discord_io.autocomplete import Suggested
from bot.engine.play import autocomplete
from rules.model import Model
from rules.refusal import Refusal

Playable = Transform[str, Suggested(autocomplete.playable(Model))]
Visible = Transform[str, Suggested(autocomplete.visible(Model))]
AppliesTo = Transform[str, Suggested(autocomplete.APPLIES_TO)]
Target = Transform[str, Suggested(autocomplete.targets(Model))]


async def for_person(member: discord.User, action: Action) -> Action:
    """The action, unless the member that it names is a bot."""
    if member.bot:
        raise Refusal("That member is a bot. Choose a person.")
    return action
