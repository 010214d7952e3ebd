"""What a member is told when their command does not go through."""

import logging
from math import ceil

from bot.cards.card import Accent, Card
from bot.cards.markup import command
from rules.refusal import Refusal
from rules.text import count
from storage.errors import Busy, Unavailable, Uncertain

log = logging.getLogger(__name__)


class TooFast(Exception):
    """A member has used up their allowance."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


def apology(error: Exception, *, only_looks: bool) -> tuple[str, Card]:
    """How a command ended, in a word for the metrics and a card for its caller."""
    if isinstance(error, Uncertain):
        advice = (
            "The bot lost its database while saving. Once it is back, look in"
            f" {command('log')} before you try again."
        )
        return "uncertain", notice("This may or may not have been saved", advice)
    outcome, reason = _reason(error)
    title = "Nothing to show" if only_looks else "Nothing changed"
    return outcome, Card(title, [reason], accent=Accent.FAILURE, private=True)


def notice(title: str, *lines: str) -> Card:
    return Card(title, lines, accent=Accent.PARTIAL, private=True)


def _reason(error: Exception) -> tuple[str, str]:
    if isinstance(error, Refusal):
        return "refused", str(error)
    if isinstance(error, TooFast):
        wait = count(ceil(error.seconds), "second")
        return "limited", f"You have sent a great many commands. Try again in {wait}."
    if isinstance(error, Busy):
        return "busy", "The bot is too busy just now. Try again in a moment."
    if isinstance(error, Unavailable):
        return "unavailable", "The bot cannot use its database just now. Try again in a moment."
    log.error("A command failed", exc_info=error)
    return "error", "Sorry, that went wrong inside the bot. Its host can find the cause in the log."
