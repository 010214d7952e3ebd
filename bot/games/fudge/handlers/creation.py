"""Making Fudge characters, and what needs the GM's leave on their sheets."""

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import seating
from bot.games.fudge.actions import CreateCharacter, Rearrange, ShowArrangement, TakeRole
from bot.games.fudge.state import Hero, trees
from bot.games.fudge.views import sheet as views
from bot.games.fudge.views.health import news
from rules.fudge import advancement, creation
from rules.fudge.sheet import Sheet
from rules.fudge.traits import read_approach, read_level, read_role
from rules.ladder import Level
from rules.text import listing


@handles(CreateCharacter)
def create_character(context: Context, action: CreateCharacter) -> Card:
    typed = dict(zip(creation.SPREAD, (action.great, action.good, action.mediocre), strict=True))
    chosen = {level: read_approach(approach) for level, approach in typed.items() if approach}
    role = read_role(action.role) if action.role else None
    scale = read_level(action.scale) if action.scale else Level.FAIR
    sheet = creation.new_sheet(role, chosen, scale).but(in_play=action.npc)
    hero = seating.create(context, action.name, sheet, npc=action.npc)
    _require_leave_to_grow(context, hero, Level.FAIR)
    picked = [each for each, level in sheet.ratings.items() if level and level not in chosen]
    return views.ready_card(context, hero, picked if chosen else ())


@handles(TakeRole)
def take_role(context: Context, action: TakeRole) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(creation.take_role(hero.sheet, action.role))
    return views.sheet_card(context, hero, is_new=True, replace=True)


@handles(ShowArrangement, read_only=True)
def show_arrangement(context: Context, action: ShowArrangement) -> Card:
    return views.arrangement_card(characters.acting(context, Sheet, action.character))


@handles(Rearrange)
def rearrange(context: Context, action: Rearrange) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(creation.rearrange(hero.sheet, action.level, action.approach))
    if hero.sheet.in_play:
        what = f"{hero.name} asks to trade approaches, to be {action.level.word} {action.approach}"
        require_approval(context, what, details=["They have already rolled in play."])
    return views.rearranged_card(hero)


def edited(context: Context, hero: Hero, before: Sheet) -> list[Card]:
    """What follows from an edit. Size and a stunt's effect are the GM's to give."""
    _require_leave_to_grow(context, hero, before.scale)
    if hero.sheet.role_stunts != before.role_stunts:
        sheet, gained = advancement.after_edit(before, hero.sheet, trees(context))
        if names := listing(stunt.name for stunt in gained):
            require_approval(context, f"{hero.name} asks for {names}, without spending an advance")
        hero.save(sheet)
    return news(hero, before)


def _require_leave_to_grow(context: Context, hero: Hero, before: Level) -> None:
    if hero.sheet.scale > before:
        what = f"{hero.name} asks to be {hero.sheet.scale.word} scale"
        require_approval(context, what, details=["Each scale is seven levels of strength."])
