"""New Sparks, and the GM's gifts to them."""

from bot.cards.card import Button, Card
from bot.cards.markup import command
from bot.engine import characters, seating
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions import CreateSpark, GrantPoints, QuickStart, ShowPointBuy
from bot.games.sparks.handlers.point_buy import complete, dots_card, place
from bot.games.sparks.views.wording import ACCENT
from rules import text
from rules.refusal import Refusal
from rules.sparks import points
from rules.sparks.sheet import Sheet

_NAMES = ("Ottilie Voss", "Casimir Flint", "Perpetua Gale", "Barnaby Coil", "Ilse Kettering")


@handles(CreateSpark)
def create(context: Context, action: CreateSpark) -> Card:
    hero = seating.create(context, action.name, points.new_sheet(), npc=action.npc)
    if action.dots:
        place(context, hero, points.read_dots(hero.sheet, action.dots))
    return complete(context, hero, quick=True) if action.quick else dots_card(context, hero)


@handles(QuickStart)
def quick_start(context: Context, _action: QuickStart) -> Card:
    name = seating.free_name(context, _NAMES)
    return complete(context, seating.create(context, name, points.new_sheet()), quick=True)


@handles(GrantPoints)
def grant(context: Context, action: GrantPoints) -> Card:
    heroes = (
        [characters.acting(context, Sheet, action.character)]
        if action.character
        else characters.party(context, Sheet)
    )
    context.require_gm("grant Spark Points or a rare talent")
    if not action.amount and action.rare is None:
        raise Refusal("Say how many points to grant, or whether they have a rare talent.")
    if not heroes:
        raise Refusal(f"No Spark is seated here yet. {command('spark create')} makes one.")
    for hero in heroes:
        sheet = points.grant(hero.sheet, action.amount)
        hero.save(sheet if action.rare is None else sheet.but(rare_talent=action.rare))
    gifts = [f"gains {text.count(action.amount, 'Spark Point')}"] * bool(action.amount)
    gifts += (
        [] if action.rare is None else [f"{'may' if action.rare else 'may not'} use ranks 4 and 5"]
    )
    spend = Button(
        "Spend points",
        ShowPointBuy(character=heroes[0].ref if action.character else None),
        "primary",
    )
    return Card(
        f"{heroes[0].name if action.character else 'Each Spark'} {text.listing(gifts)}",
        accent=ACCENT,
        controls=[spend] * bool(action.amount),
        about=heroes[0],
    )
