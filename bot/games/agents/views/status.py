"""A character at a glance: the roster's lines, and the values whose changes are announced."""

from bot.cards.markup import bold, small
from bot.cards.words import dotted, signed
from bot.engine.play.games import TrackedStats
from bot.games.agents.views.wording import hit_points, hp, states, waiting
from rules.agents import derived
from rules.agents.sheet import Sheet


def roster_line(sheet: Sheet) -> str:
    now = dotted([*map(bold, states(sheet)), hit_points(sheet), _standing(sheet)])
    return f"{now}\n{small(due)}" if (due := waiting(sheet)) else now


def roster_brief(sheet: Sheet) -> str:
    return dotted([_standing(sheet), f"HP {hp(sheet)}", *states(sheet)[:1]])


def _standing(sheet: Sheet) -> str:
    return f"L{sheet.level}" if sheet.origin else f"{sheet.hit_dice} HD"


def tracked_stats(sheet: Sheet) -> TrackedStats:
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
        **({} if sheet.dead else {"unconscious": sheet.fallen == "unconscious"}),
        "dead": sheet.dead,
        "out of the fight": sheet.is_beaten_foe and not sheet.dead,
        "tired": bool(sheet.tired),
        "weakened": sheet.exposed,
    }
