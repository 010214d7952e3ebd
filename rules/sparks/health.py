"""Health levels: wounds of three kinds on one track, and how they heal."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.model import Model
from rules.refusal import Refusal
from rules.spans import DAY, HOUR, WEEK

Wound = Literal["bashing", "lethal", "aggravated"]
WOUNDS: tuple[Wound, ...] = ("bashing", "lethal", "aggravated")  # the lightest first

# By the number of wounds: the level's name, and the dice that it takes from a roll.
LEVELS = (
    ("Unhurt", 0),
    ("Bruised", 0),
    ("Hurt", 1),
    ("Injured", 1),
    ("Wounded", 2),
    ("Mauled", 2),
    ("Crippled", 5),
    ("Incapacitated", 0),  # no roll at all
)
BOXES = len(LEVELS) - 1
MOST_FOE_HEALTH = 50

# The minutes of story time in which one level heals by itself.
REST: dict[Wound, int] = {"bashing": HOUR, "lethal": 2 * DAY, "aggravated": WEEK}


class Wounds(Model):
    bashing: int = Field(default=0, ge=0)
    lethal: int = Field(default=0, ge=0)
    aggravated: int = Field(default=0, ge=0)
    rested: int = Field(default=0, ge=0, le=WEEK)  # minutes towards healing the lightest
    foe_health: int = Field(default=0, ge=0, le=MOST_FOE_HEALTH)  # plain levels, with no penalties

    @model_validator(mode="after")
    def _fit_the_track(self) -> Self:
        if self.total > self.boxes:
            raise ValueError(f"there are only {self.boxes} health levels to lose")
        return self

    @property
    def boxes(self) -> int:
        return self.foe_health or BOXES

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def left(self) -> int:
        return self.boxes - self.total

    @property
    def level(self) -> str:
        if self.foe_health and self.total:
            return "Hurt" if self.left else "Incapacitated"
        return LEVELS[self.total][0]

    @property
    def penalty(self) -> int:
        return 0 if self.foe_health else LEVELS[self.total][1]

    @property
    def incapacitated(self) -> bool:
        return not self.left

    def of(self, kind: Wound) -> int:
        return (self.bashing, self.lethal, self.aggravated)[WOUNDS.index(kind)]


def hurt(wounds: Wounds, amount: int, kind: Wound) -> tuple[Wounds, int]:
    """The wounds after damage, and how many levels of it the track could not hold.

    On a full track a new wound takes the place of a lighter one, and bashing turns bashing lethal.
    """
    if not amount:
        return wounds, 0
    boxes: dict[str, int] = {each: wounds.of(each) for each in WOUNDS}
    fresh = min(amount, wounds.left)
    boxes[kind] += fresh
    amount -= fresh
    worse: Wound = "lethal" if kind == "bashing" else kind
    for lighter in WOUNDS[: WOUNDS.index(worse)]:
        replaced = min(amount, boxes[lighter])
        boxes[lighter] -= replaced
        boxes[worse] += replaced
        amount -= replaced
    return wounds.but(**boxes, rested=0), amount


def heal(wounds: Wounds, amount: int, kind: Wound | None = None) -> Wounds:
    """Heal wounds of one kind, or of any kind, lightest first. Refuse if there are none."""
    if not (wounds.of(kind) if kind else wounds.total):
        raise Refusal(f"There is no {f'{kind} ' if kind else ''}damage to heal.")
    return mended(wounds, amount, [kind] if kind else WOUNDS)


def mended(wounds: Wounds, amount: int, kinds: Sequence[Wound] = WOUNDS) -> Wounds:
    """Return the wounds with up to `amount` levels healed, taking `kinds` in the order given."""
    boxes: dict[str, int] = {}
    for kind in kinds:
        healed = min(amount, wounds.of(kind))
        boxes[kind] = wounds.of(kind) - healed
        amount -= healed
    left = wounds.but(**boxes)
    return left if left.total == wounds.total else left.but(rested=0)


def rest(wounds: Wounds, minutes: int) -> Wounds:
    """The wounds after story time, which heals one level at a time, the lightest first."""
    minutes += wounds.rested
    for kind in WOUNDS:
        healed = min(wounds.of(kind), minutes // REST[kind])
        wounds = mended(wounds, healed, [kind])
        minutes -= healed * REST[kind]
        if wounds.of(kind):
            return wounds.but(rested=minutes)
    return wounds.but(rested=0)


def time_to_rise(wounds: Wounds) -> int:
    """The minutes until an Incapacitated character is on their feet; for anyone else, none."""
    if not wounds.incapacitated:
        return 0
    lightest = next(kind for kind in WOUNDS if wounds.of(kind))
    return max(0, REST[lightest] - wounds.rested)


def appearance(wounds: Wounds) -> str:
    """Return a word or two for someone's health, vague enough to show for a secret NPC."""
    if wounds.incapacitated:
        return "down"
    if not wounds.total:
        return "unhurt"
    return "badly hurt" if wounds.total > wounds.left else "hurt"
