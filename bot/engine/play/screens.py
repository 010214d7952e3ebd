"""What a game declares so that the GM's screen and a sheet's menu work as they do in any other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bot.cards.card import Action, Card, Field
from bot.engine.core.actions import Acting, action
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.sheets import SheetType
from bot.engine.play.games import Game
from rules.model import Model
from rules.refusal import Refusal
from rules.text import quoted

S = TypeVar("S", bound=Model)

Part = Literal["table", "npc", "fight", "award", "loot", "time", "more"]


@action("screen")
class ShowScreen:
    part: Part = "table"
    page: int = 1  # of the characters to choose from


@action("sheet.menu")
class ShowSheetMenu:
    character: Acting


class Npcs(NamedTuple):
    """The NPCs that a form asks for. The last three are as they were typed, if the game asked."""

    name: str
    how_many: int
    strength: str
    defence: str
    special: str


class Change(NamedTuple):
    """What was typed in a form for harm, healing or an award, if the game asked."""

    amount: str
    detail: str


class Making(NamedTuple):
    fields: Sequence[Field]  # up to three, which fill "strength", "defence" or "special"
    carry_out: Callable[[Context, Npcs], Card]


@dataclass(frozen=True)
class Tending(Generic[S]):
    """Harm or healing. Its fields fill "amount" or "detail"; with none, a tap does it."""

    fields: Callable[[S], Sequence[Field]]
    carry_out: Callable[[Context, Character[S], Change], Card]


@dataclass(frozen=True)
class Awarding(Generic[S]):
    """As `Tending`, for one character or, given None, the game's whole party."""

    fields: Sequence[Field]
    carry_out: Callable[[Context, Character[S] | None, Change], Card]


@dataclass(frozen=True, kw_only=True)
class Screen(Generic[S]):
    """One game's ways of doing the common things. The caller is known to be the GM."""

    commands: Sequence[str]  # its own, which a server that does not play it can hide
    npcs: Making
    harm: Tending[S]
    heal: Tending[S]
    is_hurt: Callable[[S], bool]
    award: Awarding[S]
    # What a player taps to advance, or None while there is nothing to advance with.
    advance: Callable[[Character[S]], Action | None]


_SCREENS: dict[str, Screen[Any]] = {}


def register(sheet_type: SheetType[S], screen: Screen[S]) -> None:
    _SCREENS[sheet_type.key] = screen


def of(game: Game[S]) -> Screen[S] | None:
    return _SCREENS.get(game.key)


def whole_number(typed: str, what: str, least: int, most: int, *, blank: int | None = None) -> int:
    """Return the number in a form's field, or `blank` for an empty one. Refuse anything else."""
    digits = typed.strip().replace(",", "").replace("−", "-")
    if not digits and blank is not None:
        return blank
    try:
        number = int(digits)
    except ValueError:
        number = None
    if number is None or not least <= number <= most:
        raise Refusal(
            f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(typed)}."
        )
    return number
