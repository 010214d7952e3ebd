"""Let an entry name further readers and what it touched, and index a table's documents in order.

What old entries say of NPCs' notes is kept for the GMs.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_NPCS = sa.text(
    "SELECT guild, key, body FROM documents"
    " WHERE kind IN ('character', 'retired') AND owner IS NULL"
)
_ENTRIES = sa.text(
    "SELECT number, public, hidden FROM links JOIN journal ON entry = number"
    " WHERE links.guild = :guild AND subject = :key"
)
_HIDE = sa.text("UPDATE journal SET public = :public, hidden = :hidden WHERE number = :number")
_ABOUT_A_NOTE = (" has a new note", "'s note", "'s note is removed")  # ends of entries' titles
_REVEALED = " is revealed"


def upgrade() -> None:
    for name in ("readers", "touched"):
        op.add_column("journal", sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.drop_index("documents_by_table", "documents")
    columns = ["guild", "table_id", "kind", "key", "name"]
    op.create_index("documents_by_table", "documents", columns)
    connection = op.get_bind()
    for npc in connection.execute(_NPCS).all():
        entries = connection.execute(_ENTRIES, {"guild": npc.guild, "key": npc.key}).all()
        titles = (_title(entry.public or entry.hidden) for entry in entries)
        if '"note":""' in npc.body and not any(each.endswith(_ABOUT_A_NOTE) for each in titles):
            continue
        # A revealed sheet ended with its note. Where that begins is unknown, so all of it goes.
        for entry in entries:
            title = _title(entry.public)
            if title != entry.public and title.endswith((*_ABOUT_A_NOTE, _REVEALED)):
                hidden = f"{entry.hidden}\n{entry.public}".strip("\n")
                row = {"number": entry.number, "public": title, "hidden": hidden}
                connection.execute(_HIDE, row)


def _title(text: str) -> str:
    return text.partition("\n")[0]


def downgrade() -> None:
    raise NotImplementedError("To go back, restore the backup from before the upgrade.")
