"""The rulings that a table may change."""

from typing import Literal

from pydantic import Field

from rules.model import Model


class HouseRules(Model):
    spark_cost: Literal[5, 3] = Field(
        title="Cost of a level of Spark", default=5, description="Spark Points for a level of Spark"
    )
    daring_cost: Literal["sum", "count"] = Field(
        title="Cost of a Daring-Do effect",
        default="sum",
        description="A Daring-Do effect costs the sum of its ranks, or 1 a Sphere",
    )
    machine_pool: Literal["spent", "invested"] = Field(
        title="Machine Points",
        default="spent",
        description="Machine Points are spent until a refresh, or invested until you scrap",
    )
    duplicate_rounding: Literal["up", "down"] = Field(
        title="Rounding a duplicate's price",
        default="up",
        description="How a duplicate's quarter price is rounded; it is at least 1",
    )
    damage: Literal["two_per_success", "chart"] = Field(
        title="Damage from successes",
        default="two_per_success",
        description="Two levels a success, or the chart: 0 for one success, 2 for two, then double",
    )
