"""The real storage code on a real SQLite file, without the queues and threads that make it slow."""

import contextlib

import sqlalchemy as sa

from storage.batch import Batch
from storage.schema import metadata
from storage.session import Session
from storage.statements import Statements


class DirectStore:
    """Stands in for `Store` and for its connection. `written` gathers each committed document."""

    def __init__(self, file):
        self.file, self.url = file, f"sqlite:///{file}"
        engine = sa.create_engine(self.url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
        self._connection = engine.connect()
        self.sql = self._connection.connection.driver_connection.execute
        for setting in ("journal_mode=WAL", "synchronous=OFF", "secure_delete=ON"):
            self.sql(f"PRAGMA {setting}")
        metadata.create_all(self._connection)
        self._statements = Statements(engine.dialect)
        self.written = {}

    def close(self):
        self._connection.close()

    @contextlib.contextmanager
    def rolled_back(self):
        written, self.written = self.written, {}
        self.sql("SAVEPOINT trial")
        try:
            yield
        finally:
            self.sql("ROLLBACK TO trial")
            self.sql("RELEASE trial")
            self.written = written

    async def read(self, guild, wants, work):
        return work(Session(self._batch(guild, wants), guild, 0))

    async def write(self, guild, wants, work, interaction=0):
        batch = self._batch(guild, wants)
        session = Session(batch, guild, interaction)
        result = work(session)
        self.sql("SAVEPOINT command")
        session.finish()
        self.run(*batch.writes())
        self.sql("RELEASE command")
        self.written |= session.changed
        return result

    async def query(self, work, **_how):
        return work(self._connection)

    def run(self, *steps):
        found = []
        for sql, rows in steps:
            for row in rows:
                found = self.sql(sql, row).fetchall()
        return found

    def execute(self, statement, values=None):
        result = self._connection.execute(statement, values)
        return result.all() if result.returns_rows else ()

    def _batch(self, guild, wants):
        batch = Batch(self, self._statements, {})
        batch.load([(guild, wants)])
        return batch
