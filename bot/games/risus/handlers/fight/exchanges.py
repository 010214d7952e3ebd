"""Attacking, answering, and getting past an answer that does not come."""

from collections.abc import Sequence

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import member, small
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions import Attack, CallOff, Defend, PlanMove, Skip
from bot.games.risus.handlers import moves
from bot.games.risus.handlers.fight import planner, results
from bot.games.risus.handlers.fight.scene import ROUND_IS_OVER, Scene, fighter
from bot.games.risus.handlers.moves import Extra
from bot.games.risus.views import wording
from rules.refusal import Refusal
from rules.risus.fight import harm, rounds, sides, teams
from rules.risus.fight.melee import Melee
from rules.risus.fight.state import Exchange
from rules.risus.rolls import Move
from rules.risus.sheet import Sheet


@handles(Attack)
def attack(context: Context, action: Attack) -> Card:
    hero = fighter(context, action.character)
    scene = Scene(context)
    scene.require_round(hero, action.stamp)
    if action.stamp is not None:
        scene.require_fight(scene.fight.stamp)
    foe = characters.target(context, Sheet, action.target)
    if moves.would_surprise(hero.sheet, action.extras):
        confirmed = Attack(
            character=hero.ref,
            target=foe.ref,
            cliche=action.cliche,
            extras=moves.warned(action.extras),
            pump=action.pump,
            bonus=action.bonus,
            stamp=action.stamp,
        )
        return moves.last_die_warning(hero, confirmed)
    melee = scene.ongoing_or_new()
    move = _move(melee, hero, action.cliche, action.extras, action.pump, action.bonus)
    incoming = melee.fight.attack_on(hero.ref)
    if incoming and foe.ref in incoming.attackers:  # hitting back is the same opposed roll
        return _resolve(scene, melee, hero.ref, move)
    melee = rounds.declare(melee, hero.ref, foe.ref, move, scene.stamp, context.now)
    melee = with_consent(context, melee, hero, foe)
    exchange = melee.fight.exchanges[-1]
    if scene.answers_itself(exchange.defenders):
        return _resolve(scene, melee, exchange.defenders[0])
    moves.require_open(context, foe)
    return results.conclude(scene, melee, _challenge(scene, melee, exchange))


def with_consent(
    context: Context, melee: Melee, hero: Character[Sheet], foe: Character[Sheet]
) -> Melee:
    """A player's character fights another's only by agreement, which lasts for the fight."""
    feud = (min(hero.ref, foe.ref), max(hero.ref, foe.ref))
    if hero.is_npc or foe.is_npc or feud in melee.fight.feuds:
        return melee
    require_approval(context, f"{hero.name} wants to fight {foe.name}", owner=foe.owner)
    return melee.but(feuds=[*melee.fight.feuds, feud])


@handles(Defend)
def defend(context: Context, action: Defend) -> Card:
    hero = fighter(context, action.character or _under_attack(context))
    scene = Scene(context)
    incoming = scene.fight.attack_on(hero.ref)
    if action.stamp is not None and (incoming is None or incoming.stamp != action.stamp):
        raise Refusal(ROUND_IS_OVER)
    if moves.would_surprise(hero.sheet, action.extras):
        confirmed = Defend(
            character=hero.ref,
            cliche=action.cliche,
            extras=moves.warned(action.extras),
            pump=action.pump,
            bonus=action.bonus,
            stamp=action.stamp,
        )
        return moves.last_die_warning(hero, confirmed)
    melee = scene.ongoing()
    return _resolve(
        scene,
        melee,
        hero.ref,
        _move(melee, hero, action.cliche, action.extras, action.pump, action.bonus),
    )


def _under_attack(context: Context) -> str | None:
    """The one that the caller most likely answers for, if anyone of theirs is being attacked."""
    scene = Scene(context)
    heroes = planner.callers(scene, [r for e in scene.fight.exchanges for r in e.defenders])
    if len(heroes) > 1:
        raise characters.Undecided(heroes)
    return heroes[0].ref if heroes else None


