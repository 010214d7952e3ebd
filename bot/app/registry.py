"""The games and features that the bot is made of. Importing this module registers them."""

from importlib import import_module
from pkgutil import walk_packages

from discord.ext import commands

from bot.engine.play import games

GAMES = ("agents", "risus", "fudge", "sparks")  # in the order that /help lists them
FEATURES = (
    "approvals",
    "characters",
    "clocks",
    "conditions",
    "counters",
    "dice",
    "encounters",
    "forecast",
    "help",
    "history",
    "homebrew",
    "items",
    "journal",
    "packs",
    "privacy",
    "refills",
    "requests",
    "roster",
    "safety",
    "screen",
    "sessions",
    "speech",
    "tables",
    "todo",
)

PACKAGES = [f"bot.games.{name}" for name in GAMES] + [f"bot.features.{name}" for name in FEATURES]


def cogs() -> list[commands.Cog]:
    modules = (import_module(f"{package}.cog") for package in PACKAGES)
    return [cog() for module in modules for cog in getattr(module, "COGS", ())]


def _register() -> None:
    for package in PACKAGES:  # every handler must be known before any old button is pressed
        for module in walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    for name in GAMES:
        games.register(import_module(f"bot.games.{name}.game").GAME)


_register()
