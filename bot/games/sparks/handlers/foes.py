"""Making mooks and brutes, and arming them."""

from bot.cards.card import Card
from bot.engine import belongings, characters, groups, seating
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions.combat import ArmFoes, CreateFoes
from bot.games.sparks.views import foes as views
from rules import names
from rules.belongings import Item, equip, gain
from rules.sparks import creation
from rules.sparks.sheet import Sheet
from rules.sparks.weapons import ORDINARY


@handles(CreateFoes, prefetch=[characters.whole_table])
def create_foes(context: Context, action: CreateFoes) -> Card:
    context.require_gm("make foes")
    sheet = creation.new_foe(action.dice, action.health)
    numbered = groups.numbered(context, action.name, action.count)
    foes = [seating.create(context, name, sheet, npc=True) for name in numbered]
    return views.made(context, foes)


@handles(ArmFoes)
def arm_foes(context: Context, action: ArmFoes) -> Card:
    context.require_gm("arm foes")
    item = names.find(action.item, ORDINARY, "weapon or armour", lambda each: each.name)
    foes = groups.picked(context, Sheet, action.foes)
    for foe in foes:
        kept = tuple(each for each in belongings.of(foe) if not _is_replaced(each, item))
        belongings.save(foe, equip(*gain(kept, item)))
    card = views.made(context, foes)
    card.replace = True
    return card


def _is_replaced(held: Item, new: Item) -> bool:
    is_alike = bool(held.damage) == bool(new.damage)
    return is_alike and held.but(equipped=False) in ORDINARY
