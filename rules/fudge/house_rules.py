"""What a table can rule differently in Fudge."""

from typing import Literal

from pydantic import Field

from rules.model import Model

AidRule = Literal["advantage", "numeric"]


class HouseRules(Model):
    aid: AidRule = Field(
        title="Aid and hindrance",
        default="advantage",
        description="Aid and hindrance give Advantage and Disadvantage, or (numeric) +1 and −2",
    )
    starter_stunts: Literal["shown", "hidden"] = Field(
        default="shown",
        description="Each role has six ready stunts, or (hidden) only those that the table writes",
    )
