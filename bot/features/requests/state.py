"""A request for a roll, as it is stored."""

import re
from typing import Any

from pydantic import Field

from bot.cards.markup import NAME, NAME_END, NAME_TEXT, named
from bot.engine import characters
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from bot.engine.games import game_of
from bot.engine.versions import same
from rules.model import Model

_NAMED = re.compile(f"{NAME}([0-9a-z]*){NAME_TEXT}[^{NAME_END}]*{NAME_END}")


class RollRequest(Model):
    roll: str  # blank, or words that fit nothing on a sheet, leave the choice to the player
    target: int | None
    reason: str
    asked: tuple[str, ...]  # refs
    results: dict[str, str] = Field(default_factory=dict)  # by ref; their names are left blank
    since: int
    table_id: int
    in_private: bool
    closed: bool = False
    channel: int | None = None

    def with_result(self, ref: str, result: str) -> "RollRequest":
        nameless = _NAMED.sub(lambda name: named(name[1], ""), result)
        return self.but(results=self.results | {ref: nameless})


ROLL_REQUEST = DocumentType("ask", RollRequest, upgrades=[same])


def results(context: Context, request: RollRequest) -> list[str]:
    """What each character rolled, under the name that it has now."""

    def name_now(name: re.Match[str]) -> str:
        character = characters.by_ref(context, Model, name[1])
        return character.name if character else "Someone"

    characters.preload(context, request.results)
    return [_NAMED.sub(name_now, result) for result in request.results.values()]


def waiting(context: Context, request: RollRequest) -> list[Character[Any]]:
    """Those who have yet to roll, and are still at the table."""
    if request.closed:
        return []
    refs = [ref for ref in request.asked if ref not in request.results]
    return characters.by_refs(context, Model, refs)


def choices(hero: Character[Any]) -> list[str]:
    """What a character can be asked to roll."""
    ask = game_of(hero).ask
    return list(ask.choices(hero.sheet)) if ask and not hero.damaged else []
