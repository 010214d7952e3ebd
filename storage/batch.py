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

Row = Sequence[Any]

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
        self._moved: set[tuple[int, str]] = set()  # those of them that have a new address
        self._entries: list[Entry] = []
        self._links: list[tuple[int, str, int, bool]] = []
        self._changes: list[tuple[int, int, int | None, int, str]] = []
        self._to_prune: set[tuple[int, int]] = set()

    def load(self, needs: Iterable[tuple[int, Iterable[Want]]], *opening: Step) -> None:
        """Fetch what is wanted of each server. Documents already in the batch stay as they are."""
        asked: defaultdict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for guild, wants in needs:
            loaded, held = self.loaded[guild], self.documents[guild]
            for want in wants:
                if want in loaded:
                    continue
                by, number, text = want
                if not (by == "key" and text in held):
                    loaded.add(want)
                    asked[by].append((guild, number, text))
        run = self._connection.run
        if not asked:
            run(*opening)
            return
        lists = [orjson.dumps(asked[by]).decode() for by in ("key", "owner", "table", "name")]
        for guild, *fields in run(*opening, (self._statements.load, [lists])):
            self.documents[guild].setdefault(fields[0], Document._make(fields))

    def keep(self, guild: int, changed: Iterable[Document]) -> None:
        """Take one command's documents, so that later commands in the batch see them."""
        held = self.documents[guild]
        for document in changed:
            key = document.key
            if key not in held or held[key].address != document.address:
                self._moved.add((guild, key))
            held[key] = self._unsaved[guild, key] = document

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
        """Return the statements that write what is pending, and clear it."""
        sql, moved, revised = self._statements, list[Row](), list[Row]()
        for place, document in self._unsaved.items():
            (moved if place in self._moved else revised).append((place[0], *document))
        steps: list[Step] = [
            (sql.receipt, self.receipts),
            (sql.record, self._entries),
            (sql.link, self._links),
            (sql.change, self._changes),
            (sql.prune, [(*table, changes.REACH) for table in self._to_prune]),
            (sql.save, moved),
            (sql.revise, revised),
        ]
        self.receipts, self._entries, self._links, self._changes = [], [], [], []
        self._unsaved, self._moved, self._to_prune = {}, set(), set()
        return [step for step in steps if step[1]]
