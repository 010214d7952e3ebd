"""Designing and building a machine, and what is done with one that exists."""

from bot.engine.core.actions import Acting, Aimed, RoundToken, action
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
    page: str = ""


@action("machine.dial")
class ChangeDesign:
    character: Acting | None
    code: str
    name: str = ""
    change: str = ""
    page: str = ""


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


@action("machine.improve")
class ImproveMachine:
    character: Acting
    machine: str
    code: str
    quoted: int | None = None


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


@action("machine.use")
class UseMachine:
    character: Acting | None
    machine: str
    daring: int = 0
    target: Aimed | None = None
    effect: str | None = None
    during: RoundToken = ""
    untargeted: bool = False  # its user has said that it is for nobody who has a sheet


@action("machine.show")
class ShowMachine:
    character: Acting | None
    machine: str
    target: Aimed | None = None


@action("machine.list")
class ListMachines:
    character: Acting | None = None
    page: int = 0  # from 1, for a page that takes the place of another


@action("machine.repair")
class RepairMachine:
    character: Acting | None
    machine: str
    target: Aimed | None = None


@action("machine.rebuild")
class RebuildMachine:
    character: Acting | None
    machine: str
    target: Aimed | None = None
    quoted: int | None = None


@action("machine.duplicate")
class DuplicateMachine:
    character: Acting | None
    machine: str
    name: str | None = None
    quoted: int | None = None


@action("machine.copy")
class CopyMachine:
    character: Acting | None
    machine: str
    target: Aimed | None = None
    name: str | None = None
    quoted: int | None = None


@action("machine.damage")
class DamageMachine:
    character: Acting | None
    machine: str
    amount: int


@action("machine.give")
class GiveMachine:
    character: Acting | None
    machine: str
    target: Aimed


@action("machine.scrap")
class ScrapMachine:
    character: Acting | None
    machine: str


@action("machine.purpose")
class SetPurpose:
    character: Acting
    machine: str
    change: str


@action("machine.ask_text")
class OpenDescriptionForm:
    character: Acting
    machine: str


@action("machine.describe")
class DescribeMachine:
    character: Acting
    machine: str
    descriptions: str = ""  # a line for each Effect


@action("machine.deploy")
class DeployMachine:
    character: Acting
    machine: str
    deployed: bool = True


@action("machine.conceal")
class ConcealMachine:
    character: Acting
    machine: str


@action("machine.finish")
class FinishProject:
    character: Acting
    machine: str