@handles(CallOff)
def call_off(context: Context, action: CallOff) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    scene = Scene(context)
    exchange = scene.fight.exchange_of(hero.ref)
    if exchange is None or exchange.stamp != action.stamp:
        raise Refusal(ROUND_IS_OVER)
    card = Card(f"{hero.name} holds back", accent=wording.ACCENT, replace=True)
    return results.conclude(scene, harm.call_off(scene.ongoing(), hero.ref), card)


@handles(Skip)
def skip(context: Context, action: Skip) -> Card:
    """Go on without the one who is awaited, by the choice that spends nothing of theirs."""
    context.require_gm("skip someone")
    scene = Scene(context)
    melee = scene.ongoing()
    if action.character:
        ref = characters.target(context, Sheet, action.character).ref
    elif len(awaited := scene.present(melee.fight.awaited)) > 1:
        raise characters.Undecided(awaited)
    elif awaited:
        ref = awaited[0].ref
    else:
        raise Refusal("The fight is not waiting for anyone.")
    card = Card(f"The fight goes on without waiting for {scene.name(ref)}", accent=wording.ACCENT)
    if exchange := melee.fight.attack_on(ref):
        card = _resolve(scene, melee, exchange.defenders[0])
    elif hit := melee.fight.hit_on(ref):
        taker = teams.sturdiest(melee, hit.members)
        results.conclude(scene, teams.take_hit(melee, taker, volunteer=False), card)
    elif melee.fighter(ref).state == "down":
        results.conclude(scene, sides.leave(melee, ref), card)
    else:
        raise Refusal(f"The fight is not waiting for {scene.name(ref)}.")
    card.lines = [*card.lines, small(f"{member(context.user)} skipped {scene.name(ref)}'s choice")]
    return card


def _move(
    melee: Melee,
    hero: Character[Sheet],
    cliche: str | None,
    extras: Sequence[Extra],
    pump: int,
    bonus: int,
) -> Move:
    cliche = cliche or moves.cliche_ref(hero.sheet, melee.usual_move(hero.ref).cliche)
    return moves.read(hero.sheet, cliche, extras, pump, bonus)


def _resolve(scene: Scene, melee: Melee, ref: str, move: Move | None = None) -> Card:
    context = scene.context
    melee, fought = rounds.answer(melee, ref, move or melee.usual_move(ref), context, context.now)
    for hit in melee.fight.hits:
        if hit.stamp == fought.stamp and scene.answers_itself(hit.members):
            melee = teams.take_hit(melee, teams.sturdiest(melee, hit.members), volunteer=False)
    return results.round_card(scene, melee, fought)


def _challenge(scene: Scene, melee: Melee, exchange: Exchange) -> Card:
    hero, foe, stamp = scene.hero(exchange.by), scene.hero(exchange.defenders[0]), exchange.stamp
    teamed = ["'s team" * (len(unit) > 1) for unit in (exchange.attackers, exchange.defenders)]
    using = [] if hero.secret else [f"Cliché: {exchange.move.cliche or 'none'}"]
    if exchange.move.inappropriate:
        using.append(f"Inappropriate: losing to it costs {rounds.INAPPROPRIATE_LOSS} dice.")
    choices = moves.answers(
        foe,
        lambda cliche, extras: Defend(character=foe.ref, cliche=cliche, extras=extras, stamp=stamp),
        no_cliche=melee.fighter(foe.ref).free > 0,
    )
    return Card(
        f"{hero.name}{teamed[0]} attacks {foe.name}{teamed[1]}",
        [*using, wording.waiting_for(scene.context, foe)],
        footnote="No die is rolled until both sides have chosen",
        accent=Accent.PARTIAL,
        controls=[
            *choices,
            planner.more_button(foe, PlanMove(character=foe.ref, stamp=stamp)),
            Button("Call it off", CallOff(character=hero.ref, stamp=stamp)),
        ],
        ping=wording.deciders(scene.context, foe),
    )
