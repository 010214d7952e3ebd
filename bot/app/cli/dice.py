"""Dice in a terminal."""

from typing import Annotated

import typer

app = typer.Typer()

Words = Annotated[list[str], typer.Argument(metavar="EXPR", help='Such as "4d6kh3 vs 15".')]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_MINUS_IS_NO_OPTION = {"ignore_unknown_options": True}


@app.command(context_settings=_MINUS_IS_NO_OPTION)
def roll(expression: Words, as_json: AsJson = False) -> None:
    """Roll dice. The exit status is 2 if the expression is refused."""
    from bot.app.cli import terminal

    terminal.answer(terminal.roll, expression, as_json=as_json)


@app.command(context_settings=_MINUS_IS_NO_OPTION)
def odds(expression: Words, as_json: AsJson = False) -> None:
    """Show a roll's exact odds. The exit status is 2 if the expression is refused."""
    from bot.app.cli import terminal

    terminal.answer(terminal.odds, expression, as_json=as_json)
