"""Choosing an Effect, and what healing and shields do. Weapons are in `combat`."""

from collections.abc import Sequence

from rules import names
from rules.sparks import health
from rules.sparks.effects import LEVELS_PER_SUCCESS, Effect
from rules.sparks.health import WOUNDS, Wound
from rules.sparks.sheet import MOST_SHIELD, Sheet
from rules.text import fold


def chosen(effects: Sequence[Effect], typed: str | None) -> int | None:
    """Find an Effect's index by its number, Spheres or purpose. None means: ask which one."""
    if not typed:
        return 0 if len(effects) == 1 else None
    places = {f"{effect} ({effect.purpose})": at for at, effect in enumerate(effects)}
    numbers = {str(at + 1): at for at in range(len(effects))}
    if fold(typed) in numbers:
        return numbers[fold(typed)]
    fitting = [
        at
        for at, effect in enumerate(effects)
        if fold(typed) == fold(str(effect)) or effect.purpose.startswith(fold(typed))
    ]
    if fitting:
        return fitting[0] if len(fitting) == 1 else None
    return places[names.find(typed, list(places), "Effect of that machine")]


def can_heal(effect: Effect, patient: Sheet) -> bool:
    return any(map(patient.wounds.of, _within_reach(effect)))


def why_incurable(effect: Effect, patient: Sheet) -> str:
    aggravated = f"Only aggravated wounds are left, and those take Prime 2 beside {effect}."
    return aggravated if patient.wounds.total else "There is no damage to heal."


def applied(target: Sheet, effect: Effect, successes: int) -> Sheet:
    """Return the target after a healing or shield Effect. Shields do not add: the best counts."""
    if effect.purpose == "healing":
        levels = LEVELS_PER_SUCCESS * successes
        return target.but(wounds=health.mended(target.wounds, levels, _within_reach(effect)))
    if effect.purpose == "shield":
        return target.but(shield=max(target.shield, min(successes, MOST_SHIELD)))
    return target


def _within_reach(effect: Effect) -> tuple[Wound, ...]:
    return WOUNDS if effect.aggravates else ("bashing", "lethal")
