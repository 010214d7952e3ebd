"""Opening the screen, a sheet's menu, and their forms."""

from bot.cards.card import Card, Form
from bot.engine.cast import characters, permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import waits
from bot.engine.play.screens import ShowScreen, ShowSheetMenu
from bot.features.items.views.loot import loot_card
from bot.features.packs.current_scene import CURRENT_SCENE
from bot.features.screen import actions
from bot.features.screen.views import character, forms, table
from rules.model import Model
from rules.refusal import Refusal

USE = "use the GM screen"


@handles(
    ShowScreen,
    read_only=True,
    prefetch=[characters.whole_table, waits.prefetch, CURRENT_SCENE.prefetch],
)
def show(context: Context, action: ShowScreen) -> Card:
    if context.caller.manages_channel and not (context.is_gm or context.table.gms):
        return table.unclaimed(context)
    context.require_gm(USE)
    if action.part == "table":
        return table.table(context, action.page)
    return table.PARTS[action.part](context)


@handles(actions.ShowCharacter, read_only=True)
def show_character(context: Context, action: actions.ShowCharacter) -> Card:
    context.require_gm(USE)
    return character.for_gm(characters.target(context, Model, action.target))


@handles(actions.ShowLoot, read_only=True)
def show_loot(context: Context, _action: actions.ShowLoot) -> Card:
    context.require_gm(USE)
    if context.secluded:
        raise Refusal("Loot is for the whole table. Show it where all the players can see it.")
    return loot_card(context)


@handles(actions.OpenTableForm, read_only=True)
def open_table_form(context: Context, action: actions.OpenTableForm) -> Form:
    context.require_gm(USE)
    asked = characters.target(context, Model, action.target) if action.target else None
    return forms.for_table(action.form, asked)


@handles(ShowSheetMenu, read_only=True)
def show_menu(context: Context, action: ShowSheetMenu) -> Card:
    hero = characters.viewed(context, Model, action.character)
    return character.menu(hero, may_play=permissions.may_play(context, hero))


@handles(actions.OpenSheetForm, read_only=True)
def open_sheet_form(context: Context, action: actions.OpenSheetForm) -> Form:
    return forms.for_sheet(action.form, characters.acting(context, Model, action.character))
