"""What a table may rule differently."""

from typing import Literal

from pydantic import Field

from rules.model import Model


class HouseRules(Model):
    heal_at_zero: Literal["off", "on"] = Field(
        default="off", description="Whether blood can rescue a cliché that reaches 0 in a fight"
    )
