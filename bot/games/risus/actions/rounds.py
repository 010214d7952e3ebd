"""A round of a fight: the attack, its answer, and who takes the hit."""

from collections.abc import Sequence

from bot.engine.core.actions import Acting, Aimed, RoundToken, action
from bot.games.risus.actions.rolls import Extra


@action("fight.plan")
class PlanMove:
    character: Acting | None
    target: Aimed | None = None
    cliche: str | None = None
    extras: Sequence[Extra] = ()
    pump: int = 0
    stamp: RoundToken | None = None
    challenge: str = ""
    fight_stamp: RoundToken | None = None


@action("fight.prompt")
class PromptAnswer:
    fight_stamp: RoundToken | None = None
    character: str | None = None  # a ref, if it is for one fighter or their team


@action("fight.attack")
class Attack:
    character: Acting | None
    target: Aimed
    cliche: str | None = None
    extras: Sequence[Extra] = ()
    pump: int = 0
    bonus: int = 0
    stamp: RoundToken | None = None


@action("fight.defend")
class Defend:
    character: Acting | None
    cliche: str | None = None
    extras: Sequence[Extra] = ()
    pump: int = 0
    bonus: int = 0
    stamp: RoundToken | None = None


@action("fight.off")
class CallOff:
    character: Acting
    stamp: RoundToken


@action("fight.skip")
class Skip:
    character: Acting | None = None


@action("fight.volunteer")
class Volunteer:
    character: Acting | None
    stamp: RoundToken


@action("fight.assign")
class AssignHit:
    target: Aimed
    stamp: RoundToken
