"""Storing what happened in a fight, whichever command it happened in."""

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.games.risus.scene import fights
from bot.games.risus.scene.fights import FightScene
from bot.games.risus.state import Hero
from bot.games.risus.views.aftermath import with_aftermath
from bot.games.risus.views.wording import notice
from rules.risus.fight import sides
from rules.risus.fight.combat import Combat
from rules.risus.rolls import Roll
from rules.risus.sheet import Cliche, Sheet


def conclude(fight: FightScene, combat: Combat, card: Card) -> Card:
    """Store a changed fight, and add to the card what came of it."""
    fight.save(combat)
    return with_aftermath(card, fight, combat.events)


def after_pumping(context: Context, hero: Hero, rolled: Roll, card: Card) -> Card:
    """A cliché that is pumped to 0 defeats one who is in a fight, whatever the roll was for."""
    move = rolled.pool.move
    cliche = hero.sheet.named(move.cliche)
    if move.pump and cliche and cliche.dice == 0 and (fight := fights.fight_of(context, hero)):
        return conclude(fight, sides.run_out(fight.combat(), hero.ref, cliche), card)
    return card


def after_losing_dice(context: Context, hero: Hero, cliche: Cliche) -> list[Card]:
    """Defeat a fighter whose cliché reached 0 by an edit or by damage, on a card of its own."""
    fight = None if cliche.dice else fights.fight_of(context, hero)
    if fight and (combat := sides.run_out(fight.combat(), hero.ref, cliche)).events:
        return [conclude(fight, combat, notice(f"{hero.name} runs out of dice"))]
    return []


def after_edit(context: Context, hero: Hero, old: Sheet) -> list[Card]:
    emptied = hero.sheet.emptied_since(old)
    return after_losing_dice(context, hero, emptied) if emptied else []
