"""Designing a machine, and building it."""

from bot.engine.core.actions import Acting, action
from rules.sparks.design import Uses


@action("machine.suggest")
class SuggestDesigns:
    character: Acting | None
    effect: str
    budget: int
    name: str | None = None
    size: int | None = None
    haste: int = 0


@action("machine.best")
class ImproveDesign:
    character: Acting | None
    code: str
    name: str = ""


@action("machine.design")
class DesignMachine:
    """An option that is `None` stays as the sample or the saved design has it."""

    character: Acting | None
    effect: str
    name: str | None = None
    activation: int | None = 1
    difficulty: int | None = 8
    uses: Uses | None = 5
    size: int | None = 5
    haste: int | None = 0


@action("machine.open")
class OpenDesign:
    character: Acting | None
    code: str
    name: str = ""


@action("machine.dial")
class ChangeDesign:
    character: Acting | None
    code: str
    name: str = ""
    change: str = ""


@action("machine.text")
class OpenDesignForm:
    character: Acting | None
    code: str
    name: str = ""


@action("machine.retype")
class RetypeDesign:
    character: Acting | None
    code: str
    name: str = ""
    effect: str = ""
    descriptions: str = ""  # a line for each Effect


@action("machine.share")
class ShareDesign:
    character: Acting | None
    code: str
    name: str = ""


@action("machine.build")
class BuildMachine:
    character: Acting | None
    code: str
    name: str = ""
    quoted: int | None = None  # the price on the button


@action("machine.save")
class SaveDesign:
    character: Acting | None
    code: str
    name: str = ""


@action("machine.saved")
class OpenSavedDesign:
    character: Acting
    design: str


@action("machine.discard")
class DiscardDesign:
    character: Acting
    design: str
