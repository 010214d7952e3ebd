"""Foes, attacks, defences and wounds."""

from bot.engine.core.actions import Acting, Aimed, RoundToken, action
from rules.sparks.creation import FOE_HEALTH
from rules.sparks.health import Wound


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


@action("spark.more")
class ShowMoreMoves:
    character: Acting
    during: RoundToken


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


@action("spark.all_attack")
class AttackTogether:
    character: Acting
    during: RoundToken
    picked: list[str] | None = None


@action("spark.foes")
class ShowFoes:
    serial: RoundToken


@action("spark.clear")
class ClearBeatenFoes:
    foes: list[str]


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
