"""A round of a fight: attacking, in a frenzy too, answering, and teams and who takes their hit."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.markup import small
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import fights
from bot.games.risus import scene
from bot.games.risus.actions import (
    AssignHit,
    Attack,
    CallOff,
    ChooseVictim,
    Defend,
    Disband,
    Skip,
    TeamUp,
    Volunteer,
)
from bot.games.risus.handlers import fighters
from bot.games.risus.handlers.fighters import conclude
from bot.games.risus.scene import FightScene, cliche_ref, read_move
from bot.games.risus.state import FIGHT, Hero
from bot.games.risus.views import blood as blood_views
from bot.games.risus.views import rounds as views
from bot.games.risus.views.blood import warning_for
from bot.games.risus.views.wording import notice, some_names
from rules.refusal import Refusal
from rules.risus.fight import harm, rounds, sides, teams
from rules.risus.fight.combat import Combat
from rules.risus.fight.state import Hit
from rules.risus.rolls import Move
from rules.risus.sheet import Sheet


@handles(Attack, prefetch=[FIGHT.prefetch])
@fights.or_else("fight", fights.naming_the_command)
def attack(context: Context, action: Attack) -> Card:
    hero = fighters.fighter(context, action.character, action.stamp, cliche=action.cliche)
    if action.stamp:
        FIGHT.require(context, token=action.stamp)
    foe = characters.target(context, Sheet, action.target)
    if warning := warning_for(hero, replace(action, target=foe.ref)):
        return warning
    fight = scene.ongoing_or_new(context, hero, foe)
    combat = fight.combat()
    move = _move(combat, hero, action)
    incoming = combat.fight.attack_on(hero.ref)
    if incoming and foe.ref in incoming.attackers:  # hitting back is the same opposed roll
        return _resolve(fight, combat, hero.ref, move)
    combat = rounds.declare(combat, hero.ref, foe.ref, move, context.now)
    fighters.require_leave_to_return(fight, hero)
    combat = fighters.with_consent(context, combat, hero, foe)
    exchange = combat.fight.exchanges[-1]
    fight.scene.begin_round(*exchange.attackers, *exchange.defenders)
    if combat.is_unsteered(exchange.defenders):
        return _resolve(fight, combat, exchange.defenders[0])
    fighters.require_in_the_open(context, foe)
    fight.save(combat)
    return views.attack_card(fight, exchange, combat.events)


@handles(Defend, prefetch=[FIGHT.prefetch])
@fights.or_else("fight", fights.naming_the_command)
def defend(context: Context, action: Defend) -> Card:
    hero = fighters.fighter(context, action.character or _under_attack(context))
    if action.stamp and not scene.in_round(context, hero, action.stamp).fight.attack_on(hero.ref):
        raise FIGHT.round_is_over()
    if warning := warning_for(hero, action):
        return warning
    fight = scene.ongoing(context, hero)
    combat = fight.combat()
    return _resolve(fight, combat, hero.ref, _move(combat, hero, action))


@handles(CallOff)
def call_off(context: Context, action: CallOff) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    fight = scene.in_round(context, hero, action.stamp)
    if not fight.fight.exchange_of(hero.ref):
        raise FIGHT.round_is_over()
    card = notice(f"{hero.name} holds back", replace=True)
    return conclude(fight, harm.call_off(fight.combat(), hero.ref), card)


@handles(Skip)
@fights.or_else("fight", fights.naming_the_command)
def skip(context: Context, action: Skip) -> Card:
    """Go on without the one who is awaited, by the choice that spends nothing of theirs."""
    context.require_gm("skip someone")
    named = characters.target(context, Sheet, action.character) if action.character else None
    fight = scene.ongoing(context, named)
    combat = fight.combat()
    ref = named.ref if named else fighters.only_one(fight.present(combat.fight.awaited))
    if ref is None:
        raise Refusal("The fight is not waiting for anyone.")
    card = notice(f"The fight goes on without waiting for {fight.name(ref)}")
    if exchange := combat.fight.attack_on(ref):
        card = _resolve(fight, combat, exchange.defenders[0])
    elif hit := combat.fight.hit_on(ref):
        card = conclude(fight, teams.settle_hit(combat, hit), card)
    elif combat.fighter(ref).state == "down":
        card = conclude(fight, sides.leave(combat, ref), card)
    else:
        raise Refusal(f"The fight is not waiting for {fight.name(ref)}.")
    return card.plus(lines=[small(f"{fight.name(ref)}'s choice was skipped")])


def _under_attack(context: Context) -> str | None:
    """The one that the caller most likely answers for, if anyone of theirs is being attacked."""
    exchanges = [each for fight in FIGHT.all_on(context) for each in fight.state.exchanges]
    defenders = [ref for exchange in exchanges for ref in exchange.defenders]
    return fighters.only_one(fighters.stood_for(context, defenders))


def _move(combat: Combat, hero: Hero, action: Attack | Defend) -> Move:
    sheet, usual = hero.sheet, combat.usual_move(hero.ref)
    is_plain = not (action.extras or action.pump or action.bonus)
    if not action.cliche and (action.stamp or (is_plain and combat.is_unsteered([hero.ref]))):
        return usual
    cliche = action.cliche or cliche_ref(sheet, usual.cliche)
    return read_move(sheet, cliche, action.extras, pump=action.pump, bonus=action.bonus)


def _resolve(fight: FightScene, combat: Combat, ref: str, move: Move | None = None) -> Card:
    context = fight.context
    if exchange := combat.fight.attack_on(ref):
        fighters.require_seen_by(context, fight.hero(exchange.by))
    combat, fought = rounds.answer(
        combat, ref, move or combat.usual_move(ref), context, context.now
    )
    combat = rounds.settle_for_npcs(combat, fought)
    fight.save(combat)
    fight.scene.count_round(*fought.attack.refs, *fought.defence.refs)
    return views.round_card(fight, fought, combat.events)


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
    return blood_views.victims_card(hero, near)


@handles(TeamUp)
@fights.or_else("fight", fights.naming_the_command)
def team_up(context: Context, action: TeamUp) -> Card:
    hero = fighters.fighter(context, action.character, cliche=action.cliche)
    fight = scene.ongoing(context, token=action.fight_stamp) if action.fight_stamp else None
    ally = characters.target(context, Sheet, action.target) if action.target else None
    fight = fight or scene.ongoing_or_new(context, hero, ally)
    combat = fight.combat()
    ally = ally or _likely_ally(fight, combat, hero)
    usual = scene.cliche_ref(hero.sheet, combat.usual_move(hero.ref).cliche)
    extras = scene.extras(inappropriate=action.inappropriate)
    move = scene.read_move(hero.sheet, action.cliche or usual, extras)
    partner = ally.ref if ally and ally is not hero else None
    teamed = teams.team_up(combat, hero.ref, move, partner, lead=action.lead)
    members = fight.present(teamed.fight.unit(hero.ref))
    secret = sorted(each.name for each in members if each.secret)
    if secret and not context.is_gm:
        # Who leads gives away a secret NPC's dice, so nothing here may depend on it.
        what = f"{hero.name} asks to team up with {some_names(secret)}"
        require_approval(context, what, details=["Who leads will show whose cliché is highest."])
    elif action.lead and members[0] is not hero:
        raise Refusal(f"{members[0].name} has the highest cliché, and so leads the team.")
    elif teamed.fight == combat.fight:
        raise Refusal(f"{hero.name} is in that team already, with that cliché.")
    fighters.require_leave_to_return(fight, hero)
    # Whoever opens a team has agreed to company; anyone else must be asked.
    if ally and partner and not (combat.fight.team_of(partner) and ally.is_npc == hero.is_npc):
        require_approval(context, f"{hero.name} asks to team up with {ally.name}", owner=ally.owner)
    fight.save(teamed)
    return views.teamed_up(fight, hero, teamed)


@handles(Disband)
@fights.or_else("fight", fights.naming_the_command)
def disband(context: Context, action: Disband) -> Card:
    hero = fighters.fighter(context, action.character)
    fight = scene.ongoing(context, hero)
    combat = fight.combat()
    disbanded, leader = teams.disband(combat, hero.ref), fight.hero(combat.fight.unit(hero.ref)[0])
    what = f"{hero.name} asks to disband {leader.name}'s team"
    require_approval(context, what, owner=leader.owner)
    return conclude(fight, disbanded, notice(f"{hero.name} disbands the team"))


@handles(Volunteer)
def volunteer(context: Context, action: Volunteer) -> Card:
    typed = action.character
    if typed is None and FIGHT.with_token(context, action.stamp):
        _, hit = _pending_hit(context, action.stamp)
        typed = fighters.only_one(fighters.stood_for(context, hit.members))
    hero = characters.acting(context, Sheet, typed)
    return _take(*_pending_hit(context, action.stamp), hero, volunteered=True)


@handles(AssignHit)
def assign_hit(context: Context, action: AssignHit) -> Card:
    if taker := characters.by_ref(context, Sheet, action.target):
        context.settle_at(taker.table_id)
    fight, hit = _pending_hit(context, action.stamp)
    characters.acting(context, Sheet, hit.members[0])
    return _take(fight, hit, fight.hero(action.target), volunteered=False)


def _likely_ally(fight: FightScene, combat: Combat, hero: Hero) -> Hero | None:
    leaders = teams.open_to(combat, hero.ref)
    if len(leaders) > 1:
        names = some_names([fight.name(ref) for ref in leaders])
        raise Refusal(f"{names} each lead a team on that side. Name one of them as the ally.")
    return fight.hero(leaders[0]) if leaders else None


def _pending_hit(context: Context, token: str) -> tuple[FightScene, Hit]:
    if stored := FIGHT.with_token(context, token):
        for hit in stored.state.hits:
            if stored.round_token(hit.members[0]) == token:
                return FightScene(stored), hit
    raise FIGHT.round_is_over()


def _take(fight: FightScene, hit: Hit, hero: Hero, *, volunteered: bool) -> Card:
    if hero.ref not in hit.members:
        raise Refusal(f"{hero.name} is not in the team that lost that round.")
    combat = teams.take_hit(fight.combat(), hero.ref, volunteer=volunteered)
    fight.save(combat)
    return views.hit_taken(fight, hero, combat.events, volunteered=volunteered)
