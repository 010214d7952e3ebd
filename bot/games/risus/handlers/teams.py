"""Forming and disbanding teams, and taking a team's hit."""

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.games.risus import scene
from bot.games.risus.actions import AssignHit, Disband, TeamUp, Volunteer
from bot.games.risus.handlers import fighters
from bot.games.risus.handlers.fighters import conclude
from bot.games.risus.scene import FightScene
from bot.games.risus.state import FIGHT, Hero
from bot.games.risus.views import teams as views
from bot.games.risus.views.wording import notice, some_names
from rules.refusal import Refusal
from rules.risus.fight import teams
from rules.risus.fight.combat import Combat
from rules.risus.fight.state import Hit
from rules.risus.sheet import Sheet


@handles(TeamUp)
def team_up(context: Context, action: TeamUp) -> Card:
    hero = fighters.fighter(context, action.character)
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
