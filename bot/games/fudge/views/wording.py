"""How Fudge sheets and dice read."""

from bot.cards.card import Accent, Card
from bot.cards.faces import fudge_dice
from bot.cards.markup import bold, strike
from bot.cards.words import percent, signed
from bot.engine.games import TrackedStats
from rules.dice.fudge import Edge
from rules.fudge import creation, rolls
from rules.fudge.aid import Sway
from rules.fudge.rolls import Outcome, Throw
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Role
from rules.ladder import Level
from rules.text import count

ACCENT = 0x2A9D8F
ACCENTS = {
    Outcome.FULL: Accent.SUCCESS,
    Outcome.PARTIAL: Accent.PARTIAL,
    Outcome.FAILURE: Accent.FAILURE,
}


def gauges(sheet: Sheet) -> TrackedStats:
    build: dict[str, str] = {approach: level.word for approach, level in sheet.ratings.items()}
    return {
        **({} if sheet.is_blank else {"Role": sheet.role or "none", **build}),
        "Scale": sheet.scale.word,
        "Fudge points": sheet.fudge_points,
        "aided": sheet.aided_by is not None,
        "hindered": sheet.hindered_by is not None,
    }


def roster_line(sheet: Sheet) -> str:
    ranked = sorted(sheet.ratings.items(), key=lambda rating: -rating[1])
    notable = " · ".join(f"{level.word} {approach}" for approach, level in ranked if level)
    return f"{roster_brief(sheet)}\n{notable}".strip()


def roster_brief(sheet: Sheet) -> str:
    waiting = ["aided"] * bool(sheet.aided_by) + ["hindered"] * bool(sheet.hindered_by)
    return " · ".join([standing(sheet), *waiting])


def standing(sheet: Sheet) -> str:
    """A character's role, scale if it is not Fair, and Fudge points."""
    scale = [f"{sheet.scale.word} scale"] if sheet.scale else []
    return " · ".join([sheet.role or "No role", *scale, count(sheet.fudge_points, "Fudge point")])


def quick_build(role: Role) -> str:
    return ", ".join(f"{level.word} {each}" for each, level in creation.spread(role, {}).items())


def effect(worth: Edge | int) -> str:
    return worth.title() if isinstance(worth, Edge) else signed(worth)


def modifiers(sway: Sway) -> list[str]:
    """Each thing that bears on a roll, with its source."""
    lines = [
        f"{effect(worth)} from {source}" if source else effect(worth)
        for worth, source in sway.modifiers
    ]
    return lines + ["Advantage and Disadvantage cancel"] * (len(sway.edges) > 1)


def dice_lines(thrown: Throw) -> list[str]:
    """The faces, their total, and what bore on them."""
    dice, edge = thrown.dice, thrown.sway.edge
    lines = [f"{fudge_dice(dice.faces, dice.ignored)} = {bold(signed(dice.total))}"]
    if thrown.pips:
        pips = (strike(p) if at == dice.ignored else str(p) for at, p in enumerate(thrown.pips))
        lines.insert(0, f"d6s: {' '.join(pips)}")
    lines += modifiers(thrown.sway)
    if edge and dice.ignored is None:
        lines.append(f"No {'minus' if edge is Edge.ADVANTAGE else 'plus'} to ignore")
    return lines


def walk(start: Level, steps: int, result: Level) -> str:
    """The way along the ladder, a word for each step."""
    way = 1 if result > start else -1
    passed = [Level(step).word for step in range(start, result, way)]
    line = " → ".join([*passed, bold(result.word)]) if passed else f"Stays at {bold(result.word)}"
    return line + " (the ladder ends here)" * (start + steps != result)


def chances(level: Level, sway: Sway) -> str:
    full, partial, failure = map(percent, rolls.chances(level + sway.bonus, sway.edge).values())
    return f"Full {full} · partial {partial} · failure {failure}"


def for_the_gm(card: Card) -> Card:
    """The whole of a roll of which players see only the result."""
    card.title, card.private = f"For the GM: {card.title}", True
    return card
