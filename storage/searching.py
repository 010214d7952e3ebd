"""Finding a few of a table's many documents, without loading the rest."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from storage.documents import Document
from storage.schema import documents
from storage.session import Session

_C = documents.c
_OF_KIND = (_C.guild == sa.bindparam("guild"), _C.kind == sa.bindparam("kind"))
_AT_TABLE = _C.table_id == sa.bindparam("table_id")
_COUNT = sa.select(sa.func.count()).where(*_OF_KIND)
_ESCAPE = "/"

# A summary. Each cell is one ASCII character, and places count from 1, as in SQL.
_NO_NAME = "\t\t"  # no name begins so, and the two share an index
_CELLS, _CELL_BITS, _ZERO = 600, 6, ord("0")
_SHARED, _UNSHARED = f"{_NO_NAME}+", f"{_NO_NAME}-"
_FILTER_AT = len(_SHARED) + 1
_NAME_AT = _FILTER_AT + _CELLS
_LONGEST = 7  # of the beginnings in the filter


def count_in_server(session: Session, kind: str) -> int:
    return int(session.rows(_COUNT, kind=kind)[0][0])


def count_owned(session: Session, kind: str, table_id: int, owner: int | None) -> int:
    query = _COUNT.where(_AT_TABLE, _C.owner == owner)
    return int(session.rows(query, kind=kind, table_id=table_id)[0][0])


def summary(name: str, words: Iterable[str], *, shared: bool) -> str:
    """Return the `name` for a companion, by which `newest` rules it out from the index alone.

    It has a flag, a Bloom filter of the words' beginnings, and the name of the document itself.
    It is stored, so a change to its layout or its hashing needs a migration.
    """
    cells = [0] * _CELLS
    for cell, bit in _bits({word[:n] for word in words for n in range(1, _LONGEST + 1)}):
        cells[cell] |= bit
    flag = _SHARED if shared else _UNSHARED
    return flag + "".join(chr(_ZERO + each) for each in cells) + name


def _bits(beginnings: Iterable[str]) -> Iterator[tuple[int, int]]:
    """Yield the two bits of the filter that each beginning sets, as a cell and a mask."""
    for beginning in beginnings:
        for half in divmod(zlib.crc32(beginning.encode()), 1 << 16):
            yield half // _CELL_BITS % _CELLS, 1 << half % _CELL_BITS


def newest(
    session: Session,
    kind: str,
    table_id: int,
    most: int,
    *,
    in_name: str = "",
    any_in_body: Sequence[str] = (),
    companion: str = "",
    all_in_companion: Sequence[str] = (),
    only_shared: bool = False,
) -> list[Document]:
    """Return the table's stored documents of a kind that hold these texts, highest key first.

    A document's companion is the one whose key is `companion` and then the document's own key.
    Its kind is `companion` without the colon, and its name is a `summary`, which `only_shared`
    tests. What is sought in it must begin one of the summary's words. That matches by case, and
    must be only letters, digits and spaces.
    """
    values: dict[str, Any] = {f"any{n}": _holding(text) for n, text in enumerate(any_in_body)}
    values |= {f"all{n}": text for n, text in enumerate(all_in_companion)}
    longest = [word[:_LONGEST] for word in all_in_companion]  # these rule out the most
    shorter = [word[:-cut] for cut in (1, 2) for word in longest if len(word) > cut]
    bits = list(_bits([*longest, *shorter]))
    for n, (cell, bit) in enumerate(bits):
        values |= {f"place{n}": _FILTER_AT + cell, f"bit{n}": bit}
    if companion:
        query = _by_companion(
            len(any_in_body), len(all_in_companion), len(bits), bool(in_name), only_shared
        )
    else:
        query = _alone(len(any_in_body))
    rows = session.rows(
        query,
        kind=kind,
        table_id=table_id,
        most=most,
        name=_holding(in_name),
        companion=companion.removesuffix(":"),
        key_from=len(companion) + 1,
        **values,
    )
    return [Document._make(row) for row in rows]


def _some(in_body: int) -> sa.Select[Any]:
    query = sa.select(*(_C[name] for name in Document._fields))
    if in_body:
        query = query.where(sa.or_(*(_like(_C.body, f"any{n}") for n in range(in_body))))
    return query.limit(_number("most"))


@cache
def _alone(in_body: int) -> sa.Select[Any]:
    """It walks the table's index backwards, and so stops as soon as it has found enough."""
    query = _some(in_body).where(*_OF_KIND, _AT_TABLE, _like(_C.name, "name"))
    return query.order_by(_C.key.desc())


@cache
def _by_companion(
    in_body: int, in_companion: int, bits: int, by_name: bool, only_shared: bool
) -> sa.Select[Any]:
    """It walks the companions likewise, and reads only those whose summaries pass."""
    other = documents.alias().c
    query = _some(in_body).where(
        other.guild == sa.bindparam("guild"),
        other.table_id == sa.bindparam("table_id"),
        other.kind == sa.bindparam("companion"),
        *([other.name.like(sa.literal_column(f"'{_SHARED}%'"))] if only_shared else []),
        *(_HasBit(other.name, _number(f"place{n}"), _number(f"bit{n}")) for n in range(bits)),
        *([_like(_NameIn(other.name), "name")] if by_name else []),
        *(_Holds(other.body, sa.bindparam(f"all{n}", type_=sa.Text)) for n in range(in_companion)),
        _C.guild == other.guild,
        _C.key == sa.func.substr(other.key, _number("key_from")),
    )
    return query.order_by(other.key.desc())


def _number(parameter: str) -> sa.BindParameter[int]:
    return sa.bindparam(parameter, type_=sa.Integer)


class _HasBit(FunctionElement[bool]):
    """Whether the cell at a place in a summary has a bit set."""

    inherit_cache = True


@compiles(_HasBit)
def _has_bit(element: _HasBit, compiler: SQLCompiler, **options: Any) -> str:
    text, place, bit = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "sqlite":  # which walks to a place in a text, but jumps in a blob
        code = f"unicode(substr(CAST({text} AS BLOB), {place}, 1))"
    else:
        code = f"ascii(substr({text}, {place}, 1))"
    return f"(({code} - {_ZERO}) & {bit}) > 0"


class _NameIn(FunctionElement[str]):
    """The name at the end of a summary."""

    inherit_cache = True


@compiles(_NameIn)
def _name_in(element: _NameIn, compiler: SQLCompiler, **options: Any) -> str:
    text = compiler.process(element.clauses, **options)
    if compiler.dialect.name == "sqlite":
        return f"CAST(substr(CAST({text} AS BLOB), {_NAME_AT}) AS TEXT)"
    return f"substr({text}, {_NAME_AT})"


class _Holds(FunctionElement[bool]):
    """Whether one text holds another, in the same case. SQLite's LIKE ignores case."""

    inherit_cache = True


@compiles(_Holds)
def _holds(element: _Holds, compiler: SQLCompiler, **options: Any) -> str:
    whole, part = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{whole} GLOB '*' || {part} || '*'"  # several times as fast as instr
    return f"strpos({whole}, {part}) > 0"


def _like(column: sa.ColumnElement[Any], parameter: str) -> sa.ColumnElement[bool]:
    return column.like(sa.bindparam(parameter), escape=_ESCAPE)


def _holding(text: str) -> str:
    for mark in (_ESCAPE, "%", "_"):
        text = text.replace(mark, _ESCAPE + mark)
    return f"%{text}%"
