"""Getting a roll ready: its dice, its difficulty, and what is spent on it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from rules.dice.distribution import Distribution
from rules.dice.source import Dice
from rules.modifiers import Modifiers
from rules.refusal import Refusal
from rules.sparks import d10, daring, health
from rules.sparks.d10 import EASIEST, HARDEST, MOST_DICE, USUAL
from rules.sparks.design import Design
from rules.sparks.effects import Effect
from rules.sparks.pools import Part, read_pool
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ABILITY_GROUPS, DARING_DO, SPARK, WILLPOWER
from rules.text import count_dice, listing

SPECIALTY_DOTS = 4
# What a condition can apply to, beside traits.
ATTACK, MACHINE, INITIATIVE = KINDS = ("attack", "machine", "initiative")
HINDERED = "a foe's Daring-Do"


@dataclass(frozen=True)
class Attempt:
    """A roll that is ready to be made."""

    pool: tuple[Part, ...]  # a part with no name is a bare number
    base_difficulty: int = USUAL
    shifts: tuple[Part, ...] = ()
    traits: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()  # of `KINDS`
    specialty: bool = False
    willpower: bool = False
    unschooled: str = ""  # a Knowledge with no dots, which the GM may disallow

    @cached_property
    def dice(self) -> int:
        return sum(dice for _, dice in self.pool)

    @property
    def unclamped(self) -> int:
        return self.base_difficulty + sum(steps for _, steps in self.shifts)

    @cached_property
    def difficulty(self) -> int:
        return max(EASIEST, min(HARDEST, self.unclamped))

    @property
    def odds(self) -> d10.Odds:
        return d10.odds(self.dice, self.difficulty, self.specialty, self.willpower)

    @property
    def successes(self) -> Distribution:
        """The odds of each number of successes. A specialty is not counted."""
        rolled = d10.successes(self.dice, self.difficulty)
        return rolled.map(lambda count: count + 1) if self.willpower else rolled

    def with_dice(self, source: str, dice: int) -> "Attempt":
        return replace(self, pool=(*self.pool, (source, dice))) if dice else self

    def shifted(self, source: str, steps: int) -> "Attempt":
        return replace(self, shifts=(*self.shifts, (source, steps))) if steps else self

    def modified(self, modifiers: Modifiers) -> "Attempt":
        """Apply modifiers: a number adds dice, and (dis)advantage moves the difficulty by 1."""
        attempt = self
        for source, value in modifiers.parts:
            if isinstance(value, int):
                attempt = attempt.with_dice(source, value)
        for edge, steps in (("advantage", -1), ("disadvantage", 1)):
            if sources := [source for source, value in modifiers.parts if value == edge]:
                attempt = attempt.shifted(listing(sources), steps)
        return attempt

    def as_attack(self) -> "Attempt":
        return replace(self, kinds=(*self.kinds, ATTACK))

    def hindered(self, steps: int) -> "Attempt":
        return self.shifted(HINDERED, steps)

    def require_dice(self) -> None:
        if not 1 <= self.dice <= MOST_DICE:
            lost = [f" while {name}" for name, _ in self.pool if name in dict(health.LEVELS)]
            raise Refusal(
                f"That comes to {count_dice(max(0, self.dice))}{''.join(lost)}."
                f" A roll takes from 1 to {MOST_DICE}."
            )

    def roll(self, dice: Dice) -> d10.Roll:
        return d10.roll(
            dice, self.dice, self.difficulty, specialty=self.specialty, willpower=self.willpower
        )


def attempt(sheet: Sheet | None, pool: str, difficulty: int, *, specialty: bool = False) -> Attempt:
    """A roll of a typed pool: traits, or a number of dice."""
    if not EASIEST <= difficulty <= HARDEST:
        raise Refusal(f"A difficulty is from {EASIEST} to {HARDEST}, so not {difficulty}.")
    parts = read_pool(sheet, pool)
    ready = _of_parts(sheet, parts, difficulty)
    if specialty:
        best = max((dots for name, dots in parts if name), default=SPECIALTY_DOTS)
        if best < SPECIALTY_DOTS or _is_innate(ready.traits):
            raise Refusal(f"A specialty needs {SPECIALTY_DOTS} dots in an Attribute or an Ability.")
    return replace(ready, specialty=True) if specialty else ready


def contest_odds(ours: Attempt, theirs: Attempt) -> tuple[Fraction, Fraction]:
    """Return the chances that `ours` wins, and that it ties. `theirs` has no specialty."""
    against = theirs.successes

    def ahead_by(lead: int) -> Fraction:
        needed = lead - ours.willpower
        ways = sum(
            times * d10.at_least(count + needed, ours.dice, ours.difficulty, ours.specialty)
            for count, times in against.ways.items()
        )
        return Fraction(ways) / against.all_ways

    return ahead_by(1), ahead_by(0) - ahead_by(1)


def of_traits(sheet: Sheet, *traits: str, difficulty: int = USUAL) -> Attempt:
    return _of_parts(sheet, [(trait, sheet.rating(trait)) for trait in traits], difficulty)


def activation(design: Design) -> Attempt:
    return Attempt((("", design.activation),), design.difficulty, kinds=(MACHINE,))


def daring_effect(sheet: Sheet, effect: Effect) -> Attempt:
    return of_traits(sheet, SPARK, difficulty=effect.highest + daring.COINCIDENCE)


def concealment(sheet: Sheet, design: Design) -> Attempt:
    if design.to_conceal is None:
        raise Refusal(f"A machine of size {design.size} is too big to conceal.")
    return of_traits(sheet, "Dexterity", "Stealth", difficulty=design.to_conceal)


def commit(
    sheet: Sheet, ready: Attempt, *, steps: int = 0, willpower: bool = False, public: bool = True
) -> tuple[Sheet, Attempt]:
    """Return the sheet and the roll once Daring-Do (`steps`) and Willpower are spent on it.

    Steps bought earlier are used up too, except that a foe's are kept for a `public` roll.
    """
    raised = sheet.raised if public else 0
    if steps:
        sheet = daring.lower(sheet, steps)
    ready = ready.hindered(raised).shifted(DARING_DO, -sheet.lowered)
    if steps and ready.unclamped < EASIEST:
        useful = max(0, steps - (EASIEST - ready.unclamped))
        raise Refusal(f"No difficulty goes under {EASIEST}, so {useful} Daring-Do is all it takes.")
    if willpower:
        if not sheet.willpower:
            raise Refusal("There is no Willpower left. The GM can refresh it.")
        sheet, ready = sheet.but(willpower=sheet.willpower - 1), replace(ready, willpower=True)
    if sheet.lowered or raised:
        sheet = sheet.but(lowered=0, raised=sheet.raised - raised)
    return sheet, ready


def _of_parts(sheet: Sheet | None, parts: list[Part], difficulty: int) -> Attempt:
    """Build a roll from these dice, with the penalties for wounds and for an untrained Skill."""
    traits = tuple(name for name, _ in parts if name)
    untrained = [] if sheet and sheet.is_foe else [name for name, dots in parts if not dots]
    groups = sheet.ability_groups if sheet else ABILITY_GROUPS
    unschooled = next((name for name in untrained if name in groups["Knowledges"]), "")
    ready = Attempt(tuple(parts), difficulty, traits=traits, unschooled=unschooled)
    if sheet and not _is_innate(traits):
        ready = ready.with_dice(sheet.wounds.level, -sheet.wounds.penalty)
    return ready.shifted("untrained", 1) if groups["Skills"].keys() & untrained else ready


def _is_innate(traits: tuple[str, ...]) -> bool:
    return bool(traits) and set(traits) <= {SPARK, WILLPOWER}
