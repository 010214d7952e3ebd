"""Settings, from the environment or a `.env` file."""

from typing import Annotated, Self
from urllib.parse import quote, urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from storage.address import address_of
from storage.admin.files import default_database
from storage.errors import Unusable

_WHERE = "Get one at https://discord.com/developers/applications, under Bot, with Reset Token."
NO_TOKEN = f"Set DISCORD_TOKEN, in the environment or in a .env file. {_WHERE}"
TOKEN_REJECTED = f"Discord rejected DISCORD_TOKEN. {_WHERE}"
NO_CERTIFICATES = (
    "Python does not trust Discord's certificate. On macOS, run Install Certificates.command, in"
    " Python's folder under Applications. Elsewhere, check the clock and install ca-certificates."
)
IS_PUBLIC = (
    "Anyone can add this bot to a server. To prevent that, in the portal set Install Link to None"
    " under Installation, and then turn off Public Bot under Bot."
)


def _default_database() -> SecretStr:
    return SecretStr(f"sqlite:///{default_database()}")


def _database(url: SecretStr) -> SecretStr:
    try:
        address_of(url.get_secret_value())
    except Unusable as problem:
        raise ValueError(str(problem)) from None
    return url


def _token(pasted: SecretStr) -> SecretStr:
    token = pasted.get_secret_value().strip(" \t\r\n'\"“”‘’").removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise ValueError("it holds a space or another character that no token has. Copy it again")
    return SecretStr(token)


def _split(ids: object) -> object:
    return ids.replace(",", " ").strip("[] ").split() if isinstance(ids, str) else ids


def _url(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        if urlsplit(url).scheme not in schemes or not urlsplit(url).hostname:
            raise ValueError(f"it must be an address that starts with {schemes[0]}://")
        return url

    return AfterValidator(check)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DERRING_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: Annotated[SecretStr, AfterValidator(_token)] | None = Field(
        None, validation_alias="DISCORD_TOKEN"
    )
    database_url: Annotated[SecretStr, AfterValidator(_database)] = Field(
        default_factory=_default_database
    )
    commands_per_minute: int = Field(120, ge=0)
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_split)] = None
    health_port: int | None = Field(None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    api_url: Annotated[str, _url("https", "http")] | None = None
    gateway_url: Annotated[str, _url("wss", "ws")] | None = None

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("DERRING_SHARD_IDS needs DERRING_SHARD_COUNT too")
        if not self.shard_ids or not all(0 <= n < self.shard_count for n in self.shard_ids):
            raise ValueError(f"DERRING_SHARD_IDS must be from 0 to {self.shard_count - 1}")
        self.shard_ids = sorted(set(self.shard_ids))
        return self

    @property
    def database(self) -> str:
        return self.database_url.get_secret_value()

    def secrets(self) -> list[str]:
        """What must never be logged, as typed and as it would appear in an address."""
        address = address_of(self.database)
        passwords = [address.password, *address.normalized_query.get("password", ())]
        found = filter(None, [self.token.get_secret_value() if self.token else None, *passwords])
        return [form for secret in found for form in (secret, quote(secret, safe=""))]
