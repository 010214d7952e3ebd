"""A character at a glance: the roster's lines, and the values whose changes are announced."""

from bot.cards.faces import Pip, pool
from bot.cards.markup import bold, small
from bot.engine.play.games import TrackedStats
from bot.games.sparks.views.wording import held_lines, project_lines
from rules.sparks.sheet import Sheet
from rules.text import abridged, count, count_dice


def tracked_stats(sheet: Sheet) -> TrackedStats:
    shown: dict[str, int | str | bool] = {
        "Health": sheet.wounds.left,
        "Shield": sheet.shield,
        "Willpower": sheet.willpower,
        "Spark Points": sheet.spark_points,
        "a rare talent": sheet.rare_talent,
    }
    if not sheet.draft:  # a draft's pools move with every dot, and its card shows them
        shown |= {"Machine Pool": sheet.machine_points, "Daring-Do": sheet.daring_do}
    for machine in sheet.machines:
        shown[f"{machine.name} Stability"] = machine.stability
        if (left := machine.uses_left) is not None:
            shown[f"{machine.name} uses"] = left
    return shown


def roster_line(sheet: Sheet) -> str:
    """What changes in play, then anything under way, then the rest in small print."""
    if sheet.draft or sheet.is_foe:
        return roster_brief(sheet)
    first = f"DP {pool(sheet.daring_do, sheet.daring_pool, Pip.BOLT)}"
    if sheet.wounds.total:
        first = f"{bold(sheet.wounds.level)} · {first}"
    news = [*abridged(project_lines(sheet), 2), *held_lines(sheet)]
    if sheet.clanks:
        news.append(f"{count(len(sheet.clanks), 'Clank')} deployed")
    rest = small(
        f"Spark {sheet.spark} · MP {sheet.machine_points}/{sheet.machine_pool}"
        f" · Willpower {sheet.willpower}/{sheet.willpower_rating}"
    )
    return "\n".join([first, " · ".join(news), rest] if news else [first, rest])


def roster_brief(sheet: Sheet) -> str:
    wounds = sheet.wounds
    if sheet.draft:
        return "still a draft"
    if sheet.is_foe:
        return f"{count_dice(sheet.foe_dice)} · Health {wounds.left}/{wounds.boxes}"
    machines = f"MP {sheet.machine_points}/{sheet.machine_pool}"
    pools = f"{machines} · DP {sheet.daring_do}/{sheet.daring_pool}"
    return f"{bold(wounds.level)} · {pools}" if wounds.total else pools
