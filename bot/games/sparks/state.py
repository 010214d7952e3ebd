"""What Sparks stores."""

from pydantic import Field

from bot.cards.markup import command
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.core.sheets import SheetType
from bot.engine.core.versions import Json, same
from bot.engine.play.homebrew import Homebrew
from bot.engine.play.scenes import SceneType
from rules.model import Model
from rules.refusal import Refusal
from rules.sparks.creation import free_dots_left
from rules.sparks.effects import read_effects
from rules.sparks.encounter import Encounter
from rules.sparks.homebrew import OwnAbility
from rules.sparks.house_rules import HouseRules
from rules.sparks.sheet import MOST_RAISED, Sheet
from rules.text import count, listing

Hero = Character[Sheet]


def _keep_weapons(body: Json, _table_id: int | None) -> Json:
    """Version 1 has no purposes: every Effect that can harm is a weapon."""
    for each in (*body["sheet"].get("machines", ()), *body["sheet"].get("blueprints", ())):
        try:
            effects = read_effects(each["design"]["effect"])
        except Refusal:
            continue  # validation says what is wrong with it
        if any(effect.can_serve("weapon") and effect.purpose != "weapon" for effect in effects):
            each["design"]["purposes"] = [
                "weapon" if effect.can_serve("weapon") else None for effect in effects
            ]
    return body


def _mark_tried(body: Json, _table_id: int | None) -> Json:
    """Version 2 counts no uses of an unlimited machine, so each is taken to have been used."""
    for each in body["sheet"].get("machines", ()):
        each["tried"] = bool(each.get("used")) or each["design"].get("uses") == "unlimited"
    return body


def _unfinished(sheet: Sheet) -> str:
    return f"Open the draft with {command('spark buy')}, and tap Done." if sheet.draft else ""


def _unable(sheet: Sheet) -> str:
    return "Incapacitated" if sheet.wounds.incapacitated else ""


def to_choose(sheet: Sheet) -> str:
    choices = []
    if unplaced := free_dots_left(sheet):
        choices.append(f"{count(unplaced, 'free dot')} to place")
    if sheet.spark_points:
        choices.append(f"{count(sheet.spark_points, 'Spark Point')} to spend")
    return listing(choices)


SHEET = SheetType(
    "sparks",
    "Sparks",
    Sheet,
    upgrades=[_keep_weapons, _mark_tried],
    unfinished=_unfinished,
    unable=_unable,
    to_choose=to_choose,
)
HOMEBREW: Homebrew[Sheet, OwnAbility] = Homebrew(
    [OwnAbility],
    held=lambda sheet: sheet.homebrew,
    needed=lambda sheet: sheet.needed_homebrew,
    holding=Sheet.holding,
)

ENCOUNTER = SceneType(
    "sparks.encounter",
    Encounter,
    noun="an encounter",
    members=lambda encounter: encounter.refs,
    how_to_start=f"The GM begins one with {command('encounter start')}.",
    upgrades=[same],
)


class Hindrance(Model):
    """Daring-Do spent against no foe in particular. It waits for the GM's side to roll."""

    steps: int = Field(ge=1, le=MOST_RAISED)


HINDRANCE = DocumentType("sparks.hindrance", Hindrance)


class Choice(Model):
    """What a character chooses to use, by name: a weapon, a machine's Effect, or Daring-Do."""

    weapon: str = ""
    machine: str = ""  # its ref
    effect: int = 0
    by_itself: bool = False  # the machine acts as a Clank
    spheres: str = ""
    what: str = ""
    steps: int = 0
    willpower: bool = False


class PendingAttack(Model):
    """It waits for a player's defence. Nothing is rolled or paid until then."""

    attacker: str
    defender: str
    deed: Choice
    since: int
    channel: int
    secluded: bool = False  # it was declared in a private thread


ATTACK = DocumentType("sparks.attack", PendingAttack)


def house_rules(context: Context) -> HouseRules:
    return context.house_rules(SHEET.key, HouseRules)
