"""What a member can ask for. See `ActionType` for what must never change."""

from typing import Literal

from bot.engine.core.actions import Acting, Aimed, RoundToken, action
from rules.agents.origins import Origin
from rules.agents.sheet import UNARMORED, Stance, Weapon

Use = Literal[
    "AC", "movement", "initiative", "next roll", "half heal", "full heal", "something else"
]


@action("agent.xp")
class AwardXp:
    amount: int
    character: Acting | None = None
    picked: list[str] | None = None  # those who earned it, by ref


@action("agent.levelup")
class LevelUp:
    character: Acting | None
    level: int | None = None


@action("agent.attack")
class Attack:
    character: Acting | None
    during: RoundToken = ""
    ability: str | None = None
    effort: bool = False
    missile: bool = False
    target: Aimed | None = None
    picked: list[str] | None = None
    others: str | None = None
    modifier: int = 0
    weapon: Weapon | None = None
    kind: str | None = None
    untargeted: bool = False  # it is meant to have no target, so none is asked for


@action("agent.together")
class AttackTogether:
    character: Acting
    during: RoundToken
    picked: list[str] | None = None


@action("agent.create")
class CreateAgent:
    name: str
    origin: Origin | None = None
    ability: str | None = None
    detail: str | None = None
    weakness: str | None = None
    attributes: str | None = None
    npc: bool = False


@action("agent.flaw")
class NameWeakness:
    character: Acting
    weakness: str = ""
    typing: bool = False


@action("encounter.boost")
class OfferInitiativeBoost:
    character: Acting | None
    during: RoundToken


@action("agent.foe")
class CreateFoes:
    name: str
    hd: int
    count: int = 1
    ac: int = UNARMORED
    plus: int = 0
    weapon: Weapon = "normal"
    ability: str | None = None
    attacks: int = 1


@action("encounter.foes")
class ShowFoes:
    serial: RoundToken | None = None


@action("agent.clear")
class ClearBeatenFoes:
    pass


@action("agent.damage")
class TakeDamage:
    character: Acting | None
    amount: int
    kind: str | None = None


@action("agent.heal")
class Heal:
    character: Acting | None
    amount: int
    revive: bool = False


@action("agent.rest")
class Rest:
    character: Acting | None
    days: int
    party: bool = False


@action("agent.aim")
class ChooseTarget:
    character: Acting | None
    during: RoundToken = ""
    ability: str | None = None
    effort: bool = False
    missile: bool = False


@action("agent.ability")
class ChooseUse:
    character: Acting | None
    during: RoundToken = ""
    ability: str = ""
    effort: bool = False


@action("agent.pick")
class MakePick:
    character: Acting
    made: int
    pick: str = ""
    detail: str = ""
    typing: bool = False


@action("agent.check")
class RollCheck:
    character: Acting | None
    during: RoundToken = ""
    ability: str | None = None
    effort: bool = False
    attribute: str = ""
    target: int | None = None
    modifier: int = 0


@action("agent.save")
class RollSave:
    character: Acting | None
    during: RoundToken = ""
    ability: str | None = None
    effort: bool = False
    target: int | None = None
    modifier: int = 0


@action("agent.sheet")
class ShowAgent:
    character: Acting
    private: bool = True


@action("agent.more")
class ShowMore:
    character: Acting
    during: RoundToken = ""


@action("agent.use")
class UseAbility:
    character: Acting | None
    during: RoundToken = ""
    ability: str = ""
    effort: bool = False
    on: Use | None = None
    target: Aimed | None = None
    picked: list[str] | None = None
    others: str | None = None


@action("agent.stance")
class SetStance:
    character: Acting | None
    stance: Stance
    during: RoundToken = ""


@action("agent.weakness")
class SetExposure:
    character: Acting | None
    exposed: bool | None = None


@action("agent.gear")
class SetGear:
    character: Acting | None
    armor: int | None
    weapon: Weapon | None
