"""Conditions and items in words, for sheets and the roster."""

from collections.abc import Sequence
from typing import Any

from bot.cards.markup import bold, secret
from bot.cards.words import dotted, signed
from bot.engine.core.character import Character
from bot.engine.core.profile import Profile
from rules import spans
from rules.belongings import Item
from rules.conditions import Condition, Duration
from rules.modifiers import EVERY_ROLL, Edge
from rules.text import abridged, clip, count, fold, listing

_LONGEST_SOURCE = 40
_UNTIL = {"turn": "until their next turn", "scene": "for the scene", "session": "for the session"}


def condition_names(character: Character[Any], most: int = 4) -> str:
    """Return its conditions for a roster or a live card: "Poisoned, Prone"."""
    names = [clip(condition.name, 24) for condition in character.profile.conditions]
    return secret(character, ", ".join(abridged(names, most)) + character.mark) if names else ""


def condition_line(condition: Condition) -> str:
    return f"{bold(condition.name)} · {of_condition(condition)}"


def of_condition(condition: Condition) -> str:
    """What it does and for how long: "-2 to Wits · 3 rounds left"."""
    left = time_left(condition.lasts)
    return f"{of_modifier(condition)} · {left}" if condition.modifier else left


def of_modifier(condition: Condition) -> str:
    if not condition.modifier:
        return "no modifier"
    return _modifier(condition.modifier, condition.applies_to)


def ended(then: Profile, now: Profile) -> str:
    """The conditions that are gone: "Poisoned has ended"."""
    return have_ended(gone(then, now))


def gone(then: Profile, now: Profile) -> list[str]:
    if then.conditions == now.conditions:
        return []
    lasting = {fold(condition.name) for condition in now.conditions}
    return [clip(c.name, _LONGEST_SOURCE) for c in then.conditions if fold(c.name) not in lasting]


def have_ended(names: Sequence[str]) -> str:
    return f"{listing(names)} {'has' if len(names) == 1 else 'have'} ended" if names else ""


def time_left(lasts: Duration | None) -> str:
    if lasts is None:
        return "until removed"
    if lasts.unit in _UNTIL:
        return _UNTIL[lasts.unit]
    if lasts.unit == "rounds":
        return f"{count(lasts.left, 'round')} left{' after this turn' if lasts.skips_turn else ''}"
    return f"{spans.written(0, lasts.left * (60 if lasts.unit == 'minutes' else 1))} left"


def item_line(item: Item) -> str:
    parts = [bold(item_name(item)), of_item(item), "equipped" if item.equipped else ""]
    return dotted(parts)


def item_name(item: Item) -> str:
    """Return an item's name and amount: "Arrows x20", "Wand (3 charges)"."""
    if item.charges is not None:
        return f"{item.name} ({count(item.charges, 'charge')})"
    return f"{item.name} ×{item.count:,}" if item.count > 1 else item.name


def of_item(item: Item) -> str:
    """Its game effect, if it has one: "damage 1d6+1 · armour 2"."""
    parts = []
    if item.damage:
        parts.append(f"damage {item.damage}")
    if item.armour:
        parts.append(f"armour {item.armour}")
    if item.bonus:
        parts.append(_modifier(item.bonus, item.applies_to))
    if item.roll:
        parts.append(f"rolls {item.roll} when used")
    return " · ".join(parts)


def _modifier(value: int | Edge, applies_to: str | None) -> str:
    what = clip(applies_to or EVERY_ROLL, _LONGEST_SOURCE)
    return f"{signed(value)} to {what}" if isinstance(value, int) else f"{value} on {what}"
