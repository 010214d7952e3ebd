"""The format of a pack: what its file may hold."""

from typing import Annotated, Any, ClassVar, Final, Literal, Self

from pydantic import Discriminator, Field, Tag, field_validator, model_validator

from bot.engine.play.scenes import MOST_MEMBERS
from bot.features.characters.character_file import Extras
from bot.features.clocks.state import FEWEST_SEGMENTS, MOST_SEGMENTS, USUAL_SEGMENTS
from bot.features.homebrew.state import kinds, read_kind
from bot.features.journal.state import LONGEST_TEXT
from bot.features.speech import brackets
from rules.belongings import MOST_ITEMS, Item
from rules.model import Model, Name, Note, Phrase
from rules.refusal import Refusal

FORMAT: Final = "derring-pack"
VERSION: Final = 1
MOST_KILOBYTES, MOST_ENTRIES, MOST_NPCS, MOST_BUTTONS = 256, 200, 60, 10
# The format's own bounds for NPCs and stunts. A test holds that the games accept as much.
MOST_HIT_DICE, MOST_AC, MOST_ATTACKS = 20, 30, 6
MOST_FOE_DICE, MOST_FOE_HEALTH, MOST_PREREQUISITES = 20, 50, 3

Weapon = Literal["light", "normal", "heavy"]
Deed = Literal["narrate", "bring on", "fight", "ask", "reveal", "open", "roll", "tick"]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
HowMany = Annotated[int, Field(ge=1, le=MOST_MEMBERS)]

# A name, or something longer. With these tags, only the faults of the one that was meant are told.
_NAME_OR_MORE = Discriminator(lambda given: "<name>" if isinstance(given, str) else "<more>")
_JustName = Annotated[Name, Tag("<name>")]
_Names = Annotated[tuple[Name, ...], Field(max_length=MOST_MEMBERS), Tag("<more>")]
_Belonging = Annotated[_JustName | Annotated[Item, Tag("<more>")], _NAME_OR_MORE]


class Entry(Model):
    """One thing that a pack adds."""

    name: Name

    @property
    def names(self) -> list[str]:
        """The names of all that it makes."""
        return [self.name]


class Homebrew(Entry):
    """As it is typed in `/gm homebrew`."""

    kind: Name
    details: Note = ""

    @property
    def names(self) -> list[str]:
        """Its name with its game's, since two games can each have homebrew of one name."""
        return [f"{self.name} in {kinds()[self.kind].game.title}"]

    @field_validator("kind")
    @classmethod
    def _is_known(cls, typed: str) -> str:
        try:
            return read_kind(typed)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None


class HouseRule(Entry):
    """Its name is a key such as `risus.heal_at_zero`."""

    value: Name | Annotated[int, Field(ge=-1000, le=1000)] | bool


class Stunt(Entry):
    role: Name
    requires: tuple[Name, ...] = Field(default=(), max_length=MOST_PREREQUISITES)
    text: Phrase | None = None
    effect: Phrase | None = None


class Npc(Entry):
    """The fields that a subclass adds are the arguments of the action that makes it."""

    made_by: ClassVar[str]

    count: HowMany = 1
    note: Note = ""
    secret_note: Note = ""
    text: Text = Field(default="", description="Its page in the journal, once it has been met")
    gm_text: Text = ""
    items: tuple[_Belonging, ...] = Field(default=(), max_length=MOST_ITEMS)

    @property
    def names(self) -> list[str]:
        numbered = [f"{self.name} {number}" for number in range(1, self.count + 1)]
        return numbered if self.count > 1 else [self.name]

    @model_validator(mode="after")
    def _can_carry(self) -> Self:
        Extras(items=tuple(each for each in self.items if isinstance(each, Item)))
        return self


class RisusNpc(Npc):
    made_by = "risus.npc"

    cliches: Note
    clan: Name | None = None


class AgentsFoe(Npc):
    made_by = "agent.foe"

    hd: int = Field(ge=1, le=MOST_HIT_DICE)
    ac: int | None = Field(default=None, ge=0, le=MOST_AC)
    plus: int | None = Field(default=None, ge=-5, le=100)
    weapon: Weapon | None = None
    ability: Phrase | None = None
    attacks: int | None = Field(default=None, ge=1, le=MOST_ATTACKS)


class AgentNpc(Npc):
    made_by = "agent.create"

    origin: Literal["Artificial", "Trained", "Transformed"]
    ability: Phrase | None = None
    detail: Name | None = None
    weakness: Phrase | None = None
    attributes: Phrase | None = None


