import ssl

import pytest

from storage.address import address_of, describe, for_asyncpg
from storage.errors import Unavailable, Unusable, reason
from tests.storage.jobs import add_one
from tests.support.databases import sql


@pytest.mark.parametrize("name", ["what? now", "my%20games", "a#b", "Zoë's 100%"])
async def test_a_path_means_what_it_says(open_store, tmp_path, name):
    (tmp_path / name).mkdir()
    url = f"sqlite:///{tmp_path / name / 'derring.db'}"
    assert await add_one(await open_store(url), 1) == 1
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert describe(url) == url


def test_a_windows_path_is_shown_as_it_is_typed():
    assert describe(r"sqlite:///C:\Users\Ann Lee\derring.db").endswith(
        r"C:\Users\Ann Lee\derring.db"
    )


async def test_the_options_that_providers_give_are_understood(open_store, postgres_url):
    options = "sslmode=prefer&channel_binding=prefer&connect_timeout=9&keepalives=1"
    url = f"{postgres_url}?{options}&application_name=my%20bot&options=-c%20work_mem%3D9MB"
    assert await add_one(await open_store(url), 1) == 1
    settings = "SELECT current_setting('application_name'), current_setting('work_mem')"
    assert await sql(url, settings) == [("my bot", "9MB")]


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=verify-full",
        "ssl=verify-full",
        "sslrootcert=system",
        "sslmode=require&channel_binding=require",
    ],
)
def test_with_no_authority_named_the_systems_are_used(options, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    context = for_asyncpg(address_of(f"postgres://me:pw@db/derring?{options}"))["ssl"]
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)


def test_a_named_authority_must_exist_and_is_left_to_the_driver(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    url = "postgresql://me:pw@db/derring?sslmode=verify-full&sslrootcert=ca.pem"
    with pytest.raises(Unusable, match=r"sslrootcert is ca\.pem, and there is no such file"):
        address_of(url)
    (tmp_path / "ca.pem").touch()
    assert for_asyncpg(address_of(url)) == {"dsn": url}


def test_a_timeout_that_is_no_number_is_refused():
    with pytest.raises(Unusable, match="connect_timeout"):
        address_of("postgres://me:pw@db/derring?connect_timeout=soon")


async def test_required_channel_binding_never_connects_unchecked(open_store, postgres_url):
    with pytest.raises(Unavailable) as failure:
        await open_store(f"{postgres_url}?sslmode=prefer&channel_binding=require")
    assert "SSL" in reason(failure.value)


@pytest.mark.parametrize(
    ("options", "because"),
    [
        ("channel_binding=require&sslmode=disable", "needs TLS"),
        ("channel_binding=yes", "require, prefer or disable"),
        ("gssencmode=require", "no GSSAPI"),
    ],
)
def test_a_protection_that_cannot_be_given_is_refused(options, because):
    with pytest.raises(Unusable, match=because):
        address_of(f"postgres://me:pw@db/derring?{options}")
