"""What features need to know about a game, and the games that the app has registered."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bot.cards.card import Action, Button, Card, Option
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.sheets import SheetType
from bot.engine.live import live_cards, waits
from bot.engine.live.waits import Wait
from bot.engine.play.forecasts import Forecasting
from bot.engine.play.guides import Archetype, Practice
from bot.engine.play.homebrew import NO_HOMEBREW, Homebrew
from bot.engine.play.scenes import Scene, SceneType
from bot.engine.play.story_time import Passed
from bot.engine.play.turn_rules import TurnRules
from rules import names
from rules.belongings import Item
from rules.model import Model
from rules.modifiers import EVERY_ROLL
from rules.text import fold

S = TypeVar("S", bound=Model)
R = TypeVar("R", bound=Model)

# The values whose changes are announced. A bool is a state, such as "in frenzy".
TrackedStats = Mapping[str, int | str | bool]
Seat = Literal["gm", "first player", "second player"]


@dataclass(frozen=True)
class Refresh(Generic[S]):
    """Something that `/gm refresh` can refill."""

    key: str
    label: str
    refill: Callable[[Context, S], S]
    fits: Callable[[Passed], object] | None = None  # whether `/time` offers it after such a span


class Harm(NamedTuple):
    """Damage from a roll that the GM asked for."""

    amount: int
    kind: str  # as the GM typed it, if at all; a game ignores one that it does not know
    rolled: str  # what was rolled against it


@dataclass(frozen=True)
class Ask(Generic[S]):
    """How `/gm ask` and `/roll` get a roll from one of this game's characters."""

    choices: Callable[[S], Sequence[str]]  # what such a character can be asked to roll
    action: Callable[[str, str, int | None], Action]  # of its ref, what to roll, and a target
    # What to roll for text that is none of the choices, such as "save", if it means anything.
    reads: Callable[[S, str], str | None] = lambda _sheet, _typed: None
    targets: range = range(1, 301)  # the numbers that it can roll against
    needs_target: bool = False  # without one, a roll neither succeeds nor fails
    # What the character could add to that roll just now, and the action with some of those values.
    extras: Callable[[Character[S], str], Sequence[Option]] = lambda _hero, _what: ()
    with_extras: Callable[[Any, Sequence[str]], Action] | None = None
    # Deals a request's damage. The card's text joins the roll's, and its `also` cards follow.
    harm: Callable[[Context, Character[S], Harm], Card] | None = None
    lift_harm: Callable[[Character[S], Harm], None] | None = None  # if a roll can be amended
    command: str = "sheet"  # where such a roll has all of its options


class Equipment(NamedTuple):
    """What an item can be in this game, beside a bonus and a roll."""

    ordinary: Sequence[Item] = ()  # weapons and armour that `/item add` offers by name
    # Checks a weapon's damage as it was typed, and gives it in the form that the game reads.
    read_damage: Callable[[str], str] | None = None
    most_armour: int = 0


class Topic(NamedTuple):
    """An entry for `/rules`."""

    name: str
    kind: str  # such as "clan" or "ruling"
    text: str
    aliases: Sequence[str] = ()  # abbreviations and other names


class Guide(NamedTuple):
    """A game's page in `/help`."""

    pitch: str
    steps: Sequence[str]
    archetypes: Sequence[Archetype[Any]]
    first_roll: Callable[[Character[Any]], Button]  # for a character just made
    practice: Practice[Any]
    spare_names: Sequence[str] = ()  # offered when an archetype's own is taken


