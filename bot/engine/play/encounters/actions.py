"""What a member can ask of an encounter. Games put these on cards, and one feature handles them."""

from bot.engine.core.actions import Acting, RoundToken, action
from rules.turn_order import Side


@action("encounter.start")
class StartEncounter:
    agents: str | None = None
    foes: str | None = None
    picked: list[str] | None = None  # the foes, by ref
    game: str | None = None


@action("encounter.add")
class AddToEncounter:
    character: Acting | None
    picked: list[str] | None = None
    serial: RoundToken | None = None
    side: Side | None = None


@action("encounter.remove")
class RemoveFromEncounter:
    character: Acting | None
    picked: list[str] | None = None
    serial: RoundToken | None = None


@action("encounter.next")
class EndTurn:
    during: RoundToken = ""
    up: str | None = None
    skip_foes: bool = False


@action("encounter.show")
class ShowEncounter:
    pass


@action("encounter.turn")
class ShowTurn:
    character: Acting
    during: RoundToken


@action("encounter.end")
class EndEncounter:
    serial: RoundToken | None = None
