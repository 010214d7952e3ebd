"""The application's own routes: its settings in the portal, its commands and its emoji."""

from typing import Any

from bot.discord_io.reach import PERMISSIONS
from tests.wire.gateway import Gateway
from tests.wire.things import APPLICATION, BOT, Json, Rejected, new_id

DAILY_STARTS = 1000
SERVER_INSTALL, USER_INSTALL = "0", "1"

_INVALID = 50035


class Application:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self.advertised_gateway = ""
        self.starts_reset_after = 86_400.0
        self.commands: dict[str, Json] = {}
        self.emoji: list[Json] | None = None  # until it is a list, emoji are refused
        link = {"scopes": ["applications.commands", "bot"], "permissions": str(PERMISSIONS.value)}
        self.installs: Json = {SERVER_INSTALL: {"oauth2_install_params": link}, USER_INSTALL: {}}
        self.about: Json = {
            "id": str(APPLICATION),
            "name": "Derring",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "verify_key": "",
            "owner": BOT,
            "integration_types_config": self.installs,
        }

    def serve(self, method: str, path: list[str], body: Any) -> object:
        match method, *path:
            case _, "applications", _, "commands":
                if method == "PUT":
                    self._check(body)
                    self.commands = {each["name"]: self._command(each) for each in body}
                return list(self.commands.values())
            case _, "applications", _, "emojis":
                return self._emoji(method, body)
            case "GET", "users", "@me":
                return BOT
            case "GET", *_, "applications", "@me":
                return self.about
            case "GET", "gateway", "bot":
                return self._about_gateway()
        raise Rejected(404)

    def _check(self, commands: list[Json]) -> None:
        for place, command in enumerate(commands):
            if any(str(kind) not in self.installs for kind in command["integration_types"] or ()):
                problem = {"_errors": [{"code": "INVALID", "message": "Not a supported install"}]}
                raise Rejected(400, _INVALID, {str(place): {"integration_types": problem}})

    def _command(self, given: Json) -> Json:
        """A command keeps its id for as long as it keeps its name."""
        known = self.commands.get(given["name"], {"id": str(new_id())})
        return given | {"id": known["id"], "application_id": str(APPLICATION), "version": "1"}

    def _emoji(self, method: str, body: Any) -> Json:
        if self.emoji is None:
            raise Rejected(403)
        if method == "GET":
            return {"items": self.emoji}
        self.emoji.append({"id": str(new_id()), "name": body["name"], "user": BOT})
        return self.emoji[-1]

    def _about_gateway(self) -> Json:
        starts = {
            "total": DAILY_STARTS,
            "remaining": DAILY_STARTS - self._gateway.identifies,
            "reset_after": int(self.starts_reset_after * 1000),
            "max_concurrency": 16,
        }
        shards = self._gateway.shards
        return {"url": self.advertised_gateway, "shards": shards, "session_start_limit": starts}
