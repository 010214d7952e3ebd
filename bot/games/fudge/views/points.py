"""Fudge points and advances that are granted, and points that shift no roll."""

from collections.abc import Sequence

from bot.cards.card import Button, Card
from bot.games.fudge.actions import SpendPoint
from bot.games.fudge.state import Hero
from bot.games.fudge.views.wording import ACCENT
from rules.fudge.outcomes import OUTCOMES
from rules.fudge.sheet import LastScale, LastStunt
from rules.text import count


def granted_card(heroes: Sequence[Hero], amount: int, what: str, reason: str | None = None) -> Card:
    change = f"{'gains' if amount > 0 else 'loses'} {count(abs(amount), what)}"
    title = f"{heroes[0].name} {change}" if len(heroes) == 1 else f"The party {change} each"
    return Card(title, [reason] if reason else [], accent=ACCENT, about=heroes[0])


def spent_card(hero: Hero, reason: str) -> Card:
    title = f"{hero.name} spends a Fudge point"
    return Card(title, [reason], footnote="No roll was shifted.", accent=ACCENT)


def no_change_card(hero: Hero, shifted: LastStunt | LastScale, interaction: int) -> Card:
    """Asks before a point is spent on a roll that would end the same way."""
    if isinstance(shifted, LastStunt):
        line = f"The roll would be {shifted.result.word}: still a {OUTCOMES[shifted.result]}."
    elif shifted.settled:
        line = f"The result would stand, though the GM may grant {hero.name} a moment."
    else:
        line = "It would move only the margin, by 1."
    spend = SpendPoint(character=hero.ref, roll=interaction, anyway=True)
    return Card(
        "A Fudge point would not change the outcome",
        [line],
        footnote="No point has been spent.",
        accent=ACCENT,
        controls=[Button("Spend it anyway", spend, once="p")],
        private=True,
    )
