"""/todo. `/table reminders` is declared with the rest of `/table`, in the tables feature."""

from discord import app_commands
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.features.todo.actions import ShowTodo


class Todo(commands.Cog):
    @app_commands.command()
    async def todo(self, interaction: Interaction) -> None:
        """List the turns, rolls and requests that are waiting on you, or say that you are away."""
        await respond(interaction, ShowTodo())


COGS = (Todo,)