class SparksFoe(Npc):
    made_by = "spark.foe"

    dice: int = Field(ge=1, le=MOST_FOE_DICE)
    health: int | None = Field(default=None, ge=1, le=MOST_FOE_HEALTH)


class SparkNpc(Npc):
    made_by = "spark.create"

    dots: Note
    quick: bool = True


class FudgeNpc(Npc):
    made_by = "fudge.create"

    role: Name
    great: Name | None = None
    good: Name | None = None
    mediocre: Name | None = None
    scale: Name | None = None


class WholeNpc(Npc):
    """As an export writes it. `character.schema.json` describes each game's sheet."""

    game: Name
    sheet_version: int = Field(ge=1)
    sheet: dict[str, Any]


NPC_FIELDS = ("sheet", "cliches", "hd", "origin", "dice", "dots", "role")  # each tells its kind


def _kind_of(npc: Any) -> str | None:
    fields = npc if isinstance(npc, dict) else getattr(npc, "__dict__", {})
    return next((field for field in NPC_FIELDS if field in fields), None)


AnyNpc = Annotated[
    Annotated[WholeNpc, Tag("sheet")]
    | Annotated[RisusNpc, Tag("cliches")]
    | Annotated[AgentsFoe, Tag("hd")]
    | Annotated[AgentNpc, Tag("origin")]
    | Annotated[SparksFoe, Tag("dice")]
    | Annotated[SparkNpc, Tag("dots")]
    | Annotated[FudgeNpc, Tag("role")],
    Discriminator(
        _kind_of,
        custom_error_type="no_game",
        custom_error_message="it needs cliches (Risus), hd or origin (Agents of OS), dice or dots"
        " (Sparks), or role (Fudge)",
    ),
]


class Clock(Entry):
    segments: int = Field(default=USUAL_SEGMENTS, ge=FEWEST_SEGMENTS, le=MOST_SEGMENTS)
    filled: int = Field(default=0, ge=0)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.filled > self.segments:
            raise ValueError("more is filled than it has segments")
        return self


class Table(Entry):
    entries: tuple[Text, ...]
    gm_text: Text = ""


class Button(Model):
    do: Deed
    what: Annotated[_JustName | _Names, _NAME_OR_MORE] = ()
    label: Name | None = None
    how_many: tuple[HowMany, ...] = Field(
        default=(), max_length=10, description="Of the foes, against a party of one, two and so on"
    )
    target: int | None = Field(default=None, ge=1, le=300)
    reason: Phrase | None = None
    damage: Name | None = None
    half: bool = False

    @property
    def named(self) -> tuple[str, ...]:
        return (self.what,) if isinstance(self.what, str) else self.what

    @model_validator(mode="after")
    def _suits_its_deed(self) -> Self:
        if not self.named and self.do not in ("narrate", "ask"):
            raise ValueError(f"“{self.do}” needs a name in what")
        if len(self.named) > 1 and self.do not in ("bring on", "fight"):
            raise ValueError(f"“{self.do}” takes one name in what")
        if self.how_many and self.do != "fight":
            raise ValueError("only “fight” takes how_many")
        if (self.target or self.reason or self.damage or self.half) and self.do != "ask":
            raise ValueError("only “ask” takes a target, a reason, damage or half")
        return self


class Page(Entry):
    kind: Literal["person", "place", "faction", "clue", "handout", "note"] = "note"
    text: Text = ""
    gm_text: Text = ""
    buttons: tuple[Button, ...] = Field(default=(), max_length=MOST_BUTTONS)

    @property
    def is_narrated(self) -> bool:
        return any(each.do == "narrate" and not each.named for each in self.buttons)

    @model_validator(mode="after")
    def _can_be_narrated(self) -> Self:
        if self.is_narrated and not 0 < len(self.text.strip()) <= brackets.LONGEST_TEXT:
            raise ValueError(
                f"to be narrated, it needs text of 1 to {brackets.LONGEST_TEXT:,} characters"
            )
        return self


class Pack(Model):
    """What `/gm pack` exports and adds. Each list is one of `parts.PARTS`."""

    format: Literal["derring-pack"] = FORMAT
    version: Literal[1] = VERSION
    name: Name = "A pack"
    about: Note = ""
    homebrew: tuple[Homebrew, ...] = ()
    house_rule: tuple[HouseRule, ...] = ()
    stunt: tuple[Stunt, ...] = ()
    npc: tuple[AnyNpc, ...] = ()
    clock: tuple[Clock, ...] = ()
    table: tuple[Table, ...] = ()
    page: tuple[Page, ...] = ()

    @property
    def lists(self) -> dict[str, tuple[Entry, ...]]:
        return {field: value for field, value in self if isinstance(value, tuple)}
