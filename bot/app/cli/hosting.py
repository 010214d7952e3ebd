"""Subcommands for whoever hosts the bot."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from bot.app.settings import Settings

app = typer.Typer()

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without asking.")]


def load_settings() -> "Settings":
    from pydantic import ValidationError

    from bot.app.settings import Settings

    try:
        return Settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        why = error["msg"].removeprefix("Value error, ").rstrip(".")
        if not error["loc"]:
            raise SystemExit(f"{why}.") from None
        name = str(error["loc"][0])
        name = name if name.isupper() else f"DERRING_{name.upper()}"
        raise SystemExit(f"{name} is wrong: {why[0].lower()}{why[1:]}.") from None
    except UnicodeError:
        raise SystemExit("The .env file is not UTF-8. Save it again with that encoding.") from None
    except OSError as error:
        raise SystemExit(f"Cannot use {error.filename}: {error.strerror}.") from None


@app.command()
def run() -> None:
    """Migrate the database, connect to Discord and play.

    \b
    Settings come from the environment or a .env file:
      DISCORD_TOKEN                the bot's token (required)
      DERRING_DATABASE_URL         default: SQLite in your data folder
      DERRING_COMMANDS_PER_MINUTE  for each member; default: 120; 0: no limit
      DERRING_SHARD_COUNT          default: what Discord recommends
      DERRING_SHARD_IDS            this process's shards, such as 0,1
      DERRING_HEALTH_PORT          serve /healthz and /metrics on this port
      DERRING_HEALTH_HOST          the address for that port; default: 127.0.0.1
      DERRING_API_URL              a proxy for Discord's REST API
      DERRING_GATEWAY_URL          a proxy for Discord's gateway
    """
    from bot.app import host

    host.run(load_settings())


@app.command()
def check(
    channel: Annotated[
        int | None,
        typer.Option(
            metavar="ID",
            min=1,
            max=2**63 - 1,
            help="Also try out cards in this channel, and remove them.",
        ),
    ] = None,
) -> None:
    """Check the token, install settings, database and commands. The exit status is 1 if any fails.

    It takes the same settings as `run`. What it prints is safe to paste into a bug report.
    """
    from bot.app import check as checks

    raise typer.Exit(0 if checks.run(load_settings(), channel, typer.echo) else 1)


@app.command()
def backup(
    file: Annotated[
        str, typer.Argument(help="A new file, such as saved.db, or a folder to put a dated one in.")
    ] = ".",
) -> None:
    """Back up the database to one file. The bot may be running."""
    from bot.app.cli import maintenance

    maintenance.back_up(load_settings().database, file)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A backup.", exists=True, dir_okay=False)],
    yes: Yes = False,
) -> None:
    """Replace the database with a backup. What it holds now is saved first."""
    from bot.app.cli import maintenance

    maintenance.restore(load_settings().database, file, yes=yes)


@app.command()
def copy(
    target: Annotated[
        str, typer.Argument(help="An empty database, such as postgresql://user@host/derring")
    ],
) -> None:
    """Copy everything to another database, and compare the two. Stop the bot first."""
    from bot.app.cli import maintenance

    maintenance.copy(load_settings().database, target)


@app.command()
def purge(
    days: Annotated[int, typer.Option(min=0, max=36500, help="How long ago, at least.")] = 30,
    yes: Yes = False,
) -> None:
    """List the servers that removed the bot over 30 days ago, then erase their data."""
    from bot.app.cli import maintenance

    maintenance.purge(load_settings().database, days, yes=yes)
