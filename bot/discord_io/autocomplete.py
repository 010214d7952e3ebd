"""Options that many commands share, and autocomplete."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Transform

from bot.cards.card import Action
from bot.cards.markup import plain
from bot.discord_io.incoming import caller_of
from bot.discord_io.respond import Interaction
from bot.engine.cast import naming
from bot.engine.core.context import Context
from bot.engine.play import autocomplete
from bot.engine.play.autocomplete import Suggester
from rules.dice.limits import MOST_CHARACTERS
from rules.model import Model
from rules.names import narrow
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, NOTE_LIMIT, PHRASE_LIMIT, clip, printable
from storage.errors import Busy, Unavailable

MOST_CHOICES, CHOICE_LIMIT = 25, 100

# A command's docstring need not describe these.
SHARED_DESCRIPTIONS = {
    "character": "Which character, if not your active one",
    "hidden": "Show the roll only to you, with a button to reveal it",
}

_PASTED = 4000  # characters of a list or a pasted block: all that a form would hold

# The most that a text option takes, by "command option" or else by its name. Any other takes a
# phrase, and a cog's own `Range` wins. A limit must leave room for the option's suggestions.
_TEXT_LIMITS = {
    **dict.fromkeys(["name", "damage", "detail", "side", "type", "add roll"], NAME_LIMIT),
    **dict.fromkeys(["text", "tale"], NOTE_LIMIT),
    **dict.fromkeys(["effect", "spheres"], 600),
    **dict.fromkeys(["ability", "agents", "foes", "others", "ask character"], _PASTED),
    **dict.fromkeys(["approaches", "attributes", "cliches", "field", "value"], _PASTED),
    "dice": MOST_CHARACTERS,
    "say text": 2000,
    "stunt text": PHRASE_LIMIT,
}


def describe_shared_options(command: app_commands.Command[Any, ..., Any]) -> None:
    """Give a command's options the descriptions and limits that its cog left out."""
    _limit_text(command)
    descriptions = {
        option.name: SHARED_DESCRIPTIONS.get(option.name, "…")
        if option.description == "…"  # discord.py's stand-in for none
        else option.description
        for option in command.parameters
    }
    app_commands.describe(**descriptions)(command)


def _limit_text(command: app_commands.Command[Any, ..., Any]) -> None:
    """Have Discord stop text that is too long while it can still be shortened."""
    # discord.py has no public way to set a limit, nor to give one to a `Transform`.
    for option in command._params.values():
        is_free_text = option.type is discord.AppCommandOptionType.string and not option.choices
        if is_free_text and option.max_value is None:
            by_name = _TEXT_LIMITS.get(option.display_name, PHRASE_LIMIT)
            option.max_value = _TEXT_LIMITS.get(f"{command.name} {option.display_name}", by_name)


class Suggested(app_commands.Transformer[Any]):
    """A text option with suggestions. Use it as `Transform[str, Suggested(...)]`."""

    def __init__(self, suggester: Suggester) -> None:
        self._suggester = suggester

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        bot, user = interaction.client, interaction.user.id
        if bot.suggestion_allowance.take(user):
            return []
        options = {
            name: printable(given) if isinstance(given, str) else given
            for name, given in interaction.namespace
        }

        def offer(context: Context) -> Sequence[str]:
            return self._suggester.offer(context, options)

        try:
            async with bot.suggestion_allowance.turn(user):
                caller, prefetch = caller_of(interaction), self._suggester.prefetch
                offered = await bot.engine.look(caller, offer, prefetch)
        except (Refusal, naming.Undecided, Busy, Unavailable):
            return []
        best = narrow(str(value), offered, plain)[:MOST_CHOICES]
        labels = await bot.member_names.in_texts(caller.guild, best)
        return [
            app_commands.Choice(
                name=clip(plain(label), CHOICE_LIMIT),
                value=clip(naming.typed_form(word), CHOICE_LIMIT),
            )
            for word, label in zip(best, labels, strict=True)
        ]


Playable = Transform[str, Suggested(autocomplete.playable(Model))]
Visible = Transform[str, Suggested(autocomplete.visible(Model))]
AppliesTo = Transform[str, Suggested(autocomplete.APPLIES_TO)]
Target = Transform[str, Suggested(autocomplete.targets(Model))]


async def for_person(member: discord.User, action: Action) -> Action:
    """The action, unless the member that it names is a bot."""
    if member.bot:
        raise Refusal("That member is a bot. Choose a person.")
    return action
