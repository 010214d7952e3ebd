"""What is done with a machine that exists."""

from bot.engine.core.actions import Acting, Aimed, RoundToken, action


@action("machine.use")
class UseMachine:
    character: Acting | None
    machine: str
    daring: int = 0
    target: Aimed | None = None
    effect: str | None = None
    during: RoundToken = ""


@action("machine.show")
class ShowMachine:
    character: Acting | None
    machine: str
    target: Aimed | None = None


@action("machine.list")
class ListMachines:
    character: Acting | None = None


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
