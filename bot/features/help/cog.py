"""/help and /rules."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.discord_io.autocomplete import Suggested
from bot.discord_io.respond import Interaction, respond
from bot.features.help.actions import ShowHelp, ShowRule, ShowRulesIndex
from bot.features.help.autocomplete import PAGES, TOPICS

HelpTopic = Transform[str, Suggested(PAGES)]
RulesTopic = Transform[str, Suggested(TOPICS)]


class Help(commands.Cog):
    @app_commands.command()
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    async def help(self, interaction: Interaction, topic: HelpTopic | None = None) -> None:
        """Start here: pick a game, get a character and roll.

        Args:
            topic: A game, a command, or any word to search for
        """
        visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
        in_server = bool(interaction.guild_id) and not visiting
        await respond(interaction, ShowHelp(topic=topic, in_server=in_server))

    @app_commands.command()
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    async def rules(self, interaction: Interaction, topic: RulesTopic | None = None) -> None:
        """Look up a power, clan, Sphere, stunt or ruling.

        Args:
            topic: What to look up. Leave it out to browse
        """
        await respond(interaction, ShowRule(topic=topic) if topic else ShowRulesIndex())


COGS = (Help,)
