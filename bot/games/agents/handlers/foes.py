"""Foes by hit dice, with their numbers kept for the GM."""

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import groups, seating
from bot.games.agents import scene
from bot.games.agents.actions import ClearBeatenFoes, CreateFoes, ShowFoes
from bot.games.agents.state import ENCOUNTER
from bot.games.agents.views import foes as views
from bot.games.agents.views.wording import ACCENT
from rules.agents import creation
from rules.agents.sheet import Sheet
from rules.refusal import Refusal


@handles(CreateFoes)
def create_foes(context: Context, action: CreateFoes) -> Card:
    context.require_gm("make foes")
    names = groups.numbered(context, action.name, action.count)
    abilities = creation.foe_abilities(action.ability) if action.ability else []
    foes = []
    for name in names:
        sheet = creation.foe(
            action.hd,
            context,
            plus=action.plus,
            ac=action.ac,
            weapon=action.weapon,
            abilities=abilities,
            attacks=action.attacks,
        )
        foes.append(seating.create(context, name, sheet, npc=True))
    return views.made(context, foes, action.plus)


@handles(ShowFoes, read_only=True)
def show_foes(context: Context, action: ShowFoes) -> Card:
    context.require_gm("see the foes' numbers")
    fighting = scene.gather(context, ENCOUNTER.require(context, token=action.serial).state.refs)
    return views.numbers([each for each in fighting if each.is_npc])


@handles(ClearBeatenFoes)
def clear_beaten_foes(context: Context, _action: ClearBeatenFoes) -> Card:
    """Retire them, which frees their names."""
    context.require_gm("clear away foes")
    npcs = characters.readable(each for each in characters.on_stage(context, Sheet) if each.is_npc)
    beaten = [each for each in npcs if each.sheet.is_beaten_foe and not each.profile.scene]
    if not beaten:
        raise Refusal("No beaten foes are left to clear away.")
    for npc in beaten:
        seating.retire(context, npc)
    return Card(f"Beaten foes cleared away: {len(beaten)}", accent=ACCENT)
