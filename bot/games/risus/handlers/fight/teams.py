"""Forming and disbanding teams, and taking a team's hit."""

from bot.cards.card import Button, Card
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions import AssignHit, Disband, TeamUp, Volunteer
from bot.games.risus.handlers import moves
from bot.games.risus.handlers.fight import board, planner, results
from bot.games.risus.handlers.fight.scene import ROUND_IS_OVER, Scene, fighter
from bot.games.risus.views import wording
from rules.refusal import Refusal
from rules.risus.fight import sides, teams
from rules.risus.fight.melee import Melee
from rules.risus.fight.state import Hit
from rules.risus.sheet import Sheet


@handles(TeamUp)
def team(context: Context, action: TeamUp) -> Card:
    cliche = action.cliche
    hero = fighter(context, action.character)
    scene = Scene(context)
    scene.require_fight(action.fight_stamp)
    melee = scene.ongoing_or_new()
    ally = (
        characters.target(context, Sheet, action.target)
        if action.target
        else _likely_ally(scene, melee, hero)
    )
    cliche = cliche or moves.cliche_ref(hero.sheet, melee.usual_move(hero.ref).cliche)
    move = moves.read(hero.sheet, cliche, moves.extras(inappropriate=action.inappropriate))
    partner = ally.ref if ally and ally is not hero else None
    teamed = teams.team_up(melee, hero.ref, move, partner, lead=action.lead)
    if teamed.fight == melee.fight:
        raise Refusal(f"{hero.name} is in that team already, with that cliché.")
    # Whoever opens a team has agreed to company; anyone else must be asked.
    if ally and partner and not (melee.fight.team_of(partner) and ally.is_npc == hero.is_npc):
        require_approval(context, f"{hero.name} asks to team up with {ally.name}", owner=ally.owner)

    leader, *helpers = teamed.fight.unit(hero.ref)
    card = Card(f"{hero.name} {'teams up' if helpers else 'opens a team'}", accent=wording.ACCENT)
    lines = [] if hero.secret else [f"Cliché: {move.cliche or 'none'}"]
    if helpers:
        names = board.some_names([scene.name(ref) for ref in helpers])
        lines.append(f"{scene.name(leader)} leads, helped by {names}.")
    card.lines = lines
    card.footnote = "The highest cliché leads, and helpers add their sixes"
    card.controls = [
        Button(
            "Join the team",
            TeamUp(character=None, target=hero.ref, fight_stamp=teamed.fight.stamp),
            "good",
        ),
        planner.attack_button(teamed.fight),
    ]
    return results.conclude(scene, teamed, card)


def _likely_ally(scene: Scene, melee: Melee, hero: Character[Sheet]) -> Character[Sheet] | None:
    """The leader of the team on this character's side, if there is one and it has none."""
    fight = sides.join(melee, hero.ref).fight
    if fight.team_of(hero.ref):
        return None
    side = fight.fighters[hero.ref].side
    leaders = [t.members[0] for t in fight.teams if fight.fighters[t.members[0]].side == side]
    if len(leaders) > 1:
        names = board.some_names([scene.name(ref) for ref in leaders])
        raise Refusal(f"{names} each lead a team on that side. Name one of them as the ally.")
    return scene.hero(leaders[0]) if leaders else None


@handles(Disband)
def disband(context: Context, action: Disband) -> Card:
    hero = fighter(context, action.character)
    scene = Scene(context)
    melee = scene.ongoing()
    disbanded, leader = teams.disband(melee, hero.ref), scene.hero(melee.fight.unit(hero.ref)[0])
    require_approval(
        context, f"{hero.name} asks to disband {leader.name}'s team", owner=leader.owner
    )
    card = Card(f"{hero.name} disbands the team", accent=wording.ACCENT)
    return results.conclude(scene, disbanded, card)


@handles(Volunteer)
def volunteer(context: Context, action: Volunteer) -> Card:
    character = action.character
    if character is None:
        scene = Scene(context)
        members = [
            ref for hit in scene.fight.hits if hit.stamp == action.stamp for ref in hit.members
        ]
        if len(own := planner.callers(scene, members)) > 1:
            raise characters.Undecided(own)
        character = own[0].ref if own else None
    hero = characters.acting(context, Sheet, character)
    scene = Scene(context)
    _hit(scene, action.stamp)
    return _take(scene, hero, action.stamp, volunteer=True)


@handles(AssignHit)
def assign(context: Context, action: AssignHit) -> Card:
    if taker := characters.by_ref(context, Sheet, action.target):
        context.settle_at(taker.table_id)
    scene = Scene(context)
    characters.acting(context, Sheet, _hit(scene, action.stamp).members[0])
    return _take(scene, scene.hero(action.target), action.stamp, volunteer=False)


def _hit(scene: Scene, stamp: int) -> Hit:
    for hit in scene.fight.hits:
        if hit.stamp == stamp:
            return hit
    raise Refusal(ROUND_IS_OVER)


def _take(scene: Scene, hero: Character[Sheet], stamp: int, *, volunteer: bool) -> Card:
    if hero.ref not in _hit(scene, stamp).members:
        raise Refusal(f"{hero.name} is not in the team that lost that round.")
    did = "volunteers for the hit" if volunteer else "takes the hit"
    card = Card(f"{hero.name} {did}", accent=wording.ACCENT)
    results.conclude(scene, teams.take_hit(scene.ongoing(), hero.ref, volunteer=volunteer), card)
    if scene.fight.fighters[hero.ref].state != "down":
        card.controls = [*results.follow_ups(scene, hero, stamp), *card.controls]
    return card
