"""Refilling what the GM ticks, in every game at the table at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import groups
from bot.engine.play.games import game_of, games_of
from bot.features.refills import kinds, views
from bot.features.refills.actions import ChooseRefills, Refill, RefillTicked
from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.text import listing


@handles(ChooseRefills, read_only=True)
def menu(context: Context, action: ChooseRefills) -> Card:
    whom = _whom(context, action.target)
    only = whom if action.target else []
    titles = {each.label: game.title for game in games_of(whom) for each in game.refreshes}
    if not titles:
        raise Refusal(f"There is nothing to refill for {groups.listed(only) or 'the party'}.")
    return views.menu(titles, only)


@handles(Refill)
def refresh(context: Context, action: Refill) -> Card:
    whom = _whom(context, action.target)
    return _refill(context, whom, kinds.read(action.what, whom))


@handles(RefillTicked)
def ticked(context: Context, action: RefillTicked) -> Card:
    return _refill(context, _whom(context, action.target), action.labels)


def _whom(context: Context, target: str | None) -> list[Character[Any]]:
    context.require_gm("refresh characters")
    if found := groups.named_or_party(context, target, companions=True):
        return found
    raise Refusal("Nobody is seated here. To refresh an NPC, name it in the character option.")


@dataclass
class _WatchedDice:
    """Dice that note their faces, so that a refill which rolls needs no wording of its own."""

    dice: Dice
    hero: Character[Any]
    rolls: list[views.Rolled]

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self.dice.roll(count, sides)
        self.rolls.append(views.Rolled(self.hero, sides, faces))
        return faces


def _refill(context: Context, whom: Sequence[Character[Any]], labels: Sequence[str]) -> Card:
    if not set(labels) & set(kinds.labels(games_of(whom))):
        nobody = f"{whom[0].name} has no" if len(whom) == 1 else "Nobody seated here has"
        raise Refusal(f"{nobody} {listing(labels, 'or') or 'pools'} to refill.")
    changed: list[Character[Any]] = []
    rolls: list[views.Rolled] = []
    for hero in characters.readable(whom):
        dice = _WatchedDice(context, hero, rolls)
        watched = Context(context.session, context.caller, dice, context.now, context.table_id)
        sheet = hero.sheet
        for each in game_of(hero).refreshes:
            if each.label in labels:
                sheet = each.refill(watched, sheet)
        if sheet != hero.sheet:
            hero.save(sheet)
            changed.append(hero)
    return views.refreshed(labels, whom, changed, rolls)
