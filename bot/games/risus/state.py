"""What Risus stores: sheets, fights, and contests that wait for an answer."""

from bot.cards.markup import command
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.core.sheets import SheetType
from bot.engine.core.versions import Json, same
from bot.engine.play.homebrew import Homebrew
from bot.engine.play.scenes import SceneType
from rules.model import Model
from rules.risus.clans import OwnClan
from rules.risus.fight.state import Fight
from rules.risus.house_rules import HouseRules
from rules.risus.rolls import Move
from rules.risus.sheet import Sheet

Hero = Character[Sheet]

SHEET = SheetType(
    "risus",
    "Risus",
    Sheet,
    upgrades=[same],
    unable=lambda sheet: "" if sheet.best.dice else "defeated",
)
HOMEBREW: Homebrew[Sheet, OwnClan] = Homebrew(
    [OwnClan],
    held=lambda sheet: sheet.homebrew,
    needed=lambda sheet: sheet.needed_homebrew,
    holding=lambda sheet, held: sheet.but(homebrew=held),
)


def _give_tokens_to_the_scene(fight: Json, _table_id: int | None) -> Json:
    """Version 1 is the fight alone, with a token in each of its parts."""
    rounds = {ref: str(fighter.pop("stamp")) for ref, fighter in fight["fighters"].items()}
    for waiting in fight["exchanges"] + fight["hits"]:
        del waiting["stamp"]
    token = str(fight.pop("stamp"))
    return {"token": token, "rounds": rounds, "over": fight["over"], "state": fight}


FIGHT = SceneType(
    "fight",
    Fight,
    noun="a fight",
    members=lambda fight: fight.standing,
    how_to_start=f"{command('fight attack')} starts one.",
    upgrades=[_give_tokens_to_the_scene, same],
)


class Challenge(Model):
    """A contest that waits for its opponent's choice. Answering it is accepting it."""

    by: str
    opponent: str
    move: Move
    free_dice: bool
    since: int = 0
    channel: int = 0
    secluded: bool = False


CHALLENGE = DocumentType("challenge", Challenge, undoable=False, upgrades=[same])


def house_rules(context: Context) -> HouseRules:
    return context.house_rules(SHEET.key, HouseRules)
