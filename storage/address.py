"""Reading a database's address, as hosts type it and as providers give it out."""

import os
import re
import ssl
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from storage.errors import Unusable

_FORMS = "It must look like sqlite:///derring.db or postgresql://user:password@host/derring"
_SQLITE = re.compile(r"sqlite(?:\+\w+)?://(?:/(.*))?", re.DOTALL)
# Options of libpq that asyncpg lacks, and would pass to the server as settings.
_LIBPQ_ONLY = (
    "channel_binding",
    "connect_timeout",
    "fallback_application_name",
    "gssencmode",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "sslcompression",
    "sslsni",
    "tcp_user_timeout",
)


def address_of(url: str) -> sa.URL:
    """Parse a database URL, or raise `Unusable`. No error quotes it: it may hold a password."""
    if found := _SQLITE.fullmatch(url.strip()):  # the rest is a path, in which ? and % are letters
        if found[1] in (None, "", ":memory:"):
            raise Unusable(f"A SQLite address needs a file. {_FORMS}")
        return sa.URL.create("sqlite", database=str(Path(found[1]).expanduser().absolute()))
    try:
        address = sa.make_url(url.strip())
    except (sa.exc.ArgumentError, ValueError):
        address = None
    if address is None or address.get_backend_name() not in ("postgres", "postgresql"):
        raise Unusable(f"That is not a database address. {_FORMS}")
    if "@" in f"{address.host}{address.database}":
        raise Unusable("An @ in the database's password must be written as %40.")
    if not str(address.query.get("connect_timeout", 0)).isdecimal():
        raise Unusable("The database's connect_timeout must be a whole number of seconds.")
    for option in ("sslrootcert", "sslcert", "sslkey"):
        file = str(address.query.get(option, "system"))
        if file != "system" and not os.path.isfile(file):  # noqa: PTH113 - it never raises
            raise Unusable(f"The database's {option} is {file}, and there is no such file.")
    if find_spec("asyncpg") is None:
        raise Unusable('PostgreSQL needs the "postgres" extra: pip install ".[postgres]"')
    options = {"sslmode" if name == "ssl" else name: value for name, value in address.query.items()}
    return _as_safe_as_asked(address.set(drivername="postgresql", query=options))


def _as_safe_as_asked(address: sa.URL) -> sa.URL:
    """Turn channel_binding=require, which asyncpg lacks, into sslmode=verify-full."""
    if _option(address, "gssencmode") == "require":
        raise Unusable("The driver has no GSSAPI encryption. Use sslmode=verify-full in its place.")
    binding = _option(address, "channel_binding") or os.environ.get("PGCHANNELBINDING")
    if binding in (None, "", "disable", "prefer"):
        return address
    if binding != "require":
        raise Unusable("The database's channel_binding must be require, prefer or disable.")
    if _option(address, "sslmode") == "disable":
        raise Unusable("channel_binding=require needs TLS, which sslmode=disable turns off.")
    return address.update_query_dict({"sslmode": "verify-full"})


def _option(address: sa.URL, name: str) -> str | None:
    return address.normalized_query.get(name, [None])[-1]


def file_of(url: str) -> Path | None:
    """Return the database's file, if it is SQLite."""
    address = address_of(url)
    return Path(address.database or "") if address.drivername == "sqlite" else None


def describe(url: str) -> str:
    """Return the address without its password or options, so that it is safe to show."""
    if file := file_of(url):
        return f"sqlite:///{file}"
    return str(address_of(url).set(query={}))


def for_asyncpg(address: sa.URL) -> dict[str, Any]:
    """The arguments of `asyncpg.connect`, which reads most of libpq's options by itself."""
    arguments: dict[str, Any] = {}
    options = {name: values[-1] for name, values in address.normalized_query.items()}
    if seconds := int(options.get("connect_timeout", 0)):
        arguments["timeout"] = seconds
    if _trusts_the_system(options):
        arguments["ssl"] = context = ssl.create_default_context()
        if certificate := options.get("sslcert"):
            context.load_cert_chain(certificate, options.get("sslkey"), options.get("sslpassword"))
    known = {name: value for name, value in options.items() if name not in _LIBPQ_ONLY}
    return arguments | {"dsn": address.set(query=known).render_as_string(hide_password=False)}


def _trusts_the_system(options: dict[str, str]) -> bool:
    """Whether to check the server against the system's authorities, as no others were named."""
    if authorities := options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT"):
        return authorities == "system"
    own = Path("~/.postgresql/root.crt").expanduser()
    return options.get("sslmode") == "verify-full" and not os.path.exists(own)  # noqa: PTH110
