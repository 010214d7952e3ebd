"""How storage fails, and how to tell what a driver's error means."""

import sqlite3
import ssl

import sqlalchemy as sa

_SQLITE_BAD_STATEMENT = {
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
}
# PostgreSQL's classes of SQLSTATE.
_BAD_STATEMENT = ("22", "23", "42", "54")  # data, constraints, syntax, size limits
_PASSING = ("08", "53", "55", "57")  # connections, resources, locks, shutting down or starting


class Busy(Exception):
    """Too many jobs are waiting. This one changed nothing."""


class Redelivered(Exception):
    """This interaction has been handled before."""


class Unavailable(Exception):
    """The database failed. Unless this is `Uncertain`, the job changed nothing."""


class Uncertain(Unavailable):
    """The database went away during the commit, and has not said since whether it took effect."""


class Unusable(Exception):
    """A database or backup cannot be used as asked. The message is for whoever hosts the bot."""


FAILURES = (Unavailable, sa.exc.SQLAlchemyError, sqlite3.Error, OSError)


def is_outage(error: BaseException) -> bool:
    """Whether the database is at fault, and not something that a job asked of it."""
    if code := _sqlite_code(error):
        return code & 0xFF not in _SQLITE_BAD_STATEMENT
    if state := _sqlstate(error):
        return not state.startswith(_BAD_STATEMENT)
    return is_disconnect(error)


def is_disconnect(error: BaseException) -> bool:
    return isinstance(_original(error), OSError) or getattr(error, "connection_invalidated", False)


def may_pass(error: BaseException) -> bool:
    """Whether waiting could help: it does for a server that is starting, not for a bad password."""
    if isinstance(_original(error), ssl.SSLCertVerificationError):
        return False
    return (
        _sqlite_code(error) & 0xFF == sqlite3.SQLITE_BUSY
        or _sqlstate(error).startswith(_PASSING)
        or is_disconnect(error)
    )


def is_read_only_file(error: BaseException) -> bool:
    return _sqlite_code(error) & 0xFF == sqlite3.SQLITE_READONLY


def may_have_committed(error: BaseException) -> bool:
    """Whether a COMMIT that raised this could have taken effect all the same."""
    return _sqlite_code(error) in (0, sqlite3.SQLITE_IOERR_FSYNC)


def reason(error: BaseException) -> str:
    """The driver's own words, without the statement."""
    original = _original(error)
    if isinstance(error, Unavailable) and isinstance(original, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted ({original.verify_message}). sslmode=verify-full and"
            " channel_binding=require both check it: give its authority as sslrootcert=FILE"
        )
    return str(original).partition("\n")[0].rpartition(">: ")[2] or type(original).__name__


def _original(error: BaseException) -> BaseException:
    if isinstance(error, Unavailable) and error.__cause__:
        return _original(error.__cause__)
    return getattr(error, "orig", None) or error


def _sqlite_code(error: BaseException) -> int:
    return getattr(_original(error), "sqlite_errorcode", 0)


def _sqlstate(error: BaseException) -> str:
    return getattr(_original(error), "sqlstate", None) or ""
