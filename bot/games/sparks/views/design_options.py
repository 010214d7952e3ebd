"""The workshop's dials. Each setting is a whole design, shown with what it would cost and do."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from bot.cards.card import MOST_OPTIONS, Option
from bot.games.sparks.handlers import specs
from rules.sparks.design import DIFFICULTIES, HASTE, MOST_SPARK, SIZES, USES, Design, price
from rules.sparks.spheres import (
    AGGRAVATING_PRIME,
    DOMAINS,
    MOST_RANK,
    Effect,
    Sphere,
    write_effects,
)
from rules.text import count_dice

Describe = Callable[[Design], str]


@lru_cache(maxsize=256)
def dials(design: Design, spark: int) -> tuple[tuple[str, tuple[Option, ...]], ...]:
    """Each dial's name and settings, for a builder with this much Spark."""

    def dial(field: str, values: Iterable[Any], label: Describe, what: Describe) -> list[Option]:
        variants = [design.but(**{field: value}) for value in values]
        return [_option(each, label(each), what(each), chosen=each == design) for each in variants]

    def activation(each: Design) -> str:
        over = each.activation > spark
        return f"Needs Spark {each.activation}" if over else specs.works(each)

    counts = range(1, min(MOST_SPARK, max(spark + 1, design.activation)) + 1)
    settings = {
        "Change the Effect": list(_effect_options(design))[:MOST_OPTIONS],
        "Dice": dial(
            "activation", counts, lambda d: f"Rolls {count_dice(d.activation)}", activation
        ),
        "Difficulty": dial("difficulty", DIFFICULTIES, specs.efficiency_of, specs.works),
        "Uses": dial("uses", USES, specs.uses_of, specs.fate),
        "Size": dial("size", SIZES, specs.size_of, specs.body_of),
        "Time": dial("haste", range(len(HASTE)), specs.time_of, lambda _: ""),
    }
    return tuple((name, tuple(options)) for name, options in settings.items())


def _option(design: Design, label: str, what: str, *, chosen: bool = False) -> Option:
    description = " · ".join(filter(None, [f"{price(design)} MP", what]))
    return Option(label, specs.encode(design), description, chosen)


def _effect_options(design: Design) -> Iterator[Option]:
    """One step from the design, the likeliest first. Anything further can be typed."""
    effects, seen = design.effects, set()
    for at, sphere, rank, label in _steps(effects):
        effect = effects[at].with_rank(sphere, rank)
        changed = tuple(e for e in (*effects[:at], effect, *effects[at + 1 :]) if e.ranks)
        if changed and changed not in seen:
            seen.add(changed)
            what = f"needs Spark {effect.spark_needed} · {DOMAINS[sphere]}" if rank else ""
            where = f"Effect {at + 1}: " if len(effects) > 1 else ""
            yield _option(design.but(effect=write_effects(changed)), where + label, what)


def _steps(effects: tuple[Effect, ...]) -> Iterator[tuple[int, Sphere, int, str]]:
    for at, effect in enumerate(effects):
        if effect.wound and effect.wound != "aggravated":
            yield at, Sphere.PRIME, AGGRAVATING_PRIME, "Make it aggravated, with Prime 2"
        for sphere, rank in effect.ranks:
            if rank < MOST_RANK:
                yield at, sphere, rank + 1, f"{sphere} {rank} → {rank + 1}"
            if rank > 1:
                yield at, sphere, rank - 1, f"{sphere} {rank} → {rank - 1}"
            yield at, sphere, 0, f"Take out {sphere}"
    for at, effect in enumerate(effects):
        yield from ((at, each, 1, f"Add {each} 1") for each in Sphere if not effect.rank(each))
