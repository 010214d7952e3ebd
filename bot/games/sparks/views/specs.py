"""How a design reads."""

from functools import lru_cache

from bot.cards.markup import bold, italic, small
from bot.cards.words import percent, signed
from bot.games.sparks.views.wording import duration
from rules.sparks import d10, optimiser
from rules.sparks.design import BASE_DIFFICULTY, HASTE, SIZES, Design, quote
from rules.sparks.effects import LEVELS_PER_SUCCESS, Effect
from rules.sparks.machine import chance_of_breaking
from rules.sparks.spheres import Sphere, can_do
from rules.text import count_dice

# What a machine is called until someone names it, by its highest Sphere.
_NAMES = {
    Sphere.CORRESPONDENCE: "Distance folder",
    Sphere.ENTROPY: "Probability mill",
    Sphere.FORCES: "Galvanic engine",
    Sphere.LIFE: "Vitaliser",
    Sphere.MATTER: "Transmuter",
    Sphere.MIND: "Mesmeriser",
    Sphere.PRIME: "Aether condenser",
    Sphere.SPIRIT: "Ghost lantern",
    Sphere.TIME: "Chronoscope",
}


def default_name(design: Design) -> str:
    ranks = sorted(pair for effect in design.effects for pair in effect.ranks)
    return _NAMES[max(ranks, key=lambda pair: pair[1])[0]]


def effect_of(effect: Effect) -> str:
    """Such as "Forces 3 (lethal weapon)"."""
    kind = f"{effect.wound} weapon" if effect.purpose == "weapon" else effect.purpose
    return f"{effect} ({kind})"


def purpose_of(effect: Effect) -> str:
    """What it does with its successes."""
    if effect.purpose == "weapon":
        return f"Deals {effect.wound} damage"
    if effect.purpose == "healing":
        whom = "anyone" if effect.heals_others else "its user"
        return f"Heals {whom}, {LEVELS_PER_SUCCESS} levels a success"
    if effect.purpose == "shield":
        return "A die of armour a success, for the scene"
    return "The GM reads its successes"


def typed_effects(design: Design) -> str:
    """Its Effects as they would be typed."""
    return "; ".join(
        f"{effect} ({effect.purpose})" if effect.chosen else str(effect)
        for effect in design.effects
    )


def uses_of(design: Design) -> str:
    return "Unlimited uses" if design.uses == "unlimited" else f"{design.uses} uses"


def size_of(design: Design) -> str:
    return f"Size {design.size}, like {SIZES[design.size]}"


def efficiency_of(design: Design) -> str:
    if design.difficulty == BASE_DIFFICULTY:
        return f"Difficulty {design.difficulty}"
    word = "efficient" if design.difficulty < BASE_DIFFICULTY else "inefficient"
    return f"Difficulty {design.difficulty}, {word}"


def body_of(design: Design) -> str:
    return f"Stability {design.stability} · {bulk_of(design)}"


def bulk_of(design: Design) -> str:
    conceal = f"to conceal {design.to_conceal}" if design.to_conceal else "too big to conceal"
    return f"to hit {design.to_hit} · {conceal}"


def time_of(design: Design) -> str:
    haste = HASTE[design.haste]
    return f"Design {duration(haste.formulating)}, build {duration(haste.building)}"


def activation_of(design: Design) -> str:
    return f"{count_dice(design.activation)} at difficulty {design.difficulty}"


def works(design: Design) -> str:
    odds = d10.odds(design.activation, design.difficulty)
    return f"Works {percent(odds.success)} · botches {percent(odds.botch)}"


def fate(design: Design) -> str:
    if design.uses == "unlimited":
        return "Never runs dry or breaks from use"
    breaking = chance_of_breaking(design.activation, design.difficulty, design.uses)
    return f"Ends up broken {percent(breaking)}"


def expected(design: Design) -> str:
    successes = float(optimiser.successes(design))
    return f"{successes:.1f} successes in {optimiser.USES_JUDGED} tries, on average"


@lru_cache(maxsize=512)
def quote_lines(design: Design, *, explained: bool = False) -> tuple[str, ...]:
    """Each part of a design after what it costs. The costs add up to the price."""
    costs, lines = quote(design), []
    explained = explained and sum(len(effect.ranks) for effect in design.effects) <= 6
    for cost, effect in zip(costs.effects, design.effects, strict=True):
        lines.append(_priced(cost, effect_of(effect)))
        if effect.description:
            lines.append(italic(effect.description))
        if explained:
            lines += [small(f"{each} {rank}: {can_do(each, rank)}") for each, rank in effect.ranks]
    lines += [
        _priced(costs.activation, f"Rolls {count_dice(design.activation)}"),
        _priced(costs.difficulty, efficiency_of(design)),
        _priced(costs.uses, uses_of(design)),
        _priced(costs.size, size_of(design)),
        _priced(costs.haste, time_of(design)),
    ]
    if costs.top_up:
        lines.append(_priced(costs.top_up, "No machine costs under 1"))
    return tuple(lines)


def _priced(cost: int, what: str) -> str:
    return f"{bold(signed(cost)) if cost else '+0'} · {what}"
