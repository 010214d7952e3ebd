"""The documents and entries of one transaction, shared by every command in it."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import orjson
import sqlalchemy as sa

from storage import changes
from storage.changes import Copy
from storage.connection import Connection, Step
from storage.documents import Document, Want
from storage.journal import Entry
from storage.statements import Statements

PRUNING_CHANCE = 1 / 32  # that a change prunes its table's oldest, which needs no counting


class Batch:
    """Loads for many commands in one trip to the database, and writes for them in another."""

    def __init__(
        self, connection: Connection, statements: Statements, messages: Mapping[int, int]
    ) -> None:
        self.messages = messages  # by interaction, those that the journal does not have yet
        self.documents: defaultdict[int, dict[str, Document]] = defaultdict(dict)
        self.loaded: defaultdict[int, set[Want]] = defaultdict(set)
        self.receipts: list[tuple[int, int, int]] = []
        self._connection, self._statements = connection, statements
        self._unsaved: dict[tuple[int, str], Document] = {}
        self._entries: list[Entry] = []
        self._links: list[tuple[int, str, int, bool]] = []
        self._changes: list[tuple[int, int, int | None, int, str]] = []
        self._to_prune: set[tuple[int, int]] = set()

    def load(self, needs: Iterable[tuple[int, Iterable[Want]]], *opening: Step) -> None:
        """Fetch what is wanted of each server. Documents already in the batch stay as they are."""
        asked: dict[str, list[tuple[int, int, str]]]
        asked = {"key": [], "owner": [], "table": [], "name": []}
        for guild, wants in needs:
            loaded, held = self.loaded[guild], self.documents[guild]
            for want in wants:
                if want not in loaded and not (want[0] == "key" and want[2] in held):
                    loaded.add(want)
                    asked[want[0]].append((guild, want[1], want[2]))
        run = self._connection.run
        if not any(asked.values()):
            run(*opening)
            return
        lists = [orjson.dumps(rows).decode() for rows in asked.values()]
        for guild, *fields in run(*opening, (self._statements.load, [lists])):
            self.documents[guild].setdefault(fields[0], Document._make(fields))

    def keep(self, guild: int, changed: Iterable[Document]) -> None:
        """Take one command's documents, so that later commands in the batch see them."""
        for document in changed:
            self.documents[guild][document.key] = self._unsaved[guild, document.key] = document

    def record(self, entry: Entry, links: Mapping[str, bool], copies: list[Copy]) -> None:
        guild, interaction = entry.guild, entry.interaction
        self._entries.append(entry)
        self._links += [(guild, subject, interaction, whole) for subject, whole in links.items()]
        if copies:
            table_id = entry.table_id or 0
            self._changes.append((interaction, guild, entry.actor, table_id, changes.pack(copies)))
            if random.random() < PRUNING_CHANCE:  # noqa: S311 - no secret depends on it
                self._to_prune.add((guild, table_id))

    def execute(self, statement: sa.Executable, values: Any) -> Sequence[Sequence[Any]]:
        """Run any statement, after writing what has been kept."""
        self._connection.run(*self.writes())
        return self._connection.execute(statement, values)

    def writes(self) -> list[Step]:
        """What has been kept and is still to be written. It is given only once."""
        sql = self._statements
        steps: list[Step] = [
            (sql.receipt, self.receipts),
            (sql.record, self._entries),
            (sql.link, self._links),
            (sql.change, self._changes),
            (sql.prune, [(*table, changes.REACH) for table in self._to_prune]),
            (sql.save, [(guild, *document) for (guild, _), document in self._unsaved.items()]),
        ]
        self.receipts, self._entries, self._links, self._changes = [], [], [], []
        self._unsaved, self._to_prune = {}, set()
        return [step for step in steps if step[1]]
