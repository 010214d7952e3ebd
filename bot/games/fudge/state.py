"""What Fudge stores: its sheets, and each table's book of role stunts."""

from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.core.sheets import SheetType
from bot.engine.core.versions import Json, same
from bot.engine.play.homebrew import Homebrew
from rules.fudge import creation, harm
from rules.fudge.homebrew import Move, Own, OwnRole, moves_in, roles_in
from rules.fudge.house_rules import HouseRules
from rules.fudge.sheet import Sheet
from rules.fudge.starter_trees import starter_trees
from rules.fudge.stunts import Prompts
from rules.fudge.traits import Role
from rules.fudge.trees import Trees
from rules.text import count

Hero = Character[Sheet]

_SOMEONE = "#"  # the ref of a character who cannot be told


def _keep_only_the_game(body: Json, _table_id: int | None) -> Json:
    """Version 1 holds where its last roll was made, and other characters by their names."""
    sheet = body["sheet"]
    for field in ("aided_by", "hindered_by"):
        if sheet.get(field):
            sheet[field] = _SOMEONE
    if last := sheet.get("last_roll"):
        sheet["in_play"] = True
        body["last_roll"] = {
            "interaction": last.pop("id", 0),
            "hidden": last.pop("hidden", False),
            "private_thread": last.pop("private_thread", None),
        }
        if "total" in last:
            last["opposed"] = last.pop("rival", None) is not None
    return body


SHEET = SheetType(
    "fudge",
    "Fudge",
    Sheet,
    upgrades=[_keep_only_the_game, same],
    unfinished=creation.unfinished,
    to_choose=lambda sheet: (
        f"{count(sheet.advances, 'advance')} to spend" if sheet.advances else ""
    ),
    unable=harm.unable,
)
HOMEBREW: Homebrew[Sheet, Own] = Homebrew(
    [OwnRole, Move],
    held=lambda sheet: sheet.homebrew,
    needed=lambda sheet: sheet.needed_homebrew,
    holding=lambda sheet, held: sheet.but(homebrew=held),
)
BOOK = DocumentType(
    "fudge-stunts", Trees, upgrades=[same, same], merged=Trees.merged, initial=starter_trees
)


def house_rules(context: Context) -> HouseRules:
    return context.house_rules(SHEET.key, HouseRules)


def book(context: Context) -> Trees:
    """The stunts that the table has written."""
    return BOOK.get(context) or Trees()


def trees(context: Context) -> Trees:
    """Every stunt that can be learned at the table."""
    if house_rules(context).starter_stunts == "hidden":
        return book(context)
    return book(context).beside(starter_trees())


def roles(context: Context) -> list[str]:
    """The listed roles, and then the table's own."""
    return [*Role, *roles_in(HOMEBREW.at(context))]


def tree_roles(context: Context) -> list[str]:
    """The roles that have a tree here. A removed one keeps it for as long as it has stunts."""
    return list(dict.fromkeys([*roles(context), *(each.role for each in book(context).stunts)]))


def moves(context: Context, hero: Hero | None = None) -> dict[str, Prompts]:
    """The table's own basic stunts, with any that the character carries."""
    return HOMEBREW.lent(hero).moves if hero else moves_in(HOMEBREW.at(context))


def name_of(context: Context, ref: str | None) -> str:
    """The name behind a ref that a sheet holds."""
    hero = characters.by_ref(context, Sheet, ref) if ref else None
    return hero.name if hero else "someone"
