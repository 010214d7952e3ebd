"""Launcher for the `derring` command."""

import sys
from pathlib import Path


def main() -> None:
    """Put the wheel's private folder (or the checkout) first on the path, and start."""
    here = Path(__file__).parent
    installed = here / "derring_app"
    sys.path.insert(0, str(installed if installed.is_dir() else here))

    from bot.app.cli import app

    app(prog_name="derring")


if __name__ == "__main__":
    main()
