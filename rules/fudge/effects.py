"""What a role stunt can do to the dice, and how each effect is worded and typed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache
from itertools import permutations, product
from typing import Self

from pydantic import model_validator

from rules.fudge.stunts import BASIC, OTHER_NAMES, basic_named
from rules.fudge.traits import Approach, exactly
from rules.model import Model, Name
from rules.refusal import Refusal
from rules.text import PHRASE_LIMIT, fold, quoted


class Kind(StrEnum):
    ADVANTAGE = "advantage"
    SWAP = "swap"
    RESCUE = "rescue"
    SCRATCH_BOX = "scratch box"
    LESS_PENALTY = "less penalty"
    SECOND_ALLY = "second ally"


WORDING = {
    Kind.ADVANTAGE: "Advantage on {approach} {stunt}",
    Kind.SWAP: "{approach} in place of {in_place_of} to {stunt}",
    Kind.RESCUE: "Once a scene, a failed {stunt} is a partial success",
    Kind.SCRATCH_BOX: "One more Scratch box",
    Kind.LESS_PENALTY: "A wound's penalty is one less",
    Kind.SECOND_ALLY: "Aid also reaches a second ally",
}

_CUES = {
    Kind.ADVANTAGE: r"\badv(antage)?\b",
    Kind.SWAP: r"in place of|instead of",
    Kind.RESCUE: r"\bscene\b|\bfail|partial",
    Kind.SCRATCH_BOX: r"scratch",
    Kind.LESS_PENALTY: r"penalty",
    Kind.SECOND_ALLY: r"(second|another|two) all(y|ies)",
}
_STUNT_NAME = re.compile(
    "|".join(rf"\b{fold(name)}\b" for stunt in BASIC for name in (*OTHER_NAMES[stunt], stunt))
)


class Effect(Model):
    kind: Kind
    stunt: Name | None = None  # a basic one, or a table's move
    approach: Approach | None = None
    in_place_of: Approach | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        for part in ("stunt", "approach", "in_place_of"):
            if (getattr(self, part) is None) == (f"{{{part}}}" in WORDING[self.kind]):
                raise ValueError(f"that kind of effect reads “{WORDING[self.kind]}”")
        if self.approach and self.approach is self.in_place_of:
            raise ValueError("an approach cannot take its own place")
        return self

    def __str__(self) -> str:
        return WORDING[self.kind].format(**self.__dict__)


@lru_cache(maxsize=16)
def every_effect(moves: tuple[str, ...] = ()) -> list[Effect]:
    basic = [*BASIC, *moves]
    return [
        *(Effect(kind=kind) for kind in (Kind.SCRATCH_BOX, Kind.LESS_PENALTY, Kind.SECOND_ALLY)),
        *(Effect(kind=Kind.RESCUE, stunt=stunt) for stunt in basic),
        *(Effect(kind=Kind.ADVANTAGE, stunt=s, approach=a) for s, a in product(basic, Approach)),
        *(
            Effect(kind=Kind.SWAP, stunt=stunt, approach=used, in_place_of=replaced)
            for stunt, (used, replaced) in product(basic, permutations(Approach, 2))
        ),
    ]


def read_effect(typed: str, moves: Sequence[str] = ()) -> Effect:
    """The effect that a phrase describes, in its own wording or near it."""
    text = fold(typed[:PHRASE_LIMIT])
    for move in sorted(moves, key=len, reverse=True):  # a name may hold an approach or a cue
        rest, times = re.subn(rf"\b{re.escape(fold(move))}\b", "", text, count=1)
        if times:
            with suppress(Refusal):
                return _read_effect(typed, rest, (move,))
    return _read_effect(typed, text, ())


def _read_effect(typed: str, text: str, named: tuple[str, ...]) -> Effect:
    """`named` has the move, if any, whose name has been taken out of the folded `text`."""
    kinds = [kind for kind, cue in _CUES.items() if re.search(cue, _STUNT_NAME.sub("", text))]
    stunts = {basic_named(name) for name in _STUNT_NAME.findall(text)}.union(named)
    approaches = [each for each in map(exactly, re.findall(r"\w+", text)) if type(each) is Approach]
    for effect in every_effect(named):
        its_approaches = [each for each in (effect.approach, effect.in_place_of) if each]
        fits = effect.stunt is None or stunts == {effect.stunt}
        if fits and kinds == [effect.kind] and approaches == its_approaches:
            return effect
    raise Refusal(
        f"{quoted(typed)} is not an effect that can be applied. These are, with any approach"
        " and basic stunt:\n" + "\n".join(map(str, EXAMPLES))
    )


EXAMPLES = (
    Effect(kind=Kind.ADVANTAGE, stunt="Defend", approach=Approach.QUICK),
    Effect(kind=Kind.SWAP, stunt="Attack", approach=Approach.QUICK, in_place_of=Approach.FORCEFUL),
    Effect(kind=Kind.RESCUE, stunt="Focus"),
    Effect(kind=Kind.SCRATCH_BOX),
    Effect(kind=Kind.LESS_PENALTY),
    Effect(kind=Kind.SECOND_ALLY),
)
