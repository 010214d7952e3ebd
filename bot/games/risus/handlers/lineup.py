"""Starting and ending a fight, and who is in it."""

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters, permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import fights, several
from bot.engine.play.scenes import Scene
from bot.games.risus import actions, scene
from bot.games.risus.handlers import fighters
from bot.games.risus.handlers.fighters import conclude
from bot.games.risus.scene import FightScene
from bot.games.risus.state import FIGHT, Hero
from bot.games.risus.views import aftermath as views
from bot.games.risus.views.fight_card import fight_card
from bot.games.risus.views.wording import notice
from rules.refusal import Refusal
from rules.risus.fight import harm, sides
from rules.risus.fight.state import Fight
from rules.risus.sheet import Sheet


@handles(actions.StartFight)
def start_fight(context: Context, action: actions.StartFight) -> Card:
    if other := fights.to_start_instead(context, "fight", action.foe, action.character):
        return other.start(context, action.character, action.foe)
    takes_part = action.character or characters.has_seat(context, Sheet)
    hero = fighters.fighter(context, action.character) if takes_part else None
    fight = FightScene(FIGHT.begin(context, Fight(free_dice=action.free_dice)))
    combat = fight.combat()
    foe = characters.target(context, Sheet, action.foe) if action.foe else None
    if hero and foe:
        combat = fighters.with_consent(context, sides.oppose(combat, hero.ref, foe.ref), hero, foe)
    elif only := hero or foe:
        if not only.is_npc and not permissions.may_play(context, only):
            raise Refusal(f"You need a Risus character at this table to fight {only.name}.")
        combat = sides.join(combat, only.ref)
    fight.save(combat)
    return fight_card(fight)


@handles(actions.ShowFight, read_only=True)
@fights.or_else("fight", fights.showing)
def show_fight(context: Context, _action: actions.ShowFight) -> Card:
    fight = fighters.callers_fight(context)
    is_elsewhere = context.table_id != context.here or not fight.scene.is_in_sight
    return fight_card(fight, private=is_elsewhere)


@handles(actions.JoinFight)
@fights.or_else("fight", fights.joining)
@several.each_named(Sheet, lambda hero, _: not hero.profile.scene, companions=True)
def join_fight(context: Context, action: actions.JoinFight) -> Card:
    hero = fighters.fighter(context, action.character, newcomer=True)
    fight = scene.ongoing(context, hero, action.fight_stamp)
    combat = fight.combat()
    side = sides.read_side(combat.fight, action.side) if action.side else ""
    joined = sides.change_side(combat, hero.ref, side)
    now_on = joined.fighter(hero.ref).side
    if joined.fight == combat.fight:
        raise Refusal(f"{hero.name} is in the fight already, on this side: {now_on}.")
    fighters.require_leave_to_return(fight, hero)
    return conclude(fight, joined, notice(f"{hero.name} joins the fight", f"Side: {now_on}"))


@handles(actions.LeaveFight)
@fights.or_else("fight", fights.removing)
def leave_fight(context: Context, action: actions.LeaveFight) -> Card:
    hero = fighters.fighter(context, action.character, action.stamp)
    fight = scene.ongoing(context, hero, action.stamp)
    combat = fight.combat()
    if action.stamp and combat.fighter(hero.ref).state != "down":
        raise Refusal(f"{hero.name} is no longer down.")
    card = views.left(hero, from_a_team=len(combat.fight.unit(hero.ref)) > 1)
    return conclude(fight, sides.leave(combat, hero.ref), card)


@handles(actions.RemoveFromFight)
@fights.or_else("fight", fights.removing)
@several.each_named(Sheet, lambda hero, _: bool(hero.profile.scene), companions=True)
def remove_from_fight(context: Context, action: actions.RemoveFromFight) -> Card:
    context.require_gm("remove someone from a fight")
    hero = characters.target(context, Sheet, action.target)
    fight = scene.ongoing(context, hero)
    card = notice(f"{hero.name} is removed from the fight")
    return conclude(fight, sides.remove(fight.combat(), hero.ref), card)


def release(stored: Scene[Fight], hero: Hero) -> list[Card]:
    """Take out a character who is leaving the table. If that ends the fight, the table is told."""
    fight = FightScene(stored)
    card = conclude(fight, sides.remove(fight.combat(), hero.ref), notice("The fight is over"))
    return [card] if fight.just_ended else []


@handles(actions.EndFight)
@fights.or_else("fight", fights.ending)
def end_fight(context: Context, _action: actions.EndFight) -> Card:
    fight = scene.ongoing(context)
    combat = fight.combat()
    if len({combat.fighter(each.ref).side for each in fight.present(combat.fight.standing)}) > 1:
        context.require_gm("end a fight that is still contested")
    return conclude(fight, harm.end(combat), notice("The fight is over"))


@handles(actions.RestoreDice)
def restore_dice(context: Context, action: actions.RestoreDice) -> Card:
    context.require_gm("restore dice")
    ended = FIGHT.with_token(context, action.stamp)
    if ended is None or not ended.over:
        raise Refusal(f"That button is from an earlier fight. Use {command('gm refresh')}.")
    took_part = characters.by_refs(context, Sheet, ended.state.fighters)
    hurt = [hero for hero in took_part if not hero.is_npc and hero.sheet.hurt]
    if not hurt:
        raise Refusal("The players' characters in that fight have all of their dice.")
    for hero in hurt:
        scene.require_free(context, hero)
        hero.save(hero.sheet.rested())
    return notice("The party's dice are restored")


@handles(actions.GiveFreeDice)
@fights.or_else("fight", fights.naming_the_command)
def give_free_dice(context: Context, _action: actions.GiveFreeDice) -> Card:
    context.require_gm("give the two free dice")
    fight = scene.ongoing(context)
    return conclude(fight, sides.grant_free_dice(fight.combat()), views.free_dice_given())


@handles(actions.Steer)
@fights.or_else("fight", fights.naming_the_command)
def steer(context: Context, action: actions.Steer) -> Card:
    context.require_gm("steer NPCs")
    if action.target:
        chosen = [characters.target(context, Sheet, action.target)]
    else:
        chosen = characters.on_stage(context, Sheet)
    npcs = [each for each in chosen if each.is_npc]
    if not npcs:
        raise Refusal(f"Only a Risus NPC can be steered. {command('risus npc')} makes one.")
    steered = not all(npc.sheet.steered for npc in npcs) if action.on is None else action.on
    for npc in npcs:
        npc.save(npc.sheet.but(steered=steered))
    return views.steering(npcs, steered=steered)
