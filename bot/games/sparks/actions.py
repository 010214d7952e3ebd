"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.actions import Acting, Aimed, RoundToken, action
from rules.sparks import d10
from rules.sparks.creation import FOE_HEALTH
from rules.sparks.design import Uses
from rules.sparks.health import Wound

NO_ABILITY = "-"


@action("spark.create")
class CreateSpark:
    name: str
    npc: bool = False
    dots: str | None = None
    quick: bool = False


@action("spark.quick")
class QuickStart:
    """Only buttons that version 0.1.0 posted ask for it."""


@action("spark.grant")
class GrantPoints:
    character: Acting | None
    amount: int = 0
    rare: bool | None = None


@action("daring.lower")
class LowerDifficulty:
    character: Acting | None
    amount: int


@action("daring.raise")
class RaiseDifficulty:
    character: Acting | None
    amount: int
    target: Aimed | None = None


@action("daring.effect")
class WorkEffect:
    character: Acting | None
    spheres: str
    what: str | None = None
    steps: int = 0
    willpower: bool = False
    target: Aimed | None = None
    during: RoundToken = ""


@action("daring.edit")
class EditStory:
    character: Acting | None
    cost: int
    what: str
    offer: str = ""  # a price typed in a form, which takes the place of `cost`


@action("daring.show")
class ShowDaring:
    character: Acting | None = None


@action("daring.ask_effect")
class OpenEffectForm:
    character: Acting


@action("daring.ask_edit")
class OpenEditForm:
    character: Acting
    cost: int


@action("spark.dots")
class ShowPointBuy:
    character: Acting | None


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


@action("spark.ask_dots")
class OpenDotsForm:
    character: Acting


@action("spark.finish")
class FinishSpark:
    character: Acting
    quick: bool = False
    archetype: str = ""


@action("spark.damage")
class Damage:
    character: Acting | None
    amount: int
    kind: Wound = "lethal"


@action("spark.soak")
class Soak:
    character: Acting
    amount: int
    bashing: int
    lethal: int
    aggravated: int
    kind: Wound = "bashing"


@action("spark.heal")
class Heal:
    character: Acting | None
    amount: int
    kind: Wound | None = None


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


@action("spark.roll")
class RollPool:
    character: Acting | None
    pool: str
    difficulty: int = d10.USUAL
    daring: int = 0
    willpower: bool = False
    specialty: bool = False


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


@action("machine.design")
class DesignMachine:
    character: Acting | None
    effect: str
    name: str | None = None
    activation: int = 1
    difficulty: int = 8
    uses: Uses = 5
    size: int = 5
    haste: int = 0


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


@action("spark.sheet")
class ShowSpark:
    character: Acting


@action("spark.fill")
class PlaceFreeDots:
    character: Acting


@action("spark.foe")
class CreateFoes:
    name: str
    dice: int
    health: int = FOE_HEALTH
    count: int = 1


@action("spark.arm")
class ArmFoes:
    foes: list[str]
    item: str


@action("spark.aim")
class Aim:
    """Choose whom to use something on. `using` is a kind and what it names, as in `codes`."""

    character: Acting
    using: str
    during: RoundToken = ""
    daring: int = 0
    replace: bool = False


@action("spark.attack")
class MakeAttack:
    character: Acting | None
    target: Aimed
    using: str | None = None
    daring: int = 0
    during: RoundToken = ""


@action("spark.defend")
class Defend:
    character: Acting
    attack: str
    dodge: bool = True
    steps: int = 0  # by which Daring-Do raises the attack's difficulty
    skipped: bool = False  # the GM goes on without the player


@action("spark.defence")
class ShowDefence:
    character: Acting
    attack: str


@action("spark.withdraw")
class WithdrawAttack:
    character: Acting
    attack: str
