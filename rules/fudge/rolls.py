"""Rolling an approach: up and down the ladder, to a full success, a partial one or a failure."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.dice import fudge
from rules.dice.fudge import BLANK, MINUS, PLUS, Edge, FudgeRoll
from rules.dice.source import Dice
from rules.fudge import harm
from rules.fudge.effects import Kind
from rules.fudge.outcomes import OUTCOMES, Outcome
from rules.fudge.sheet import LastScale, LastStunt, Learned, Sheet
from rules.fudge.traits import Rolled
from rules.ladder import Level, clamp
from rules.modifiers import Modifier, Modifiers
from rules.refusal import Refusal
from rules.spans import HOUR

D6_FACES = {1: MINUS, 2: MINUS, 3: BLANK, 4: BLANK, 5: PLUS, 6: PLUS}
EDGES = {1: Edge.ADVANTAGE, 0: None, -1: Edge.DISADVANTAGE}
RESCUED_TO = Level.FAIR  # the least result that is a partial success


class Attempt(NamedTuple):
    """A roll that is about to be made."""

    rolled: Rolled
    stunt: str | None
    level: Level
    modifiers: Modifiers
    swap: Learned | None = None  # the stunt by which a better approach gives the level
    rescue: Learned | None = None  # the stunt that would make a failure a partial success


class Throw(NamedTuple):
    """Four rolled dice, and the modifiers that apply to them."""

    dice: FudgeRoll
    modifiers: Modifiers
    pips: tuple[int, ...] = ()  # what ordinary d6s showed, if those were used

    @property
    def steps(self) -> int:
        return self.dice.total + self.modifiers.total


class Roll(NamedTuple):
    attempt: Attempt
    throw: Throw
    reached: Level  # by the dice and modifiers
    rescued_by: Learned | None

    @property
    def result(self) -> Level:
        return RESCUED_TO if self.rescued_by else self.reached

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[self.result]


def basic_stunt(sheet: Sheet, stunt: str) -> str:
    """Return the basic stunt that a role stunt's effect names, or else `stunt` itself."""
    learned = sheet.effect_of(stunt)
    return (learned and learned.effect.stunt) or stunt


def attempt(
    sheet: Sheet | None, rolled: Rolled, stunt: str | None, given: Iterable[Modifier] = ()
) -> Attempt:
    """A roll with the modifiers that were given, and those of the sheet's wounds and stunts."""
    modifiers = list(given)
    if sheet is None:
        if not isinstance(rolled, Level):
            raise Refusal(f"Say whose {rolled} is meant, or give a ladder word such as Fair.")
        return Attempt(rolled, stunt, rolled, Modifiers(tuple(modifiers)))
    if penalty := harm.penalty(sheet):
        modifiers.append(Modifier(f"being {harm.worst(sheet)}", penalty))
    level, swap, rescue = sheet.rating(rolled), None, None
    for learned in sheet.stunt_effects:
        effect = learned.effect
        if stunt is None or effect.stunt != stunt:
            continue
        if effect.kind is Kind.ADVANTAGE and effect.approach is rolled:
            modifiers.append(Modifier(learned.name, "advantage"))
        elif effect.kind is Kind.RESCUE and not learned.used:
            rescue = rescue or learned
        elif effect.in_place_of is rolled and sheet.rating(effect.approach or rolled) > level:
            level, swap = sheet.rating(effect.approach or rolled), learned
    return Attempt(rolled, stunt, level, Modifiers(tuple(modifiers)), swap=swap, rescue=rescue)


def edge_of(modifiers: Modifiers) -> Edge | None:
    return EDGES[modifiers.edge]


def throw(dice: Dice, modifiers: Modifiers, *, d6: bool = False) -> Throw:
    if not d6:
        return Throw(fudge.roll(dice, edge_of(modifiers)), modifiers)
    pips = tuple(dice.roll(4, 6))
    faces = tuple(D6_FACES[pip] for pip in pips)
    return Throw(FudgeRoll(faces, fudge.ignored(faces, edge_of(modifiers))), modifiers, pips)


def roll(dice: Dice, attempted: Attempt, *, d6: bool = False) -> Roll:
    """Make the roll. Dice and modifiers are summed, and then held between Terrible and Superb."""
    thrown = throw(dice, attempted.modifiers, d6=d6)
    reached = clamp(attempted.level + thrown.steps)
    failed = OUTCOMES[reached] is Outcome.FAILURE
    return Roll(attempted, thrown, reached, attempted.rescue if failed else None)


def after(sheet: Sheet, last: LastStunt | LastScale | None, used: Learned | None = None) -> Sheet:
    """Record a roll on the sheet, and use up its aid, hindrance and any once-a-scene stunt."""
    effects = [each.but(used=True) if each == used else each for each in sheet.stunt_effects]
    return sheet.but(
        aided_by=None, hindered_by=None, last_roll=last, in_play=True, stunt_effects=tuple(effects)
    )


def new_scene(sheet: Sheet) -> Sheet:
    return sheet.but(stunt_effects=tuple(each.but(used=False) for each in sheet.stunt_effects))


def after_time(sheet: Sheet, minutes: int, *, overnight: bool) -> Sheet:
    """Return the sheet after story time passes: wounds mend, and an hour begins a new scene."""
    sheet = harm.rest(sheet, minutes, overnight=overnight)
    return new_scene(sheet) if minutes >= HOUR else sheet


def chances(attempted: Attempt) -> dict[Outcome, Fraction]:
    start = attempted.level + attempted.modifiers.total
    return _chances(start, edge_of(attempted.modifiers), rescued=attempted.rescue is not None)


@lru_cache(maxsize=256)
def _chances(start: int, edge: Edge | None, *, rescued: bool) -> dict[Outcome, Fraction]:
    totals, least = fudge.distribution(edge), RESCUED_TO if rescued else Level.TERRIBLE

    def chance(outcome: Outcome) -> Fraction:
        return totals.chance(lambda total: OUTCOMES[max(least, clamp(start + total))] is outcome)

    return {outcome: chance(outcome) for outcome in Outcome}
