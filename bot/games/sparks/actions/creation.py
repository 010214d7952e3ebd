"""Making a Spark, and buying its dots."""

from bot.engine.core.actions import Acting, action


@action("spark.create")
class CreateSpark:
    name: str
    npc: bool = False
    dots: str | None = None
    quick: bool = False


@action("spark.grant")
class GrantPoints:
    character: Acting | None
    amount: int = 0
    rare: bool | None = None


@action("spark.dots")
class ShowPointBuy:
    character: Acting | None
    page: str = ""
    replace: bool = False


@action("spark.buy")
class BuyDots:
    character: Acting | None
    dots: str
    replace: bool = False


@action("spark.nudge")
class NudgeDots:
    character: Acting
    direction: int
    traits: list[str]
    page: str = ""


@action("spark.ask_dots")
class OpenDotsForm:
    character: Acting


@action("spark.finish")
class FinishSpark:
    character: Acting
    quick: bool = False
    archetype: str = ""


@action("spark.sheet")
class ShowSpark:
    character: Acting


@action("spark.fill")
class PlaceFreeDots:
    character: Acting
