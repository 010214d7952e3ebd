"""One machine's life: its uses, failures and Stability, and the odds of how it ends."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, Literal

from pydantic import Field

from rules.model import Model, Name
from rules.refusal import Refusal
from rules.spans import WEEK
from rules.sparks import d10
from rules.sparks.design import Design, Uses

BOTCH_USES, BOTCH_FAILURES = 5, 3

State = Literal["working", "needs repair", "broken", "being built"]


class Blueprint(Model):
    name: Name
    design: Design
    tried: bool = False  # a machine of this design has been used; no repair clears it


class Project(Model):
    """An unfinished build: the story time that it takes in all, and how much is done."""

    minutes: int = Field(ge=1, le=2 * WEEK)
    done: int = Field(default=0, ge=0)
    place: int = Field(default=1, ge=1, le=10**9)  # in the queue: the lowest is worked on first

    def model_post_init(self, _context: Any, /) -> None:
        if self.done >= self.minutes:
            raise ValueError("a project cannot have more time done than it takes")


class Machine(Blueprint):
    own_design: bool = True  # its holder may duplicate it
    paid: int = Field(default=0, ge=0, le=10_000)
    paid_by: str = Field(default="", max_length=20)  # who built it, if not its holder
    used: int = Field(default=0, ge=0)
    failures: int = Field(default=0, ge=0)
    damage: int = Field(default=0, ge=0)
    deployed: bool = False  # it acts by itself, as a Clank
    concealed: bool = False  # it cannot be aimed at
    project: Project | None = None

    def model_post_init(self, _context: Any, /) -> None:
        # Not a model validator, which would run again for every machine whenever a sheet changes.
        uses = self.design.uses
        if self.used > (0 if uses == "unlimited" else uses):
            raise ValueError(f"{self.name} has {uses} uses, so cannot count {self.used} as used")
        if self.failures > self.used + BOTCH_FAILURES - 1 or (self.failures and not self.used):
            raise ValueError(f"{self.name} has more failures than its uses allow")
        if self.damage and self.damage > self.design.stability:
            raise ValueError(f"{self.name} has more damage than Stability")

    @property
    def uses_left(self) -> int | None:
        uses = self.design.uses
        return None if uses == "unlimited" else uses - self.used

    @property
    def stability(self) -> int:
        return self.design.stability - self.damage

    @property
    def doomed(self) -> bool:
        """Whether over half of all its uses have failed, so that it breaks when they run out."""
        return self.failures * 2 > self.used + (self.uses_left or 0)

    @property
    def can_act(self) -> bool:
        """Whether it could be a Clank: it works, and is a weapon, a healer or a shield."""
        return self.state == "working" and any(e.purpose != "tool" for e in self.design.effects)

    @property
    def state(self) -> State:
        if self.project:
            return "being built"
        if self.stability and self.uses_left != 0:
            return "working"
        return "broken" if self.doomed or not self.stability else "needs repair"

    def require_built(self) -> None:
        if self.project:
            raise Refusal(f"{self.name} is still being built. The GM can finish it early.")

    def require_working(self) -> None:
        self.require_built()
        if self.state == "broken":
            raise Refusal(f"{self.name} is broken, and has to be rebuilt.")
        if self.state == "needs repair":
            raise Refusal(f"{self.name} has run dry, and needs repair.")


def worn(machine: Machine, roll: d10.Roll) -> Machine:
    """The machine after one activation, which also gives away a concealed one."""
    if (left := machine.uses_left) is None:
        return machine.but(concealed=False)
    uses, failures = (BOTCH_USES, BOTCH_FAILURES) if roll.botched else (1, int(not roll.successes))
    used, failed = machine.used + min(uses, left), machine.failures + failures
    return recalled_if_idle(machine.but(used=used, failures=failed, concealed=False))


def damaged(machine: Machine, amount: int) -> Machine:
    machine.require_built()
    if not machine.stability:
        raise Refusal(f"{machine.name} has no Stability left to lose.")
    return recalled_if_idle(machine.but(damage=machine.damage + min(amount, machine.stability)))


def recalled_if_idle(machine: Machine) -> Machine:
    """Return the machine, no longer deployed if it cannot act."""
    return machine.but(deployed=False) if machine.deployed and not machine.can_act else machine


def as_new(machine: Machine) -> Machine:
    return machine.but(used=0, failures=0, damage=0)


@lru_cache(maxsize=1024)
def chance_of_breaking(dice: int, difficulty: int, uses: Uses) -> Fraction:
    """The chance that a new machine, used until it runs dry, is broken by then."""
    if uses == "unlimited":
        return Fraction(0)
    odds, rolls = d10.odds(dice, difficulty), d10.SIDES**dice
    success, failure, botch = (int(p * rolls) for p in (odds.success, odds.failure, odds.botch))

    @cache
    def ways(left: int, to_break: int) -> int:
        """Count the ways, out of `rolls ** left`, to get `to_break` failures in `left` uses."""
        if to_break <= 0:
            return int(rolls**left)
        if not left:
            return 0
        lost = min(left, BOTCH_USES)
        return (
            success * ways(left - 1, to_break)
            + failure * ways(left - 1, to_break - 1)
            + botch * ways(left - lost, to_break - BOTCH_FAILURES) * int(rolls ** (lost - 1))
        )

    return Fraction(ways(uses, uses // 2 + 1), rolls**uses)


@lru_cache(maxsize=8192)
def expected_successes(dice: int, difficulty: int, uses: Uses | int, calls: int) -> Fraction:
    """Return a machine's mean total of successes in `calls` tries, though it may run dry first."""
    each = d10.mean_successes(dice, difficulty)
    if uses == "unlimited":
        return each * calls
    if uses <= 0 or not calls:
        return Fraction(0)
    botch = d10.odds(dice, difficulty).botch
    return (
        each
        + (1 - botch) * expected_successes(dice, difficulty, uses - 1, calls - 1)
        + botch * expected_successes(dice, difficulty, max(0, uses - BOTCH_USES), calls - 1)
    )