@dataclass(frozen=True, kw_only=True)
class Scenes(Generic[S, R]):
    """What the engine needs of a game's fights."""

    type: SceneType[R]
    live_card: Callable[[Scene[R]], Card]  # it is `live` for as long as the scene is on
    waits: Callable[[Scene[R]], Iterable[Wait]]
    # Takes a character out without breaking the scene, and gives any cards that follow.
    remove: Callable[[Scene[R], Character[S]], Sequence[Card]]
    # The cards that call on whoever must act now, for when an undo has given a turn back.
    turn_cards: Callable[[Scene[R]], Sequence[Card]] = lambda _: ()
    turns: TurnRules[S, Any] | None = None  # if it is played in turns, under `/encounter`

    def draw(self, context: Context, key: str) -> Card:
        scene = self.type.get(context, f"{self.type.kind}:{key}")
        return self.live_card(scene) if scene else Card(f"The {self.type.word} is over")

    def all_waits(self, context: Context) -> list[Wait]:
        return [
            wait._replace(secluded=scene.secluded)
            for scene in self.type.all_on(context, out_of_sight_too=True)
            for wait in self.waits(scene)
        ]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    sheet_type: SheetType[S]
    accent: int
    sheet_card: Callable[[Context, Character[S]], Card]
    # What follows the name on the roster: in full, and in about 40 characters for a crowd.
    roster_line: Callable[[S], str]
    roster_brief: Callable[[S], str]
    tracked_stats: Callable[[S], TrackedStats]
    house_rules: type[Model] | None = None  # each field has a Literal type and a description
    homebrew: Homebrew[S, Any] = NO_HOMEBREW
    gm_fields: Sequence[str] = ()  # what only a GM grants, as paths: "xp", "cliches.*.tested"
    # The lasting numbers of which more is better, by label. The GM is asked when they have risen.
    ratings: Callable[[S], Mapping[str, int]] = lambda _: {}
    # What a character holds that a new one could not, apart from `gm_fields`: a phrase each.
    earned: Callable[[Character[S]], Sequence[str]] = lambda _: ()
    is_foe: Callable[[S], bool] = lambda _: False  # such a sheet can only be an NPC's
    # The traits and kinds of roll that a condition or a bonus can apply to.
    applies_to: Callable[[S], Sequence[str]] = lambda _: ()
    equipment: Equipment = Equipment()  # noqa: RUF009 - immutable
    refreshes: Sequence[Refresh[S]] = ()
    ask: Ask[S] | None = None
    scenes: Scenes[S, Any] | None = None
    forecasting: Forecasting[S] | None = None
    # What follows from `/character edit`, given the sheet as it was: a defeat, for instance.
    edited: Callable[[Context, Character[S], S], Sequence[Card]] = lambda *_: ()
    # A sheet without what binds it to its table, such as refs and round numbers, for export.
    portable: Callable[[S], S] = lambda sheet: sheet
    # What a sheet holds that can pass to another character. Half of such a change is never undone.
    holdings: Callable[[S], object] = lambda _: None
    topics: Callable[[], Sequence[Topic]] = tuple
    guide: Guide | None = None
    samples: Sequence[tuple[Seat, Action]] = ()  # what `derring try` starts with

    @property
    def key(self) -> str:
        return self.sheet_type.key

    @property
    def title(self) -> str:
        return self.sheet_type.title

    @property
    def sheet(self) -> type[S]:
        return self.sheet_type.model


_GAMES: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    _GAMES[game.key] = game
    if game.scenes:
        live_cards.draws(game.scenes.type.kind)(game.scenes.draw)
        waits.source(game.scenes.type.kind)(game.scenes.all_waits)


def games() -> Mapping[str, Game[Any]]:
    return _GAMES


def game_of(character: Character[S]) -> Game[S]:
    return _GAMES[character.profile.game]


def sheet_in_play(character: Character[S]) -> S:
    """Return the sheet with its table's homebrew lent to it, to offer choices. Never save it."""
    return game_of(character).homebrew.lent(character)


def games_of(characters: Iterable[Character[Any]]) -> list[Game[Any]]:
    keys = {character.profile.game for character in characters}
    return [game for key, game in _GAMES.items() if key in keys]


def trait_of(character: Character[Any], typed: str) -> str | None:
    """Return the trait or kind of roll that was typed, or None if it means every roll."""
    if fold(typed) in (EVERY_ROLL, "all rolls", "all", "everything"):
        return None
    words = game_of(character).applies_to(sheet_in_play(character))
    singular = re.sub("s$", "", re.sub(" (rolls?|checks?)$", "", fold(typed)))
    if not names.matches(typed, words) and names.matches(singular, words):
        typed = singular
    return names.find(typed, words, "trait or kind of roll")
