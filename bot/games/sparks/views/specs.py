"""How a design reads, and the menus of changes to it, each with what it would then cost."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from bot.cards.card import MOST_OPTIONS, Option
from bot.cards.markup import bold, italic, small
from bot.cards.words import percent, signed
from bot.games.sparks.scene import codes
from bot.games.sparks.views.wording import duration
from rules.sparks import d10, optimiser
from rules.sparks.design import (
    BASE_DIFFICULTY,
    DIFFICULTIES,
    HASTE,
    MOST_SPARK,
    SIZES,
    USES,
    Design,
    price,
    quote,
)
from rules.sparks.effects import AGGRAVATING_PRIME, LEVELS_PER_SUCCESS, PURPOSES, Effect
from rules.sparks.machine import chance_of_breaking
from rules.sparks.samples import SAMPLES
from rules.sparks.spheres import MOST_RANK, Sphere, can_do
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
                Option(label(each), f"{field}={value}", _priced_option(each, what(each)), chosen)
            )
        return options

    def activation(each: Design) -> str:
        return f"Needs Spark {each.activation}" if each.activation > spark else works(each)

    counts = range(1, min(MOST_SPARK, max(spark + 1, design.activation)) + 1)
    return {
        "Start from a sample": _SAMPLES,
        "Change the Effect": list(_effect_options(design))[:MOST_OPTIONS],
        "Change its purpose": purpose_options(design),
        "Dice": menu(
            "activation", counts, lambda d: f"Rolls {count_dice(d.activation)}", activation
        ),
        "Difficulty": menu("difficulty", DIFFICULTIES, efficiency_of, works),
        "Uses": menu("uses", USES, uses_of, fate),
        "Size": menu("size", SIZES, size_of, body_of),
        "Time": menu("haste", range(len(HASTE)), time_of, lambda _: ""),
    }


def purpose_options(design: Design) -> list[Option]:
    """The other purposes that each Effect could serve."""
    return [
        Option(
            f"{_which(design, at)}{purpose.capitalize()}",
            f"purpose={at}={purpose}",
            purpose_of(effect.used_for(purpose)),
        )
        for at, effect in enumerate(design.effects)
        for purpose in PURPOSES
        if purpose != effect.purpose and effect.can_serve(purpose)
    ]


def _priced_option(design: Design, what: str) -> str:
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
            description = _priced_option(codes.changed(design, change), what)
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
