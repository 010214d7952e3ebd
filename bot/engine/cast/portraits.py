"""A character's portrait, as it is kept and as a card shows it."""

import base64
from typing import Annotated, Any

from pydantic import StringConstraints

from bot.cards.card import File
from bot.engine.cast.parts import Part
from bot.engine.core.character import Character
from rules.model import Model

Encoded = Annotated[str, StringConstraints(max_length=200_000)]  # base64


class Portrait(Model):
    webp: Encoded


PORTRAIT = Part("portrait", Portrait)


def encoded(character: Character[Any]) -> str:
    portrait = PORTRAIT.get(character)
    return portrait.webp if portrait else ""


def save(character: Character[Any], webp: str) -> None:
    PORTRAIT.put(character, Portrait(webp=webp) if webp else None)


def of(character: Character[Any]) -> File | None:
    if webp := encoded(character):
        return File("portrait.webp", base64.b64decode(webp), alt=character.plain_name)
    return None
