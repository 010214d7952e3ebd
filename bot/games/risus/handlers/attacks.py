"""Attacking, answering, and getting past an answer that does not come."""

from dataclasses import replace

from bot.cards.card import Card
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions.rounds import Attack, CallOff, Defend, Skip
from bot.games.risus.handlers import fighters
from bot.games.risus.handlers.outcomes import conclude
from bot.games.risus.scene import fights, roll_options
from bot.games.risus.scene.fights import FightScene
from bot.games.risus.state import FIGHT, Hero
from bot.games.risus.views import rounds as views
from bot.games.risus.views.blood import last_die_warning
from bot.games.risus.views.wording import notice
from rules.refusal import Refusal
from rules.risus.fight import harm, rounds, sides, teams
from rules.risus.fight.melee import Melee
from rules.risus.rolls import Move
from rules.risus.sheet import Sheet


@handles(Attack, prefetch=[FIGHT.prefetch])
def attack(context: Context, action: Attack) -> Card:
    hero = fighters.fighter(context, action.character)
    if action.stamp:
        fights.in_round(context, hero, action.stamp)
        FIGHT.require(context, token=action.stamp)
    foe = characters.target(context, Sheet, action.target)
    if warning := _last_die_warning(hero, replace(action, target=foe.ref)):
        return warning
    fight = fights.ongoing_or_new(context, hero, foe)
    melee = fight.melee()
    move = _move(melee, hero, action)
    incoming = melee.fight.attack_on(hero.ref)
    if incoming and foe.ref in incoming.attackers:  # hitting back is the same opposed roll
        return _resolve(fight, melee, hero.ref, move)
    melee = rounds.declare(melee, hero.ref, foe.ref, move, context.now)
    melee = fighters.with_consent(context, melee, hero, foe)
    exchange = melee.fight.exchanges[-1]
    fight.scene.begin_round(*exchange.attackers, *exchange.defenders)
    if fight.answers_itself(exchange.defenders):
        return _resolve(fight, melee, exchange.defenders[0])
    fighters.require_in_the_open(context, foe)
    fight.save(melee)
    return views.attack_card(fight, exchange, melee.events)


@handles(Defend, prefetch=[FIGHT.prefetch])
def defend(context: Context, action: Defend) -> Card:
    hero = fighters.fighter(context, action.character or _under_attack(context))
    if action.stamp and not fights.in_round(context, hero, action.stamp).fight.attack_on(hero.ref):
        raise FIGHT.round_is_over()
    if warning := _last_die_warning(hero, action):
        return warning
    fight = fights.ongoing(context, hero)
    melee = fight.melee()
    return _resolve(fight, melee, hero.ref, _move(melee, hero, action))


@handles(CallOff)
def call_off(context: Context, action: CallOff) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    fight = fights.in_round(context, hero, action.stamp)
    if not fight.fight.exchange_of(hero.ref):
        raise FIGHT.round_is_over()
    card = notice(f"{hero.name} holds back", replace=True)
    return conclude(fight, harm.call_off(fight.melee(), hero.ref), card)


@handles(Skip)
def skip(context: Context, action: Skip) -> Card:
    """Go on without the one who is awaited, by the choice that spends nothing of theirs."""
    context.require_gm("skip someone")
    named = characters.target(context, Sheet, action.character) if action.character else None
    fight = fights.ongoing(context, named)
    melee = fight.melee()
    ref = named.ref if named else fighters.only_one(fight.present(melee.fight.awaited))
    if ref is None:
        raise Refusal("The fight is not waiting for anyone.")
    card = notice(f"The fight goes on without waiting for {fight.name(ref)}")
    if exchange := melee.fight.attack_on(ref):
        card = _resolve(fight, melee, exchange.defenders[0])
    elif hit := melee.fight.hit_on(ref):
        card = conclude(fight, teams.settle_hit(melee, hit), card)
    elif melee.fighter(ref).state == "down":
        card = conclude(fight, sides.leave(melee, ref), card)
    else:
        raise Refusal(f"The fight is not waiting for {fight.name(ref)}.")
    return views.skipped(card, fight, ref)


def _under_attack(context: Context) -> str | None:
    """The one that the caller most likely answers for, if anyone of theirs is being attacked."""
    exchanges = [each for fight in FIGHT.all_on(context) for each in fight.state.exchanges]
    defenders = [ref for exchange in exchanges for ref in exchange.defenders]
    return fighters.only_one(fighters.stood_for(context, defenders))


def _last_die_warning(hero: Hero, action: Attack | Defend) -> Card | None:
    if not roll_options.takes_last_die_unasked(hero.sheet, action.extras):
        return None
    extras = roll_options.even_the_last(action.extras)
    return last_die_warning(hero, replace(action, character=hero.ref, extras=extras))


def _move(melee: Melee, hero: Hero, action: Attack | Defend) -> Move:
    sheet = hero.sheet
    usual = melee.usual_move(hero.ref)
    if action.stamp and not action.cliche:  # a team's Attack again
        return usual
    cliche = action.cliche or roll_options.cliche_ref(sheet, usual.cliche)
    return roll_options.read_move(
        sheet, cliche, action.extras, pump=action.pump, bonus=action.bonus
    )


def _resolve(fight: FightScene, melee: Melee, ref: str, move: Move | None = None) -> Card:
    context = fight.context
    if exchange := melee.fight.attack_on(ref):
        fighters.require_seen_by(context, fight.hero(exchange.by))
    melee, fought = rounds.answer(melee, ref, move or melee.usual_move(ref), context, context.now)
    decided = fought.winner_and_loser
    hit = melee.fight.hit_on(decided[1].refs[0]) if decided else None
    if hit and fight.answers_itself(hit.members):
        melee = teams.settle_hit(melee, hit)
    fight.save(melee)
    fight.scene.count_round(*fought.attack.refs, *fought.defence.refs)
    return views.round_card(fight, fought, melee.events)
