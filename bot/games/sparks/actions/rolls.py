"""Rolling a pool."""

from bot.engine.core.actions import Acting, action
from rules.sparks import d10

NO_ABILITY = "-"


@action("spark.roll")
class RollPool:
    character: Acting | None
    pool: str
    difficulty: int = d10.USUAL
    daring: int = 0
    willpower: bool = False
    specialty: bool = False


@action("spark.tray")
class BuildRoll:
    character: Acting
    replace: bool = False
    first: str = "Wits"
    second: str = NO_ABILITY
    difficulty: int = d10.USUAL
    daring: int = 0
    willpower: bool = False
    specialty: bool = False
