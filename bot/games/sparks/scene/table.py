"""The table as a Spark finds it: who is fighting, and with what."""

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.play import belongings
from bot.engine.play.scenes import Scene
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.state import ENCOUNTER, Hero
from rules.sparks.effects import Purpose
from rules.sparks.encounter import Encounter
from rules.sparks.sheet import Sheet
from rules.sparks.tactics import Combatant, Sheets
from rules.sparks.weapons import FIST, WEAPONS, Weapon, read_weapon
from rules.text import fold

EncounterScene = Scene[Encounter]


def fighters(scene: EncounterScene) -> dict[str, Hero]:
    """Everyone in an encounter, by ref, in its order."""
    found = characters.readable(characters.by_refs(scene.context, Sheet, scene.state.refs))
    return {each.ref: each for each in found}


def own_weapons(hero: Hero) -> list[Weapon]:
    """The fist, and those among their belongings."""
    items = belongings.of(hero)
    return [*(read_weapon(item.name, item.damage) for item in items if item.damage), FIST]


def weapons(hero: Hero) -> list[Weapon]:
    """Their own, and then any ordinary one, which may have been picked up in the story."""
    by_name: dict[str, Weapon] = {}
    for weapon in (*own_weapons(hero), *WEAPONS):
        by_name.setdefault(fold(weapon.name), weapon)
    return list(by_name.values())


def usual_weapon(context: Context, hero: Hero) -> Weapon:
    """The one that is equipped; else the one last used in this encounter; else a fist."""
    if (item := hero.weapon) and item.damage:
        return read_weapon(item.name, item.damage)
    scene = ENCOUNTER.of(context, hero)
    last = scene.state.weapons.get(hero.ref) if scene else None
    return next((weapon for weapon in WEAPONS if weapon.name == last), FIST)


def combatant(context: Context, hero: Hero) -> Combatant:
    arms = [usual_weapon(context, hero), *own_weapons(hero)]
    return Combatant(hero.sheet, arms, hero.armour, hero.modifiers)


def sides(scene: EncounterScene, hero: Hero) -> tuple[Sheets, Sheets]:
    """The sheets of the hero's own side, and those of the other."""
    sheets = {ref: each.sheet for ref, each in fighters(scene).items()}
    allies = {ref: sheets.pop(ref) for ref in scene.state.allies(hero.ref) if ref in sheets}
    return allies, sheets


def targets(context: Context, hero: Hero, purpose: Purpose) -> list[Target]:
    """Whom something is likely to be used on: the other side, or one's own."""
    if scene := ENCOUNTER.of(context, hero):
        everyone = fighters(scene)
        allies = [everyone[ref] for ref in scene.state.allies(hero.ref) if ref in everyone]
        foes = [each for each in everyone.values() if each not in allies]
    else:
        present = characters.readable(characters.on_stage(context, Sheet))
        allies = [each for each in present if each.finished and each.is_npc == hero.is_npc]
        foes = [each for each in present if each.finished and each.is_npc != hero.is_npc]
    if purpose != "weapon":
        return [Target(each) for each in dict.fromkeys([hero, *allies])]
    clanks = [Target(foe, clank) for foe in foes for clank in foe.sheet.clanks]
    return [Target(foe) for foe in foes if not foe.unable] + clanks
