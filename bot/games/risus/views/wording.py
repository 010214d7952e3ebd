"""How Risus sheets and rolls read."""

from bot.cards.card import Card
from bot.cards.markup import bold, member
from bot.cards.words import pool
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import TrackedStats
from rules.risus.rolls import Pool, Roll
from rules.risus.sheet import Cliche, Sheet
from rules.text import clip, count_dice, listing

ACCENT = 0xA3243B

_POOLS = ("Blood", "Lucky Shots", "in frenzy")


def rated(cliche: Cliche, limit: int = 28) -> str:
    """A cliché with the dice that it has left, as Risus writes it."""
    name = clip(cliche.name, limit)
    return f"{name} [{cliche.dice}]" if cliche.double_pump else f"{name} ({cliche.dice})"


def gauges(sheet: Sheet) -> TrackedStats:
    shown = {f"{c.name} (cliché)" if c.name in _POOLS else c.name: c.dice for c in sheet.cliches}
    shown["Blood"], shown["Lucky Shots"] = sheet.blood, sheet.lucky_shots
    shown["in frenzy"] = sheet.in_frenzy
    return shown


def blood_line(sheet: Sheet) -> str:
    return f"Blood {pool(sheet.blood, sheet.blood_cap)}{_blood_state(sheet)}"


def _blood_state(sheet: Sheet) -> str:
    return f" · {bold('Frenzy')}" if sheet.in_frenzy else " · boost held" * sheet.boost


def blood_brief(sheet: Sheet) -> str:
    return f" · Blood {sheet.blood}{_blood_state(sheet)}" if sheet.clan else ""


def roster_line(sheet: Sheet) -> str:
    parts = [f"{clip(c.name, 24)} {c.dice}/{c.full}" for c in sheet.cliches]
    if sheet.full_lucky_shots:
        parts.append(f"Lucky Shots {sheet.lucky_shots}/{sheet.full_lucky_shots}")
    return " · ".join(parts) + (f"\n{blood_line(sheet)}" if sheet.clan else "")


def roster_brief(sheet: Sheet) -> str:
    left, full = sum(c.dice for c in sheet.cliches), sum(c.full for c in sheet.cliches)
    each = " ".join(f"{cliche.dice}/{cliche.full}" for cliche in sheet.cliches)
    return (each if len(sheet.cliches) <= 5 else f"{left}/{full} dice") + blood_brief(sheet)


def pool_line(gathered: Pool) -> str:
    """Where a roll's dice came from: "Fence, 5 dice (3 + 1 pump + blood)"."""
    move, cliche = gathered.move, gathered.cliche
    steps = (
        (gathered.free, f" + {gathered.free} free"),
        (not move.tools, ", halved without tools"),
        (gathered.vengeance, ", doubled for vengeance"),
        (move.pump, f" + {move.pump} pump"),
        (move.lucky, " + luck"),
        (move.bonus > 0, f" + {move.bonus} bonus"),
        (move.bonus < 0, f" − {-move.bonus} penalty"),
        (gathered.boosted, " + blood"),
    )
    sources = "".join([words for applies, words in steps if applies])
    working = f" ({cliche.dice if cliche else 0}{sources})" if sources else ""
    name = clip(cliche.name, 80) if cliche else "No cliché"
    return f"{name}{' (inappropriate)' * move.inappropriate}, {count_dice(gathered.dice)}{working}"


def faces_line(roll: Roll) -> str:
    return f"{' '.join(map(str, roll.faces))} = {bold(roll.total)}"


def frenzy_line(name: str) -> str:
    return f"{name} is out of blood, and attacks whatever is nearest in order to feed."


def deciders(context: Context, hero: Character[Sheet]) -> list[int]:
    return [hero.owner] if hero.owner else list(context.table.gms)


def waiting_for(context: Context, hero: Character[Sheet]) -> str:
    return f"Waiting for {listing(map(member, deciders(context, hero)), 'or') or 'the GM'}."


def for_the_gm(context: Context, lines: list[str], footnote: str = "") -> list[Card]:
    """A private card with the secret numbers behind a public one, if the GM is there to see it."""
    secrets = Card("For the GM only", lines, footnote=footnote, accent=ACCENT, private=True)
    return [secrets] if context.is_gm else []
