"""Making Risus characters."""

from bot.cards.card import Card
from bot.engine import characters, seating
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions import (
    ChooseDisciplines,
    CreateCharacter,
    CreateNpc,
    Embrace,
    QuickStart,
)
from bot.games.risus.scene import Hero
from bot.games.risus.views import sheet as views
from bot.games.risus.views.wording import rated
from rules.refusal import Refusal
from rules.risus import creation
from rules.risus.blood import roll_for_the_night
from rules.risus.creation import READY_MADE
from rules.risus.sheet import Sheet


@handles(CreateCharacter)
def create(context: Context, action: CreateCharacter) -> Card:
    sheet = creation.new_sheet(action.cliches, action.clan, action.hook, action.tale, action.lucky)
    excess = creation.over_the_limits(sheet)
    if excess and not action.waive:
        raise Refusal(f"{excess} Set waive to True for the GM to allow it anyway.")
    hero = seating.create(context, action.name, sheet)
    if excess:
        written = ", ".join(rated(cliche, 80) for cliche in sheet.cliches)
        what = f"{hero.name} asks to start beyond the limits"
        require_approval(context, what, details=[written, excess])
    unspent = creation.budget(sheet) - creation.cost(sheet)
    return views.new_character(
        hero, _roll_blood(context, hero), waived=bool(excess), unspent=unspent
    )


@handles(CreateNpc)
def create_npc(context: Context, action: CreateNpc) -> Card:
    context.require_gm("make NPCs")
    sheet = creation.new_sheet(action.cliches, action.clan, npc=True)
    npc = seating.create(context, action.name, sheet, npc=True)
    return views.new_character(npc, _roll_blood(context, npc))


@handles(QuickStart)
def quick_start(context: Context, _action: QuickStart) -> Card:
    """A ready-made vampire, under a name that nobody here has."""
    name = seating.free_name(context, [ready.name for ready in READY_MADE])
    ready = next(ready for ready in READY_MADE if name.startswith(ready.name))
    hero = seating.create(context, name, creation.new_sheet(ready.cliches, ready.clan))
    return views.new_character(hero, _roll_blood(context, hero))


@handles(Embrace)
def embrace(context: Context, action: Embrace) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    if hero.sheet.clan:
        raise Refusal(f"{hero.name} is a vampire already.")
    hero.save(hero.sheet.but(clan=action.clan))
    return views.new_character(hero, _roll_blood(context, hero))


@handles(ChooseDisciplines)
def choose_disciplines(context: Context, action: ChooseDisciplines) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(creation.choose_disciplines(hero.sheet, action.picks))
    return views.disciplines_chosen(hero)


def _roll_blood(context: Context, hero: Hero) -> int | None:
    """Give a new vampire its Blood Dice, and say what the d4 showed."""
    if not hero.sheet.clan:
        return None
    sheet, face = roll_for_the_night(hero.sheet, context)
    hero.save(sheet)
    return face
