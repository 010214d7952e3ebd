"""A character at a glance: the roster's lines, and the values whose changes are announced."""

from bot.cards.markup import bold, small
from bot.engine.play.games import TrackedStats
from bot.games.risus.views.wording import blood_brief, blood_line
from rules.risus.sheet import Cliche, Sheet
from rules.text import clip

_POOLS = ("Blood", "Lucky Shots", "in frenzy")
_MOST_IN_BRIEF = 5


def roster_line(sheet: Sheet) -> str:
    """Blood, and then the clichés in small print, with any that are hurt in bold."""
    parts = [_rated(cliche) for cliche in sheet.cliches]
    if sheet.full_lucky_shots:
        parts.append(f"Lucky Shots {sheet.lucky_shots}/{sheet.full_lucky_shots}")
    dice = small(" · ".join(parts))
    return f"{blood_line(sheet)}\n{dice}" if sheet.clan else dice


def _rated(cliche: Cliche) -> str:
    text = f"{clip(cliche.name, 24)} {cliche.dice}/{cliche.full}"
    return bold(text) if cliche.dice < cliche.full else text


def roster_brief(sheet: Sheet) -> str:
    cliches = sheet.cliches
    if len(cliches) <= _MOST_IN_BRIEF:
        dice = " ".join(f"{cliche.dice}/{cliche.full}" for cliche in cliches)
    else:
        dice = f"{sum(c.dice for c in cliches)}/{sum(c.full for c in cliches)} dice"
    return dice + blood_brief(sheet)


def tracked_stats(sheet: Sheet) -> TrackedStats:
    stats = {f"{c.name} (cliché)" if c.name in _POOLS else c.name: c.dice for c in sheet.cliches}
    stats["Blood"], stats["Lucky Shots"] = sheet.blood, sheet.lucky_shots
    stats["in frenzy"] = sheet.in_frenzy
    return stats
