"""The short codes in which controls carry a design, a change to one, or a machine's name.

Old messages hold these, so a code never changes its meaning.
"""

import re
import zlib
from functools import lru_cache

from bot.cards.markup import command
from rules.refusal import Refusal
from rules.sparks import samples
from rules.sparks.design import USES, Design
from rules.sparks.effects import PURPOSES, Effect, Purpose
from rules.sparks.machine import Blueprint
from rules.sparks.spheres import Sphere

# What `Aim` can use. Each is followed by a weapon's name; a machine's ref, a colon and the place
# of its Effect; the Spheres of a Daring-Do Effect; or the steps of a raise.
WEAPON, MACHINE, FEAT, RAISE = "w", "m", "e", "r"

_LETTERS = dict(zip(Sphere, "CEFLMNPST", strict=True))
_SPHERES = {letter: sphere for sphere, letter in _LETTERS.items()}
_PURPOSES: dict[str, Purpose] = {purpose[0]: purpose for purpose in PURPOSES}
_DIGITS = "0123456789abcdefghijk"
_UNREADABLE = f"That design cannot be read. Start again with {command('machine design')}."


def ref(machine: Blueprint) -> str:
    """A name that is short enough for a control, and that never matches another by its start."""
    return f"#{zlib.crc32(machine.name.encode()):08x}"


def is_ref(typed: str) -> bool:
    return bool(re.fullmatch("#[0-9a-f]{8}", typed))


def using_machine(machine: Blueprint, effect: int) -> str:
    return f"{MACHINE}{ref(machine)}:{effect}"


def encode(design: Design) -> str:
    """Such as `F3P2,N1:26132`, and then any purposes and descriptions."""
    effects = ",".join(
        "".join(f"{_LETTERS[sphere]}{rank}" for sphere, rank in effect.ranks)
        for effect in design.effects
    )
    uses = USES.index(design.uses)
    options = (design.activation, design.difficulty, uses, design.size, design.haste)
    parts = [effects, "".join(_DIGITS[option] for option in options)]
    if design.purposes or design.descriptions:
        parts.append("".join(purpose[0] if purpose else "-" for purpose in design.purposes))
    if design.descriptions:
        parts.append("\n".join(design.descriptions))
    return ":".join(parts)


@lru_cache(maxsize=1024)
def decode(code: str) -> Design:
    try:
        written, options, purposes, descriptions = [*code.split(":", 3), "", ""][:4]
        effects = tuple(
            Effect(tuple((_SPHERES[s], int(rank)) for s, rank in re.findall("(.)(.)", part)))
            for part in written.split(",")
        )
        activation, difficulty, uses, size, haste = map(_DIGITS.index, options)
        return Design.of(effects).but(
            activation=activation,
            difficulty=difficulty,
            uses=USES[uses],
            size=size,
            haste=haste,
            purposes=[_PURPOSES.get(letter) for letter in purposes],
            descriptions=descriptions.split("\n") if descriptions else (),
        )
    except (ValueError, LookupError):
        raise Refusal(_UNREADABLE) from None


def changed(design: Design, change: str) -> Design:
    """After one change: `size=3`, `rank=0=Forces=2`, `purpose=0=shield` or `sample=Compass`."""
    try:
        match change.split("="):
            case ["sample", name]:
                return design.with_effects(samples.read_design(name)[1]).but(**samples.OPTIONS)
            case ["rank", at, sphere, rank]:
                effect = design.effects[int(at)].with_rank(Sphere(sphere), int(rank))
                return design.with_effect(int(at), effect)
            case ["purpose", at, purpose]:
                effect = design.effects[int(at)].used_for(_PURPOSES[purpose[0]])
                return design.with_effect(int(at), effect)
            case [option, value]:
                return design.but(**{option: int(value) if value.isdigit() else value})
    except (ValueError, LookupError):
        raise Refusal(_UNREADABLE) from None
    return design
