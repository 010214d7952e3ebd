"""The sides of a Scale roll: typed levels, or characters that stand in for them."""

from typing import NamedTuple

from bot.cards.markup import bold
from bot.engine import characters
from bot.engine.context import Context
from bot.games.fudge.handlers.roller import NOBODY, Hero, level_of, needs_sheet
from rules import names
from rules.dice.fudge import Edge
from rules.fudge.scale import Place
from rules.fudge.sheet import Sheet
from rules.fudge.traits import LEVELS, Approach, Rolled, exactly, read_level, read_rolled
from rules.ladder import Level
from rules.refusal import Refusal
from rules.text import clip, fold
from storage.documents import named

STAND_IN = Approach.FORCEFUL  # characters have no Strength trait


class Side(NamedTuple):
    name: str
    hero: Hero | None
    rolled: Rolled
    place: Place
    given_scale: str | None  # the word that was typed in place of the character's own scale

    @property
    def secret(self) -> bool:
        return self.hero is not None and self.hero.secret

    @property
    def ref(self) -> str:
        return self.hero.ref if self.hero else NOBODY

    @property
    def word(self) -> str:
        return self.rolled.word if isinstance(self.rolled, Level) else self.rolled

    @property
    def is_typed(self) -> bool:
        """Whether its level or scale was typed, and is not from a sheet."""
        return bool(self.given_scale) or isinstance(self.rolled, Level)

    def terms(self, edge: Edge | None) -> str:
        """What was asked for, which gives away nothing on a sheet."""
        scale = self.given_scale and f"{self.given_scale} scale"
        return f"{self.name}: {', '.join(filter(None, [self.word, scale, edge and edge.title()]))}"

    @property
    def heading(self) -> str:
        return bold(self.name) + f" · {self.rolled}" * isinstance(self.rolled, Approach)


def own_side(
    context: Context, character: str | None, level: str, scale: str | None, *, looking: bool = False
) -> Side:
    """The caller's side. One who is only `looking` may name anyone whose sheet they can read."""
    character, rolled = _read(context, character, level)
    find = characters.viewed if looking else characters.acting
    hero = find(context, Sheet, character) if needs_sheet(context, character, rolled) else None
    return _side("Challenger", hero, rolled, scale)


def rival_side(context: Context, opponent: str | None, level: str, scale: str | None) -> Side:
    opponent, rolled = _read(context, opponent, level)
    return _side(
        "Opponent", characters.target(context, Sheet, opponent) if opponent else None, rolled, scale
    )


def _read(context: Context, who: str | None, level: str) -> tuple[str | None, Rolled]:
    """Who rolls, and from what. A name may be typed in place of the level."""
    if who or exactly(level) is not None:
        return who, read_rolled(level)
    if context.session.find(named(context.table_id, fold(level))):  # spares reading the whole table
        return level, STAND_IN
    everyone = [*characters.mine(context, Sheet), *characters.present(context, Sheet)]
    called = list(dict.fromkeys(hero.name for hero in everyone))
    words = [*LEVELS, *Approach]
    found = names.matches(level, [*words, *called])
    if not found and "#" not in level:
        raise names.unknown(level, [*words, *called], "ladder word, approach or character here")
    if not any(each in words for each in found):
        return level, STAND_IN
    if any(each in called for each in found):
        raise Refusal(f"“{clip(level, 60)}” could be a level or a character. Type it in full.")
    return None, read_rolled(level)


def _side(nameless: str, hero: Hero | None, rolled: Rolled, typed_scale: str | None) -> Side:
    own_scale = hero.sheet.scale if hero else Level.FAIR
    scale = read_level(typed_scale) if typed_scale else own_scale
    place = Place(level_of(hero, rolled), scale)
    given = scale.word if typed_scale else None
    return Side(hero.name if hero else nameless, hero, rolled, place, given)
