"""What Agents of OS stores."""

import re

from bot.cards.markup import command
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.sheets import SheetType
from bot.engine.core.versions import Json, same
from bot.engine.play.homebrew import Homebrew
from bot.engine.play.scenes import SceneType
from rules.agents import advancement
from rules.agents.abilities import EVERY_ABILITY, Own, OwnPower, OwnSpecialty
from rules.agents.bonuses import ALLYS, EFFORT
from rules.agents.encounter import Encounter
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import Sheet
from rules.text import count

Agent = Character[Sheet]

_SOURCE = rf"(?:{'|'.join([*EVERY_ABILITY, EFFORT.source])})(?: \(.*\))?"
_LENT = re.compile(rf"(?!{_SOURCE}$).*?'s (?={_SOURCE}$)")


def _unname_allies(body: Json, _table_id: int | None) -> Json:
    """Version 1 keeps the name of whoever lent a bonus, which erasure could not follow."""
    for effect in body["sheet"].get("effects", ()):
        if named := _LENT.match(effect["source"]):
            effect["source"] = f"{ALLYS} {effect['source'][named.end() :]}"
    return body


def _left_to_do(sheet: Sheet) -> str:
    return "" if sheet.finished else f"{command('sheet')} has the choices left."


def to_choose(sheet: Sheet) -> str:
    if levels := advancement.levels_waiting(sheet):
        return f"{count(levels, 'level')} to gain"
    return "a pick to make" if advancement.open_kinds(sheet) else ""


SHEET = SheetType(
    "agents",
    "Agents of OS",
    Sheet,
    upgrades=[_unname_allies, same],
    unfinished=_left_to_do,
    to_choose=to_choose,
    unable=lambda sheet: sheet.fallen,
)
HOMEBREW: Homebrew[Sheet, Own] = Homebrew(
    [OwnSpecialty, OwnPower],
    held=lambda sheet: sheet.needed_homebrew,
    needed=lambda sheet: sheet.needed_homebrew,
    holding=Sheet.holding,
)


def _as_a_scene(body: Json, _table_id: int | None) -> Json:
    """Version 1 is the bare state. Its buttons hold its serial, or that and the round."""
    serial = body.pop("serial", 0)
    for fighter in (*body.get("order", ()), *body.get("left", ())):
        fighter["initiative"] = body[f"{fighter['side']}_roll"] + fighter.pop("bonus", 0)
    return {"token": str(serial), "rounds": {"": f"{serial}.{body.get('round', 1)}"}, "state": body}


ENCOUNTER = SceneType(
    "encounter",
    Encounter,
    noun="an encounter",
    members=lambda encounter: encounter.refs,
    how_to_start=f"The GM can {command('encounter start')}.",
    upgrades=[_as_a_scene, same],
)


def house_rules(context: Context) -> HouseRules:
    return context.house_rules(SHEET.key, HouseRules)
