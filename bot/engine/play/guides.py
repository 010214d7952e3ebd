"""What a game gives a newcomer: ready characters to choose from, and a scene to practise in."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from bot.cards.card import Accent
from bot.engine.core.actions import Acting, action
from rules.dice.source import Dice
from rules.model import Model

S = TypeVar("S", bound=Model)


@action("sheet")
class ShowSheet:
    character: Acting | None = None
    private: bool = False  # it is a look, with Share; a posted sheet is redrawn without this


@action("help.archetypes")
class ChooseArchetype:
    game: str


@dataclass(frozen=True)
class Archetype(Generic[S]):
    """A finished character that needs only a name."""

    title: str  # fits a button: "Cat burglar"
    pitch: str  # one short line on how it plays
    name: str  # offered to the player, who may type another
    sheet: Callable[[Dice], S]


class Lesson(NamedTuple):
    """One card of a practice scene: what has just happened, and what to try next."""

    title: str
    lines: Sequence[str]
    moves: Sequence[str] = ()  # the buttons; the last lesson has none
    footnote: str = ""
    accent: int = Accent.PLAIN


# A practice scene yields each lesson, and is sent the move that was tapped. It is played again from
# its start at every tap, so it must depend on nothing but its name, sheet, dice and moves.
Lessons = Generator[Lesson, str, None]
Practice = Callable[[str, S, Dice], Lessons]
