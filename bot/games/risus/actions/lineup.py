"""Starting and ending a fight, and who is in it."""

from bot.engine.core.actions import Acting, Aimed, RoundToken, action


@action("fight.start")
class StartFight:
    character: Acting | None
    foe: Aimed | None
    free_dice: bool = False


@action("fight.show")
class ShowFight:
    pass


@action("fight.join")
class JoinFight:
    character: Acting | None
    side: str | None = None
    fight_stamp: RoundToken | None = None


@action("fight.leave")
class LeaveFight:
    character: Acting | None
    stamp: RoundToken | None = None


@action("fight.remove")
class RemoveFromFight:
    target: Aimed


@action("fight.end")
class EndFight:
    pass


@action("fight.restore")
class RestoreDice:
    stamp: RoundToken


@action("fight.free")
class GiveFreeDice:
    pass


@action("fight.steer")
class Steer:
    target: Aimed | None = None
    on: bool | None = None


@action("fight.team")
class TeamUp:
    character: Acting | None
    target: Aimed | None = None
    cliche: str | None = None
    inappropriate: bool = False
    lead: bool = False
    fight_stamp: RoundToken | None = None


@action("fight.disband")
class Disband:
    character: Acting | None
