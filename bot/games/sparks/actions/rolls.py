"""Rolling a pool, and spending Daring-Do."""

from bot.engine.core.actions import Acting, Aimed, RoundToken, action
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
    against: Aimed | None = None
    against_pool: str | None = None
    label: str = ""
    stated: bool = False  # the difficulty was asked for, though it may be the usual one

    @property
    def stated_difficulty(self) -> int | None:
        return self.difficulty if self.stated or self.difficulty != d10.USUAL else None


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
    on_difficulty: bool = False  # its menus are for the difficulty, and not the traits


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
    untargeted: bool = False  # its user has said that it is for nobody who has a sheet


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
