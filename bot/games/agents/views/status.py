"""A character at a glance: the roster's lines, and the values whose changes are announced."""

from bot.cards.markup import bold, small
from bot.cards.words import dotted, signed
from bot.engine.games import TrackedStats
from bot.games.agents.views.wording import hit_points, hp, rank, states, waiting
from rules.agents import derived
from rules.agents.sheet import Sheet


def roster_line(sheet: Sheet) -> str:
    now = dotted([*map(bold, states(sheet)), hit_points(sheet)])
    return f"{now}\n{small(dotted([rank(sheet), waiting(sheet)]))}"


def roster_brief(sheet: Sheet) -> str:
    standing = f"L{sheet.level}" if sheet.origin else f"{sheet.hit_dice} HD"
    return dotted([standing, f"HP {hp(sheet)}", *states(sheet)[:1]])


def tracked_stats(sheet: Sheet) -> TrackedStats:
    state = sheet.fallen
    return {
        "Level": sheet.level,
        "XP": f"{sheet.xp:,}",
        "HP": sheet.hp,
        "Max HP": sheet.max_hp,
        "Stance": sheet.stance,
        "Armor": signed(sheet.armor),
        "AC bonus": signed(derived.boost(sheet, "AC")),
        "Weapon": sheet.weapon,
        **{ability.label: signed(sheet.bonus(ability)) for ability in sheet.abilities},
        # Dying is not waking up, so the dead have no such stat.
        **({} if sheet.dead else {"unconscious": state == "unconscious"}),
        "dead": sheet.dead,
        "out of the fight": state == "out of the fight",
        "tired": bool(sheet.tired),
        "weakened": sheet.exposed,
    }
