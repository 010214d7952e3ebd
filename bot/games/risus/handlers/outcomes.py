"""Storing what happened in a fight, whichever command it happened in."""

from bot.cards.card import Card
from bot.engine.context import Context
from bot.games.risus.scene import fights
from bot.games.risus.scene.fights import FightScene
from bot.games.risus.state import Hero
from bot.games.risus.views.aftermath import with_aftermath
from bot.games.risus.views.wording import notice
from rules.risus.fight import sides
from rules.risus.fight.melee import Melee
from rules.risus.rolls import Roll
from rules.risus.sheet import Cliche, Sheet


def conclude(fight: FightScene, melee: Melee, card: Card) -> Card:
    """Store a changed fight, and add to the card what came of it."""
    fight.save(melee)
    return with_aftermath(card, fight, melee.events)


def after_pumping(context: Context, hero: Hero, rolled: Roll, card: Card) -> Card:
    """A cliché that is pumped to 0 defeats one who is in a fight, whatever the roll was for."""
    move = rolled.pool.move
    cliche = hero.sheet.named(move.cliche)
    if move.pump and cliche and cliche.dice == 0 and (fight := fights.fight_of(context, hero)):
        return conclude(fight, sides.run_out(fight.melee(), hero.ref, cliche), card)
    return card


def after_losing_dice(context: Context, hero: Hero, cliche: Cliche) -> list[Card]:
    """So does one that reaches 0 in another way. It has its own card, as that may be private."""
    if cliche.dice or not (fight := fights.fight_of(context, hero)):
        return []
    melee = sides.run_out(fight.melee(), hero.ref, cliche)
    if not melee.events:
        return []
    return [conclude(fight, melee, notice(f"{hero.name} runs out of dice"))]


def after_edit(context: Context, hero: Hero, old: Sheet) -> list[Card]:
    had_dice = {cliche.name for cliche in old.cliches if cliche.dice}
    emptied = [each for each in hero.sheet.cliches if each.name in had_dice and not each.dice]
    return after_losing_dice(context, hero, emptied[0]) if emptied else []
