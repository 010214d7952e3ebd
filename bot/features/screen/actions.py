"""What the screen's controls ask for. A form's arguments are text, as it was typed."""

from typing import Literal

from bot.engine.core.actions import Acting, Aimed, action

Deed = Literal["harm", "heal"]
TableForm = Literal["ask", "loot", "time", "clock", "secret clock"]
SheetForm = Literal["item", "condition", "counter"]


@action("screen.character")
class ShowCharacter:
    target: Aimed = ""


@action("screen.npcs.form")
class OpenNpcForm:
    game: str


@action("screen.npcs")
class MakeNpcs:
    game: str
    name: str = ""
    how_many: str = ""
    strength: str = ""
    defence: str = ""
    special: str = ""


@action("screen.tend.form")
class OpenTendForm:
    character: Acting
    deed: Deed


@action("screen.tend")
class Tend:
    character: Acting
    deed: Deed
    amount: str = ""
    detail: str = ""


@action("screen.award.form")
class OpenAwardForm:
    game: str
    character: Acting | None = None


@action("screen.award")
class Award:
    game: str
    character: Acting | None = None  # by default, the game's party
    amount: str = ""
    detail: str = ""


@action("screen.fight")
class Fight:
    """Start a fight with these foes, or bring them into the one that is on."""

    picked: list[str] | None = None


@action("screen.ask")
class Ask:
    target: Aimed | None = None
    roll: str = ""
    number: str = ""
    reason: str = ""
    damage: str = ""
    clock: str = ""


@action("screen.clock")
class MakeClock:
    name: str = ""
    segments: str = ""
    secret: bool = False


@action("screen.loot")
class ShowLoot:
    pass


@action("screen.form")
class OpenTableForm:
    form: TableForm
    target: Aimed | None = None  # who alone is asked


@action("sheet.form")
class OpenSheetForm:
    character: Acting
    form: SheetForm
