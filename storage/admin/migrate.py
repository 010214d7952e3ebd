"""Creating and upgrading the database's tables, with Alembic."""

import logging
import math
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from storage.address import file_of
from storage.admin import files
from storage.database import NO_SERVER, opened, transaction
from storage.errors import Unusable
from storage.wiping import wipe_deleted

FOLDER = Path(__file__).parents[2] / "migrations"

log = logging.getLogger(__name__)


def alembic_config(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


async def migrate(url: str, *, back_up: bool = True) -> None:
    """Create or update the schema: wholly or not at all, and one process at a time."""
    file = file_of(url)
    if file:
        files.create_private(file)
        files.require_contents(file)
        files.share_rights(file)
    async with opened(url) as connection:
        await connection.run_sync(_upgrade, file if back_up else None)


def revision_of(connection: sa.Connection) -> str | None:
    """Return the schema's version, or None for a blank database. A newer Derring's is refused."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in _revisions():
        raise Unusable(
            f"This database is from a newer Derring (schema {found}; this one knows up to"
            f" {_revisions()[0]}). Upgrade Derring, or restore a backup from before the upgrade."
        )
    return found


def is_current(connection: sa.Connection) -> bool:
    return revision_of(connection) == _revisions()[0]


def _revisions() -> list[str]:
    """Return every schema version that this code knows, newest first."""
    return [script.revision for script in ScriptDirectory(FOLDER).walk_revisions()]


def _upgrade(connection: sa.Connection, file: Path | None) -> None:
    if is_current(connection):  # so that an ordinary start waits for no lock
        return
    with transaction(connection, [NO_SERVER]):
        if is_current(connection):  # another process got there first
            return
        if file and (revision := revision_of(connection)):
            files.remove_drafts(file, "before-upgrade", math.inf)  # under the lock, none is live
            backup = files.beside(file, f"before-upgrade-from-{revision}")
            files.snapshot(file, backup)
            log.info(
                "Upgrading the database. It is backed up in %s. %s", backup, files.WILL_BE_REMOVED
            )
        command.upgrade(alembic_config(connection), "head")
    wipe_deleted(connection)  # an upgrade frees pages, and may find some unwiped
