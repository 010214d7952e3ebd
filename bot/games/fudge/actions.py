"""What a member can ask for in Fudge and Fudge Scale."""

from bot.engine.core.actions import Acting, Aimed, action
from rules.dice.fudge import Edge
from rules.fudge.traits import Approach
from rules.ladder import Level

NOBODY = ""  # in place of a character: keeps a button's roll sheetless, whoever taps it


@action("scale.contest")
class RollContest:
    character: Acting | None
    level: str
    foe: Aimed  # the other side's level, or a character who stands in for one; it may be empty
    scale: str | None = None
    against_scale: str | None = None
    opponent: Aimed | None = None
    edge: Edge | None = None
    against_edge: Edge | None = None


@action("scale.check")
class RollScaleCheck:
    character: Acting | None
    level: str
    difficulty: str
    scale: str | None = None
    difficulty_scale: str | None = None
    edge: Edge | None = None


@action("scale.ladder")
class ShowLadder:
    character: Acting | None = None
    level: str | None = None
    against_level: str | None = None
    scale: str | None = None
    against_scale: str | None = None
    opponent: Aimed | None = None
    opposed: bool = True


@action("fudge.grant")
class GrantPoints:
    character: Acting | None
    amount: int
    reason: str | None = None


@action("fudge.spend")
class SpendPoint:
    character: Acting | None
    roll: int | None = None  # the interaction that made the roll, which must still be the last
    reason: str | None = None  # what it is spent on, in place of a roll
    anyway: bool = False  # even if the outcome stays the same


@action("fudge.roll")
class RollApproach:
    character: Acting | None
    approach: str
    stunt: str | None = None
    edge: Edge | None = None
    d6: bool = False
    number: int | None = None  # a target from the GM's request, which this game has no use for


@action("fudge.aid")
class Aid:
    character: Acting | None
    target: Aimed
    approach: str
    hinder: bool = False
    edge: Edge | None = None
    d6: bool = False


@action("fudge.choose")
class ChooseRoll:
    character: Acting
    approach: Approach | None = None
    edge: Edge | None = None
    d6: bool = False
    hidden: bool = False
    redraw: bool = False
    more: bool = False  # the switches are shown, in place of the menu of other stunts


@action("fudge.whom")
class ChooseWhomToAid:
    character: Acting
    approach: str
    edge: Edge | None = None
    d6: bool = False
    hinder: bool = False


@action("fudge.create")
class CreateCharacter:
    name: str
    role: str | None = None
    great: str | None = None
    good: str | None = None
    mediocre: str | None = None
    npc: bool = False
    scale: str | None = None
    approaches: str | None = None


@action("fudge.role")
class TakeRole:
    character: Acting
    role: str


@action("fudge.arrangement")
class ShowArrangement:
    character: Acting


@action("fudge.rearrange")
class Rearrange:
    character: Acting
    level: Level
    approach: Approach


@action("fudge.tree")
class ShowTree:
    character: Acting | None
    role: str | None = None
    redraw: bool = False
    page: int = 1
    forgetting: bool = False  # it offers to forget stunts, and not to learn them


@action("fudge.stunt")
class ShowStunt:
    character: Acting | None
    name: str


@action("fudge.form")
class OpenStuntForm:
    role: str
    name: str | None = None


@action("fudge.write")
class WriteStunt:
    """Of a stunt that exists, what is None is kept, and what is empty is cleared."""

    name: str
    role: str | None = None
    requires: str | None = None
    text: str | None = None
    effect: str | None = None


@action("fudge.remove")
class RemoveStunt:
    name: str


@action("fudge.learn")
class LearnStunt:
    character: Acting | None
    name: str


@action("fudge.forget")
class ForgetStunt:
    character: Acting | None
    name: str


@action("fudge.second")
class AidSecondAlly:
    character: Acting
    roll: int
    target: Aimed | None = None


@action("fudge.wounds")
class ChooseHarm:
    character: Acting | None = None
    suggested: int | None = None  # a contest's margin, or a weapon's harm
    redraw: bool = False
    attacker: Aimed | None = None
    roll: int | None = None  # the interaction whose roll deals this harm, which it does only once


@action("fudge.harm")
class DealHarm:
    character: Acting | None
    amount: int
    past_armour: bool = False  # a wound was chosen, so armour takes nothing off
    roll: int | None = None


@action("fudge.heal")
class Heal:
    character: Acting | None


@action("fudge.award")
class GrantAdvances:
    character: Acting | None
    amount: int


@action("fudge.advances")
class ShowAdvances:
    character: Acting | None


@action("fudge.raise")
class RaiseApproach:
    character: Acting
    approach: Approach
