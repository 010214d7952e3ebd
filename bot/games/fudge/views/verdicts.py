"""How places on the Scale ladder, and the results of rolls across it, read."""

from bot.cards.card import Accent, Card
from bot.cards.markup import bold
from bot.cards.words import percent
from rules import ladder
from rules.fudge.scale import Odds, Place, place
from rules.fudge.sheet import LastScale
from rules.ladder import Level
from rules.text import count

SETTLED = bold("No roll can close this gap.")


def spot(position: int, shared: Level | None) -> str:
    """A position in words. Level and scale use the same ones, so both are always labelled."""
    level, scale = place(position, shared)
    word = ladder.word(level)
    return word if shared is not None else f"{word} level, {scale.word} scale"


def verdict(name: str, roll: LastScale) -> Card:
    margin = roll.total - roll.against
    accent = Accent.SUCCESS if margin >= 0 else Accent.FAILURE
    if roll.rival is None:
        how = f"{'succeeds' if margin > 0 else 'fails'} by {abs(margin)}"
        return Card(f"{name} {how if margin else 'succeeds exactly'}", accent=accent)
    if margin == 0:
        return Card(f"{name} ties with {roll.rival}: no change", accent=Accent.PARTIAL)
    verb = "beats" if margin > 0 else "loses to"
    return Card(f"{name} {verb} {roll.rival} by {abs(margin)}", accent=accent)


def gap(name: str, mine: Place, rival: str, theirs: Place) -> str:
    lead = mine.position - theirs.position
    if lead == 0:
        return "Both start on the same step"
    return f"{name if lead > 0 else rival} starts {count(abs(lead), 'step')} higher"


def chances(odds: Odds) -> str:
    win, tie, loss = map(percent, odds)
    return f"Win {win} · tie {tie} · loss {loss}"


def flag(deed: str) -> str:
    return f"⚑ {bold('GM')}: {deed}. The result stands, but you may grant them a moment."
