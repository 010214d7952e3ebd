"""End-of-adventure rolls, and new clichés."""

from bot.cards.card import Card, Form
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.games.risus import scene
from bot.games.risus.actions import Advance, BranchOut, NameNewCliche
from bot.games.risus.views import advancement as views
from rules.risus import advancement
from rules.risus.sheet import Sheet


@handles(Advance)
def advance(context: Context, action: Advance) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    scene.require_free(context, hero)
    if action.extra:
        cliche = hero.sheet.cliche(action.extra)
        advancement.require_room(cliche)
        what = f"{hero.name} asks for an extra advancement roll for {cliche.name}"
        require_approval(context, what, pinned={"extra": hero.sheet.ref(cliche)})
        sheet, attempts = advancement.extra_roll(hero.sheet, cliche, context)
    else:
        sheet, attempts = advancement.end_of_adventure(hero.sheet, context)
    hero.save(sheet)
    return views.attempts_card(hero, attempts)


@handles(NameNewCliche, read_only=True)
def name_new_cliche(context: Context, action: NameNewCliche) -> Form:
    return views.new_cliche_form(characters.acting(context, Sheet, action.character), action.cliche)


@handles(BranchOut)
def branch_out(context: Context, action: BranchOut) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    scene.require_free(context, hero)
    old = hero.sheet.cliche(action.cliche)
    hero.save(advancement.branch_out(hero.sheet, old, action.name))
    return views.branched_out(hero, old)
