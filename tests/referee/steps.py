"""A script's steps. `at` is the second at which one is taken, and also what others call it."""

from typing import NamedTuple


class Type(NamedTuple):
    """A slash command, as the action that it becomes."""

    at: int
    who: str
    where: str
    action: str
    arguments: dict
    hidden: bool = False


class Tap(NamedTuple):
    """A control on the message with this id. `typed` is a select's values or a form's text."""

    at: int
    who: str
    message: int
    label: str
    typed: list | dict | None = None


class Suggest(NamedTuple):
    at: int
    who: str
    where: str
    option: str  # the command's name, and then the option's
    filled: dict


class Restart(NamedTuple):
    at: int
