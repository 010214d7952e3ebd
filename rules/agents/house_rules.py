"""The rulings that a table may change."""

from typing import Literal

from pydantic import Field

from rules.model import Model


class HouseRules(Model):
    specialty_increase: Literal[1, 2] = Field(
        title="Size of a Specialty Increase",
        default=1,
        description="What a Specialty Increase adds to the bonus",
    )
    check: Literal["save", "roll_under"] = Field(
        title="How checks are rolled",
        default="save",
        description="A check reaches the saving throw, or rolls no higher than the score",
    )
    creation: Literal["free", "rolled"] = Field(
        title="Making an agent",
        default="free",
        description="Whether origin and attributes may be chosen, or are rolled",
    )
    double_dip: Literal["on", "off"] = Field(
        title="Counting an attribute twice",
        default="on",
        description="Whether Strength or Smarts can count twice on one roll",
    )
    hp_method: Literal["reroll", "add"] = Field(
        title="Hit points at a new level",
        default="reroll",
        description="A new level rerolls all hit dice, or adds only the new one",
    )
    death: Literal["minus_level", "zero"] = Field(
        title="When an agent dies",
        default="minus_level",
        description="An agent dies at minus their level in HP, or at zero",
    )
