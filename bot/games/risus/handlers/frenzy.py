"""The GM's choice of a frenzied vampire's victim."""

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.games.risus.actions import Attack, ChooseVictim
from bot.games.risus.handlers.attacks import attack
from bot.games.risus.views import blood as views
from rules.refusal import Refusal
from rules.risus.sheet import Sheet


@handles(ChooseVictim)
def choose_victim(context: Context, action: ChooseVictim) -> Card:
    hero = characters.viewed(context, Sheet, action.character)
    context.require_gm("choose a frenzy's victim")
    if not hero.sheet.in_frenzy:
        raise Refusal(f"{hero.name} is no longer in frenzy.")
    if action.target:
        return attack(context, Attack(character=hero.ref, target=action.target))
    everyone = characters.readable(characters.on_stage(context, Sheet))
    near = [each for each in reversed(everyone) if each is not hero and each.sheet.best.dice]
    return views.victims_card(hero, near)
