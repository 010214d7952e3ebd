"""The workshop's menus. Each option is one change, shown with what the design would then cost."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from bot.cards.card import MOST_OPTIONS, Option
from bot.games.sparks.scene import codes
from bot.games.sparks.views import specs
from rules.sparks.design import DIFFICULTIES, HASTE, MOST_SPARK, SIZES, USES, Design, price
from rules.sparks.effects import AGGRAVATING_PRIME, PURPOSES, Effect
from rules.sparks.samples import SAMPLES
from rules.sparks.spheres import MOST_RANK, Sphere, can_do
from rules.text import count_dice

Describe = Callable[[Design], str]

_SAMPLES = [
    Option(name, f"sample={name}", f"{spheres} · {description}")
    for name, (spheres, description) in SAMPLES.items()
]


@lru_cache(maxsize=256)
def menus(design: Design, spark: int) -> dict[str, list[Option]]:
    """Each menu's name and options, for a builder with this much Spark."""

    def menu(field: str, values: Iterable[object], label: Describe, what: Describe) -> list[Option]:
        options = []
        for value in values:
            each = design.but(**{field: value})
            chosen = each == design
            options.append(
                Option(label(each), f"{field}={value}", _priced(each, what(each)), chosen)
            )
        return options

    def activation(each: Design) -> str:
        return f"Needs Spark {each.activation}" if each.activation > spark else specs.works(each)

    counts = range(1, min(MOST_SPARK, max(spark + 1, design.activation)) + 1)
    return {
        "Start from a sample": _SAMPLES,
        "Change the Effect": list(_effect_options(design))[:MOST_OPTIONS],
        "Change its purpose": purpose_options(design),
        "Dice": menu(
            "activation", counts, lambda d: f"Rolls {count_dice(d.activation)}", activation
        ),
        "Difficulty": menu("difficulty", DIFFICULTIES, specs.efficiency_of, specs.works),
        "Uses": menu("uses", USES, specs.uses_of, specs.fate),
        "Size": menu("size", SIZES, specs.size_of, specs.body_of),
        "Time": menu("haste", range(len(HASTE)), specs.time_of, lambda _: ""),
    }


def purpose_options(design: Design) -> list[Option]:
    """The other purposes that each Effect could serve."""
    return [
        Option(
            f"{_which(design, at)}{purpose.capitalize()}",
            f"purpose={at}={purpose}",
            specs.purpose_of(effect.used_for(purpose)),
        )
        for at, effect in enumerate(design.effects)
        for purpose in PURPOSES
        if purpose != effect.purpose and effect.can_serve(purpose)
    ]


def _priced(design: Design, what: str) -> str:
    return f"{price(design)} MP · {what}" if what else f"{price(design)} MP"


def _which(design: Design, at: int) -> str:
    return f"Effect {at + 1}: " if len(design.effects) > 1 else ""


def _effect_options(design: Design) -> Iterator[Option]:
    """One step from the design, the likeliest first. Anything further can be typed."""
    effects, seen = design.effects, set()
    for at, sphere, rank, label in _steps(effects):
        change = f"rank={at}={sphere}={rank}"
        effect = effects[at].with_rank(sphere, rank)
        if change not in seen and (effect.ranks or len(effects) > 1):
            seen.add(change)
            what = f"needs Spark {effect.spark_needed} · {can_do(sphere, rank)}" if rank else ""
            description = _priced(codes.changed(design, change), what)
            yield Option(_which(design, at) + label, change, description)


def _steps(effects: tuple[Effect, ...]) -> Iterator[tuple[int, Sphere, int, str]]:
    for at, effect in enumerate(effects):
        if effect.purpose == "weapon" and not effect.aggravates:
            yield at, Sphere.PRIME, AGGRAVATING_PRIME, "Make it aggravated, with Prime 2"
        for sphere, rank in effect.ranks:
            if rank < MOST_RANK:
                yield at, sphere, rank + 1, f"{sphere} {rank} → {rank + 1}"
            if rank > 1:
                yield at, sphere, rank - 1, f"{sphere} {rank} → {rank - 1}"
            yield at, sphere, 0, f"Take out {sphere}"
    for at, effect in enumerate(effects):
        yield from ((at, each, 1, f"Add {each} 1") for each in Sphere if not effect.rank(each))
