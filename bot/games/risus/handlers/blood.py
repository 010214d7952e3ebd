"""Spending and regaining Blood Dice."""

from dataclasses import replace

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.games.risus import scene
from bot.games.risus.actions import Feed, ShowBlood, SpendBlood
from bot.games.risus.handlers.fighters import conclude
from bot.games.risus.state import Hero
from bot.games.risus.views import blood as views
from rules.refusal import Refusal
from rules.risus import blood
from rules.risus.fight import harm
from rules.risus.sheet import Sheet
from rules.text import count

_FEASTS = {"Give 2 Blood Dice": {"amount": 2}, "Give 3 Blood Dice": {"amount": 3}}


def _is_vampire(sheet: Sheet) -> bool:
    return sheet.clan is not None


@handles(SpendBlood)
def spend_blood(context: Context, action: SpendBlood) -> Card:
    fits = scene.having(action.cliche) or _is_vampire
    hero = characters.acting(context, Sheet, action.character, fits)
    if action.stamp:
        scene.in_round(context, hero, action.stamp)
    blood.require_vampire(hero.sheet)
    if not action.may_be_last and hero.sheet.blood == 1:
        return views.last_die_warning(hero, replace(action, character=hero.ref, may_be_last=True))
    if action.cliche and action.use is None:
        action = replace(action, use="heal")
    if action.use == "boost" or (action.use is None and not hero.sheet.hurt):
        hero.require_able()
        hero.save(blood.boost(hero.sheet))
        return views.boosted(hero)
    return _heal(context, hero, action)


def _heal(context: Context, hero: Hero, action: SpendBlood) -> Card:
    """Heal the one cliché that could be meant, or else ask."""
    sheet, fight = hero.sheet, scene.fight_of(context, hero)
    blood.require_blood(sheet)
    meant = [sheet.cliche(action.cliche)] if action.cliche else sheet.hurt
    healable = [each for each in (fight.healable(hero) if fight else sheet.hurt) if each in meant]
    may_boost = action.use is None and not sheet.boost
    if len(healable) > 1 or may_boost:
        return views.choice(hero, healable, boost_too=may_boost)
    if not meant:
        raise Refusal(f"{hero.name} has all of their dice, so there is nothing to heal.")
    cliche = (healable or meant)[0]
    if fight is None:
        hero.save(blood.heal(sheet, cliche))
        return views.healed(hero, hero.sheet.hurt, action.stamp)
    combat = harm.heal(fight.combat(), hero.ref, cliche)
    hero.save(combat.sheet(hero.ref))
    return conclude(fight, combat, views.healed(hero, fight.healable(hero), action.stamp))


@handles(Feed)
def feed(context: Context, action: Feed) -> Card:
    hero = characters.acting(context, Sheet, action.character, _is_vampire)
    before, amount = hero.sheet, action.amount
    fed = blood.feed(before, amount)
    in_a_fight = bool(hero.profile.scene or scene.fight_of(context, hero))
    if blood.feeding_needs_gm(amount, in_a_fight=in_a_fight):
        when = " during the fight" if in_a_fight else ""
        request = f"{hero.name} asks to feed{when}, for {count(amount, 'Blood Die', 'Blood Dice')}"
        require_approval(context, request, terms=_FEASTS if amount == 1 else None)
    hero.save(fed)
    return views.fed(hero, spilled=fed.blood < before.blood + amount)


@handles(ShowBlood, read_only=True)
def show_blood(context: Context, action: ShowBlood) -> Card:
    hero = characters.viewed(context, Sheet, action.character, _is_vampire)
    blood.require_vampire(hero.sheet)
    return views.blood_card(hero)
