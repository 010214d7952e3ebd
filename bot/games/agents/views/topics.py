"""The rules of Agents of OS, for `/rules`."""

from bot.engine.play.games import Topic
from rules.agents import reference


def topics() -> list[Topic]:
    return [
        Topic(name, kind, text, reference.ALIASES.get(name, ()))
        for name, kind, text in reference.entries()
    ]
