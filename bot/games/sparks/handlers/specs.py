"""How a design reads, and the short code in which a control carries one."""

import re
from functools import lru_cache

from bot.cards.markup import bold
from bot.cards.words import percent, signed
from rules.refusal import Refusal
from rules.sparks import d10
from rules.sparks.design import BASE_DIFFICULTY, HASTE, SIZES, USES, Design, quote
from rules.sparks.machine import chance_of_breaking, lifetime_successes
from rules.sparks.spheres import Effect, Sphere, write_effects
from rules.text import count_dice

# Old messages hold these, so a letter never changes its meaning.
_LETTERS = dict(zip(Sphere, "CEFLMNPST", strict=True))
_SPHERES = {letter: sphere for sphere, letter in _LETTERS.items()}
_DIGITS = "0123456789abcdefghijk"


def encode(design: Design) -> str:
    """Such as `F3P2,N1:26132`. The largest design fills a select's 100 characters exactly."""
    effects = ",".join(
        "".join(f"{_LETTERS[sphere]}{rank}" for sphere, rank in effect.ranks)
        for effect in design.effects
    )
    uses = USES.index(design.uses)
    dials = (design.activation, design.difficulty, uses, design.size, design.haste)
    return f"{effects}:{''.join(_DIGITS[dial] for dial in dials)}"


@lru_cache(maxsize=1024)
def decode(code: str) -> Design:
    try:
        written, dials = code.split(":")
        effects = tuple(
            Effect(tuple((_SPHERES[s], int(rank)) for s, rank in re.findall("(.)(.)", part)))
            for part in written.split(",")
        )
        activation, difficulty, uses, size, haste = map(_DIGITS.index, dials)
        return Design(
            effect=write_effects(effects),
            activation=activation,
            difficulty=difficulty,
            uses=USES[uses],
            size=size,
            haste=haste,
        )
    except (ValueError, LookupError):
        raise Refusal("That design cannot be read. Start again with /machine design.") from None


def uses_of(design: Design) -> str:
    return "Unlimited uses" if design.uses == "unlimited" else f"{design.uses} uses"


def size_of(design: Design) -> str:
    return f"Size {design.size}, like {SIZES[design.size]}"


def efficiency_of(design: Design) -> str:
    steps = BASE_DIFFICULTY - design.difficulty
    word = ", efficient" if steps > 0 else ", inefficient" if steps else ""
    return f"Difficulty {design.difficulty}{word}"


def body_of(design: Design) -> str:
    conceal = f"to conceal {design.to_conceal}" if design.to_conceal else "too big to conceal"
    return f"Stability {design.stability} · to hit {design.to_hit} · {conceal}"


def time_of(design: Design) -> str:
    return "Design {}, build {}".format(*HASTE[design.haste])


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


def harvest(design: Design) -> str:
    if design.uses == "unlimited":
        each = d10.mean_successes(design.activation, design.difficulty)
        return f"{float(each):.1f} successes a use, on average"
    life = lifetime_successes(design.activation, design.difficulty, design.uses)
    return f"{float(life):.1f} successes in its life, on average"


@lru_cache(maxsize=512)
def quote_lines(design: Design) -> tuple[str, ...]:
    """Each part of a design after what it costs. The lines add up to the price."""
    costs = quote(design)
    items = [
        (cost, f"{effect}{f' ({effect.wound})' if effect.wound else ''}")
        for cost, effect in zip(costs.effects, design.effects, strict=True)
    ]
    items += [
        (costs.activation, f"Rolls {count_dice(design.activation)}"),
        (costs.difficulty, efficiency_of(design)),
        (costs.uses, uses_of(design)),
        (costs.size, size_of(design)),
        (costs.haste, time_of(design)),
    ]
    items += [(costs.top_up, "No machine costs under 1")] * bool(costs.top_up)
    return tuple(f"{bold(signed(cost)) if cost else '+0'} · {what}" for cost, what in items)
