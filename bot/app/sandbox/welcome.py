"""The sandbox's own two cards."""

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import bold, command
from bot.engine.core.actions import action
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.features.dice.actions import RollDice
from bot.features.help.actions import ShowHelp
from bot.features.roster.actions import ShowRoster


@action("sandbox.explain")
class Explain:
    problem: str


def welcome(*, is_kept: bool) -> Card:
    if is_kept:
        state = f"Your game is as you left it. {command('log')} has what happened."
    else:
        state = "This is the real bot, at a pretend Discord. You have a character in each game."
    return Card(
        "Welcome back to Derring" if is_kept else "Welcome to Derring",
        [state, f"Tap a button, or type a command below, such as {bold('/roll 3d6 vs 10')}."],
        footnote="“Viewing as”, at the top, makes you the other player or the GM.",
        controls=[
            Button("Roll some dice", RollDice(dice="4dF+1"), "primary"),
            Button("Learn a game", ShowHelp()),
            Button("Meet the party", ShowRoster()),
        ],
    )


@handles(Explain, read_only=True)
def explain(_context: Context, action: Explain) -> Card:
    return Card("That did not run", [action.problem], accent=Accent.FAILURE, private=True)
