"""New Sparks, and the GM's gifts to them."""

from bot.cards.card import Answer, Card
from bot.cards.markup import command
from bot.engine import characters, seating
from bot.engine.context import Context
from bot.engine.guides import ChooseArchetype
from bot.engine.handlers import handles, run
from bot.games.sparks.actions.creation import CreateSpark, GrantPoints, QuickStart, ShowSpark
from bot.games.sparks.handlers import point_buy
from bot.games.sparks.state import SHEET
from bot.games.sparks.views import point_buy as views
from rules.refusal import Refusal
from rules.sparks import creation
from rules.sparks.dot_lines import read_dots
from rules.sparks.sheet import Sheet


@handles(CreateSpark)
def create(context: Context, action: CreateSpark) -> Card:
    hero = seating.create(context, action.name, creation.new_sheet(), npc=action.npc)
    if action.dots:
        point_buy.place(context, hero, read_dots(hero.sheet, action.dots))
    if not action.quick:
        return views.dots_card(context, hero)
    point_buy.quick_build(context, hero)
    return views.finished(context, hero, was_draft=True)


@handles(ShowSpark, read_only=True)
def show(context: Context, action: ShowSpark) -> Card:
    """The card that a finished draft becomes, as it stands now."""
    return views.finished(
        context, characters.viewed(context, Sheet, action.character), was_draft=False
    )


@handles(QuickStart, read_only=True)
def quick_start(context: Context, _action: QuickStart) -> Answer:
    return run(context, ChooseArchetype(game=SHEET.key))


@handles(GrantPoints)
def grant(context: Context, action: GrantPoints) -> Card:
    named = characters.acting(context, Sheet, action.character) if action.character else None
    context.require_gm("grant Spark Points or a rare talent")
    if not action.amount and action.rare is None:
        raise Refusal("Say how many points to grant, or whether they have a rare talent.")
    heroes = [named] if named else characters.party(context, Sheet)
    if not heroes:
        raise Refusal(f"No Spark is seated here yet. {command('spark create')} makes one.")
    for hero in heroes:
        sheet = creation.grant(hero.sheet, action.amount)
        hero.save(sheet if action.rare is None else sheet.but(rare_talent=action.rare))
    return views.granted(named, action.amount, action.rare)
