"""Forming and disbanding teams, and taking a team's hit."""

from bot.cards.card import Card
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions.lineup import Disband, TeamUp
from bot.games.risus.actions.rounds import AssignHit, Volunteer
from bot.games.risus.handlers import fighters
from bot.games.risus.handlers.outcomes import conclude
from bot.games.risus.scene import fights, roll_options
from bot.games.risus.scene.fights import FightScene
from bot.games.risus.state import FIGHT, Hero
from bot.games.risus.views import teams as views
from bot.games.risus.views.wording import notice, some_names
from rules.refusal import Refusal
from rules.risus.fight import teams
from rules.risus.fight.melee import Melee
from rules.risus.fight.state import Hit
from rules.risus.sheet import Sheet


@handles(TeamUp)
def team_up(context: Context, action: TeamUp) -> Card:
    hero = fighters.fighter(context, action.character)
    fight = fights.ongoing(context, token=action.fight_stamp) if action.fight_stamp else None
    ally = characters.target(context, Sheet, action.target) if action.target else None
    fight = fight or fights.ongoing_or_new(context, hero, ally)
    melee = fight.melee()
    ally = ally or _likely_ally(fight, melee, hero)
    usual = roll_options.cliche_ref(hero.sheet, melee.usual_move(hero.ref).cliche)
    extras = roll_options.extras(inappropriate=action.inappropriate)
    move = roll_options.read_move(hero.sheet, action.cliche or usual, extras)
    partner = ally.ref if ally and ally is not hero else None
    teamed = teams.team_up(melee, hero.ref, move, partner, lead=action.lead)
    if teamed.fight == melee.fight:
        raise Refusal(f"{hero.name} is in that team already, with that cliché.")
    # Whoever opens a team has agreed to company; anyone else must be asked.
    if ally and partner and not (melee.fight.team_of(partner) and ally.is_npc == hero.is_npc):
        require_approval(context, f"{hero.name} asks to team up with {ally.name}", owner=ally.owner)
    fight.save(teamed)
    return views.teamed_up(fight, hero, teamed)


@handles(Disband)
def disband(context: Context, action: Disband) -> Card:
    hero = fighters.fighter(context, action.character)
    fight = fights.ongoing(context, hero)
    melee = fight.melee()
    disbanded, leader = teams.disband(melee, hero.ref), fight.hero(melee.fight.unit(hero.ref)[0])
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
    fight, hit = _pending_hit(context, action.stamp)
    return _take(fight, hit, hero, volunteered=True)


@handles(AssignHit)
def assign_hit(context: Context, action: AssignHit) -> Card:
    if taker := characters.by_ref(context, Sheet, action.target):
        context.settle_at(taker.table_id)
    fight, hit = _pending_hit(context, action.stamp)
    characters.acting(context, Sheet, hit.members[0])
    return _take(fight, hit, fight.hero(action.target), volunteered=False)


def _likely_ally(fight: FightScene, melee: Melee, hero: Hero) -> Hero | None:
    leaders = teams.open_to(melee, hero.ref)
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
    melee = teams.take_hit(fight.melee(), hero.ref, volunteer=volunteered)
    fight.save(melee)
    return views.hit_taken(fight, hero, melee.events, volunteered=volunteered)
