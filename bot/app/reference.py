"""The manual's list of commands, written from the command tree. `make docs` runs it."""

import asyncio
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discord import app_commands

from bot.app.client import Derring

_OPENING = """\
# Commands

`make docs` writes this page from the bot's own commands. An option in brackets may be left out.
"""


def reference(tree: app_commands.CommandTree[Any]) -> str:
    commands = [c for c in tree.walk_commands() if isinstance(c, app_commands.Command)]
    lines, heading = [_OPENING], None
    for command in sorted(commands, key=lambda each: each.qualified_name.split()[0]):
        if (top := command.qualified_name.split()[0]) != heading:
            heading = top
            lines += ["", f"## /{top}", "", "| Command | Does | Options |", "|---|---|---|"]
        cells = [
            f"`/{command.qualified_name}`",
            command.description,
            "<br>".join(_options(command)),
        ]
        lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(lines).replace("\n\n\n", "\n\n") + "\n"


def _options(command: app_commands.Command[Any, ..., Any]) -> Iterator[str]:
    for option in command.parameters:
        name = option.display_name if option.required else f"[{option.display_name}]"
        choices = ", ".join(choice.name for choice in option.choices)
        yield f"`{name}` {option.description}{f' ({choices})' if choices else ''}"


async def _write(path: Path) -> None:
    bot = Derring("sqlite:///never-opened.db")
    await bot.add_cogs()
    await asyncio.to_thread(path.write_text, reference(bot.tree), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(_write(Path(sys.argv[1])))
