"""Starting and ending a fight, and who is in it."""

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine import characters, permissions
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions import (
    EndFight,
    GiveFreeDice,
    JoinFight,
    LeaveFight,
    RemoveFromFight,
    RestoreDice,
    ShowFight,
    StartFight,
    Steer,
)
from bot.games.risus.handlers.fight import board, exchanges, results
from bot.games.risus.handlers.fight.scene import Scene, callers_scene, fighter
from bot.games.risus.views.wording import ACCENT
from rules import names
from rules.refusal import Refusal
from rules.risus.fight import harm, sides
from rules.risus.sheet import Sheet
from rules.text import NAME_LIMIT, tidy


@handles(StartFight)
def start(context: Context, action: StartFight) -> Card:
    hero = (
        fighter(context, action.character)
        if action.character or characters.has_seat(context, Sheet)
        else None
    )
    scene = Scene(context)
    if not scene.fight.over:
        raise Refusal(
            f"A fight is on already. Use {command('fight attack')} or {command('fight join')} to"
            f" get into it, or {command('fight show')} to see it."
        )
    melee = scene.ongoing_or_new().but(free_dice=action.free_dice)
    rival = characters.target(context, Sheet, action.foe) if action.foe else None
    if hero and rival:
        melee = exchanges.with_consent(
            context, sides.oppose(melee, hero.ref, rival.ref), hero, rival
        )
    elif only := hero or rival:
        if not only.is_npc and not permissions.may_play(context, only):
            raise Refusal(f"You need a Risus character at this table to fight {only.name}.")
        melee = sides.join(melee, only.ref)
    scene.commit(melee)
    return board.draw(scene)


@handles(ShowFight, read_only=True)
def show(context: Context, _action: ShowFight) -> Card:
    scene = callers_scene(context)
    scene.ongoing()
    card = board.draw(scene)
    if context.table_id != context.here:  # the live card stays at its table
        card.board, card.private = "", True
    card.also = board.secrets(scene)
    return card


@handles(JoinFight)
def join(context: Context, action: JoinFight) -> Card:
    hero = fighter(context, action.character, newcomer=True)
    scene = Scene(context)
    scene.require_fight(action.fight_stamp)
    melee = scene.ongoing()
    joined = sides.join(melee, hero.ref, _side(scene, action.side) if action.side else "")
    now_on = joined.fighter(hero.ref).side
    if joined.fight == melee.fight:
        raise Refusal(f"{hero.name} is in the fight already, on this side: {now_on}.")
    card = Card(f"{hero.name} joins the fight", [f"Side: {now_on}"], accent=ACCENT)
    return results.conclude(scene, joined, card)


def side_names(scene: Scene) -> list[str]:
    taken = [] if scene.fight.over else [each.side for each in scene.fight.fighters.values()]
    return list(dict.fromkeys([*taken, sides.PARTY, sides.OPPOSITION]))


def _side(scene: Scene, typed: str) -> str:
    """A side that is in the fight, or else a new one of that name."""
    known = side_names(scene)
    if names.matches(typed, known):
        return names.find(typed, known, "side")
    return tidy(typed, "A side's name", NAME_LIMIT)


@handles(LeaveFight)
def leave(context: Context, action: LeaveFight) -> Card:
    hero = fighter(context, action.character)
    scene = Scene(context)
    scene.require_round(hero, action.stamp)
    melee = scene.ongoing()
    if action.stamp is not None and melee.fighter(hero.ref).state != "down":
        raise Refusal(f"{hero.name} is no longer down.")
    teamed = len(melee.fight.unit(hero.ref)) > 1
    card = Card(f"{hero.name} {'drops out' if teamed else 'leaves the fight'}", accent=ACCENT)
    card.lines = ["Leaving a team alone takes the cliché to 0."] * teamed
    return results.conclude(scene, sides.leave(melee, hero.ref), card)


@handles(RemoveFromFight)
def remove(context: Context, action: RemoveFromFight) -> Card:
    context.require_gm("remove someone from a fight")
    scene = Scene(context)
    hero = characters.target(context, Sheet, action.target)
    card = Card(f"{hero.name} is removed from the fight", accent=ACCENT)
    return results.conclude(scene, sides.remove(scene.ongoing(), hero.ref), card)


def release(context: Context, hero: Character[Sheet]) -> list[Card]:
    scene = Scene(context)
    if not scene.fight.over:
        melee = scene.melee()
        scene.commit(sides.remove(melee, hero.ref) if hero.ref in melee.fight.fighters else melee)
    return []


@handles(EndFight)
def end(context: Context, _action: EndFight) -> Card:
    scene = Scene(context)
    melee = scene.ongoing()
    if len({melee.fighter(c.ref).side for c in scene.present(melee.fight.standing)}) > 1:
        context.require_gm("end a fight that is still contested")
    return results.conclude(scene, harm.end(melee), Card("The fight is over", accent=ACCENT))


@handles(RestoreDice)
def restore(context: Context, action: RestoreDice) -> Card:
    context.require_gm("restore dice")
    scene = Scene(context)
    if not scene.fight.over or scene.fight.stamp != action.stamp:
        raise Refusal(f"That button is from an earlier fight. Use {command('gm refresh')}.")
    hurt = [c for c in scene.present(scene.fight.fighters) if not c.is_npc and c.sheet.hurt]
    if not hurt:
        raise Refusal("The players' characters in that fight have all of their dice.")
    for hero in hurt:
        hero.save(hero.sheet.rested())
    return Card("The party's dice are restored", accent=ACCENT)


@handles(GiveFreeDice)
def free(context: Context, _action: GiveFreeDice) -> Card:
    context.require_gm("give the two free dice")
    scene = Scene(context)
    lines = ["They are lost first. Anyone with no fitting cliché can fight with them alone."]
    card = Card("Everyone in the fight gets two free dice", lines, accent=ACCENT)
    return results.conclude(scene, sides.grant_free_dice(scene.ongoing()), card)


@handles(Steer)
def steer(context: Context, action: Steer) -> Card:
    on = action.on
    context.require_gm("steer NPCs")
    chosen = (
        [characters.target(context, Sheet, action.target)]
        if action.target
        else characters.present(context, Sheet)
    )
    npcs = [each for each in chosen if each.is_npc]
    if not npcs:
        raise Refusal(f"Only a Risus NPC can be steered. {command('risus npc')} makes one.")
    on = not all(npc.sheet.steered for npc in npcs) if on is None else on
    for npc in npcs:
        npc.save(npc.sheet.but(steered=on))
    who = board.some_names([npc.name for npc in npcs])
    how = "waits for your choice" if on else "is answered at once, with the best cliché"
    title = f"You {'now' if on else 'no longer'} steer {who}"
    return Card(title, [f"An attack or a contest {how}."], accent=ACCENT, private=True)
