"""Showing sheets and lists, and revealing an NPC's numbers."""

from typing import Any

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import seating
from bot.features.characters.actions import ListCharacters, PrintSheet, RevealNpc, ShowSheet
from bot.features.characters.views import sheet
from bot.features.characters.views.sheet import secret_again, sheet_card, with_secret_note
from bot.features.characters.views.transfer import printable
from rules.model import Model
from rules.refusal import Refusal


@handles(ShowSheet, read_only=True)
def show(context: Context, action: ShowSheet) -> Card:
    hero = characters.viewed(context, Model, action.character)
    return with_secret_note(context, hero, sheet_card(context, hero))


@handles(PrintSheet, read_only=True)
def print_sheet(context: Context, action: PrintSheet) -> Card:
    return printable(context, characters.viewed(context, Model, action.character))


@handles(ListCharacters, read_only=True)
def list_all(context: Context, action: ListCharacters) -> Card:
    npcs = _npcs(context) if context.is_gm else []
    everyone = [*characters.mine(context, Model), *npcs, *seating.retired(context)]
    return sheet.listed(context, everyone, action.page)


@handles(RevealNpc)
def reveal(context: Context, action: RevealNpc) -> Card:
    context.require_gm("reveal an NPC")
    if action.target:
        npc = characters.target(context, Model, action.target)
    else:
        npc = _only_npc(context, secret=not action.secret)
    if not npc.is_npc:
        raise Refusal(f"{npc.name} is a player's character, so has no secret numbers.")
    if npc.secret == action.secret:
        raise Refusal(f"{npc.name}'s numbers are {'secret' if npc.secret else 'public'} already.")
    npc.amend(revealed=not action.secret, offstage=False)
    if action.secret:
        return secret_again(npc)
    return sheet_card(context, npc, title=f"{npc.name} is revealed")


def _npcs(context: Context) -> list[Character[Any]]:
    return [each for each in characters.known_to_caller(context, Model) if each.is_npc]


def _only_npc(context: Context, *, secret: bool) -> Character[Any]:
    npcs = [npc for npc in _npcs(context) if npc.secret == secret]
    if not npcs:
        raise Refusal(f"This table has no {'secret' if secret else 'revealed'} NPC.")
    if len(npcs) > 1:
        raise Refusal("Name the NPC in the character option.")
    return npcs[0]
