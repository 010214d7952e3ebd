"""The `derring` command. Each subcommand imports only what it needs, so that all start quickly."""

from pathlib import Path
from typing import Annotated

import typer

from bot.app.cli import dice, hosting

app = typer.Typer(
    help="A Discord bot for five homebrew tabletop games.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(hosting.app)
app.add_typer(dice.app)


@app.command("try")
def try_it(
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On this machine only. 0 is any that is free.")
    ] = 0,
    database: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Keep the game in this file, and go on from it."),
    ] = None,
) -> None:
    """Play with the real bot in a browser, with no token and no Discord account."""
    try:
        from bot.app import sandbox
    except ModuleNotFoundError:
        raise SystemExit('The sandbox needs the "try" extra: pip install ".[try]"') from None
    sandbox.run(open_browser=browser, port=port, database=database)
