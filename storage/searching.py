"""Finding a few of a table's many documents, without loading the rest."""

from collections.abc import Sequence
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


def count_in_server(session: Session, kind: str) -> int:
    return int(session.rows(_COUNT, kind=kind)[0][0])


def count_owned(session: Session, kind: str, table_id: int, owner: int | None) -> int:
    query = _COUNT.where(_AT_TABLE, _C.owner == owner)
    return int(session.rows(query, kind=kind, table_id=table_id)[0][0])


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
) -> list[Document]:
    """Return the table's stored documents of a kind that hold these texts, highest key first.

    A document's companion is the one whose key is `companion` and then the document's own key.
    Its kind is `companion` without the colon. What is sought in it matches by case, and must be
    only letters, digits and spaces.
    """
    values = {f"any{n}": _holding(text) for n, text in enumerate(any_in_body)}
    values |= {f"all{n}": text for n, text in enumerate(all_in_companion)}
    query = _newest(len(any_in_body), len(all_in_companion))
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


@cache
def _newest(in_body: int, in_companion: int) -> sa.Select[Any]:
    """It walks the table's index backwards, and so stops as soon as it has found enough."""
    columns = (_C[name] for name in Document._fields)
    query = sa.select(*columns).where(_like(_C.name, "name"))
    if in_body:
        query = query.where(sa.or_(*(_like(_C.body, f"any{n}") for n in range(in_body))))
    query = query.limit(sa.bindparam("most", type_=sa.Integer))
    if not in_companion:
        return query.where(*_OF_KIND, _AT_TABLE).order_by(_C.key.desc())
    other = documents.alias().c
    return query.where(
        other.guild == sa.bindparam("guild"),
        other.table_id == sa.bindparam("table_id"),
        other.kind == sa.bindparam("companion"),
        *(_Holds(other.body, sa.bindparam(f"all{n}", type_=sa.Text)) for n in range(in_companion)),
        _C.guild == other.guild,
        _C.key == sa.func.substr(other.key, sa.bindparam("key_from", type_=sa.Integer)),
    ).order_by(other.key.desc())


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
