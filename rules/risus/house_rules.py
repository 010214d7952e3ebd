"""What a table may rule differently."""

from typing import Literal

from pydantic import Field

from rules.model import Model


class HouseRules(Model):
    heal_at_zero: Literal["off", "on"] = Field(
        default="off", description="Whether blood can rescue a cliché that reaches 0 in a fight"
    )
    starting_dice: Literal[6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20] = Field(
        default=10, description="The dice that a new character has to spend"
    )
    most_in_a_cliche: Literal[3, 4, 5, 6] = Field(
        default=4,
        title="Most in one cliché",
        description="The most dice that a new character may put in one cliché",
    )


USUAL_RULES = HouseRules()
