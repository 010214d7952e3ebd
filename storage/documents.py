"""A stored document, and the ways of asking for one."""

from typing import Literal, NamedTuple

TIMER = "timer"  # the kind of document that fires at its time, where any other expires


class Document(NamedTuple):
    """A JSON body with the columns that it is searched by. The fields follow the table's order.

    A deleted document stays as a row without a body, for as long as an undo could need it.
    """

    key: str
    kind: str = ""
    body: str | None = None
    owner: int | None = None
    table_id: int | None = None
    name: str | None = None
    due: bool = False  # a background task has work to do for it
    revision: int = 0
    stamp: int = 0  # the interaction whose change the contents are
    until: int | None = None  # the Unix time at which it expires, or fires if it is a timer

    @property
    def address(self) -> tuple[object, ...]:
        """The indexed columns by which it is searched for."""
        return self.kind, self.owner, self.table_id, self.name


# A query for some of one server's documents, to load in a batch. Build it with a function below.
Want = tuple[Literal["key", "owner", "table", "name"], int, str]


def keyed(key: str) -> Want:
    return "key", 0, key


def owned(owner: int, kind: str) -> Want:
    return "owner", owner, kind


def at_table(table_id: int, kind: str) -> Want:
    return "table", table_id, kind


def named(table_id: int, name: str) -> Want:
    return "name", table_id, name
