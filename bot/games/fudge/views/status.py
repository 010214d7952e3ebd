"""A character at a glance: the roster's lines, and the values whose changes are announced."""

from bot.cards import faces
from bot.cards.faces import Pip
from bot.cards.markup import bold, small
from bot.cards.words import signed
from bot.engine.play.games import TrackedStats
from rules.fudge import harm
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Wound
from rules.text import count


def tracked_stats(sheet: Sheet) -> TrackedStats:
    stats: dict[str, int | str | bool] = {}
    if not sheet.is_blank:
        stats["Role"] = sheet.role or "none"
        stats |= {approach: level.word for approach, level in sheet.ratings.items()}
    return stats | {
        "Scale": sheet.scale.word,
        "Wounds": wounds(sheet) or "none",
        "Fudge points": sheet.fudge_points,
        "Advances": sheet.advances,
        **_aid(sheet),
    }


def roster_line(sheet: Sheet) -> str:
    ranked = sorted(sheet.ratings.items(), key=lambda rating: -rating[1])
    notable = [f"{level.word} {approach}" for approach, level in ranked[:2] if level]
    rest = small(" · ".join([standing(sheet), *notable]))
    return f"{' · '.join(now)}\n{rest}" if (now := _needing_attention(sheet)) else rest


def roster_brief(sheet: Sheet) -> str:
    return " · ".join([*_needing_attention(sheet), standing(sheet)])


def _needing_attention(sheet: Sheet) -> list[str]:
    parts = []
    if worst := harm.worst(sheet):
        parts.append(wounds(sheet) if worst is Wound.SCRATCH else bold(worst))
    return parts + [word for word, is_so in _aid(sheet).items() if is_so]


def _aid(sheet: Sheet) -> dict[str, bool]:
    return {"aided": sheet.aided_by is not None, "hindered": sheet.hindered_by is not None}


def standing(sheet: Sheet) -> str:
    """A character's role, with any scale, Fudge points and advances."""
    parts = [sheet.role or "No role"]
    if sheet.scale:
        parts.append(f"{sheet.scale.word} scale")
    if sheet.fudge_points:
        parts.append(count(sheet.fudge_points, "Fudge point"))
    if sheet.advances:
        parts.append(count(sheet.advances, "advance"))
    return " · ".join(parts)


def wounds(sheet: Sheet) -> str:
    """The worst first: "Hurt, 2 Scratches"."""
    if not sheet.wounds:
        return ""
    marked = [str(each) for each in reversed(Wound) if each in sheet.wounds]
    if scratches := sheet.wounds.count(Wound.SCRATCH):
        marked[-1] = count(scratches, "Scratch", "Scratches")
    return ", ".join(marked)


def wound_track(sheet: Sheet) -> str:
    """A box for each wound, filled if it is marked. The last two show only when they are."""
    levels = []
    for wound in Wound:
        marked = sheet.wounds.count(wound)
        if marked or wound not in harm.DOWN:
            boxes = faces.pips(marked, max(marked, harm.boxes(sheet, wound)), Pip.DROP)
            levels.append(f"{wound} {boxes}")
    scratches, *serious = levels
    return "\n".join([scratches, " · ".join(serious[:2]), *serious[2:]])


def penalty(sheet: Sheet) -> list[str]:
    """A line on what a character's wounds cost them, if anything."""
    if harm.unable(sheet):
        return ["Cannot roll until healed"]
    return [f"{signed(amount)} on every roll"] if (amount := harm.penalty(sheet)) else []
