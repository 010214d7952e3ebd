"""Making one of a member's characters the companion of another, and ending that."""

from typing import Any

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play.seating import SetCompanion
from bot.features.characters.actions import ChooseLeader, ShowCompanions
from bot.features.characters.views import companions as views
from rules.model import Model
from rules.refusal import Refusal


def own_here(context: Context) -> list[Character[Any]]:
    return [hero for hero in characters.mine(context, Model) if hero.table_id == context.here]


@handles(ShowCompanions, read_only=True)
def show(context: Context, _action: ShowCompanions) -> Card:
    return views.menu(own_here(context))


@handles(ChooseLeader, read_only=True)
def choose_leader(context: Context, action: ChooseLeader) -> Card:
    hero = characters.acting(context, Model, action.character)
    return views.leaders(hero, _possible_leaders(context, hero))


@handles(SetCompanion)
def set_companion(context: Context, action: SetCompanion) -> Card:
    hero = characters.acting(context, Model, action.character)
    if not action.leader:
        if not hero.profile.companion_of:
            raise Refusal(f"{hero.name} is nobody's companion.")
        hero.amend(companion_of="")
        return views.released(hero)
    leader = next((c for c in _possible_leaders(context, hero) if c.ref == action.leader), None)
    if leader is None:
        raise Refusal(f"{hero.name} can no longer follow that character.")
    if hero.profile.companion_of == leader.ref:
        raise Refusal(f"{hero.name} is {leader.name}'s companion already.")
    hero.amend(companion_of=leader.ref, chosen=0)
    return views.following(hero, leader)


def _possible_leaders(context: Context, hero: Character[Any]) -> list[Character[Any]]:
    if characters.companions_of(context, hero):
        raise Refusal(f"{hero.name} has a companion, so cannot be one.")
    party = characters.party(context, Model) if hero.table_id else []
    if found := [each for each in party if each.owner == hero.owner and each is not hero]:
        return found
    raise Refusal(f"{hero.name} needs another character of the same player at its table to follow.")
