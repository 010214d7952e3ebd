"""Every house rule, and finding the one that was typed."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, get_args

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.tables import GENERAL, GeneralRules, Table
from bot.engine.core.typed import spaced, word
from bot.engine.play.games import games
from rules import names
from rules.model import Model
from rules.refusal import Refusal
from rules.text import listing


class Rule(NamedTuple):
    game: str  # the key under which a table stores it
    game_title: str
    field: str
    words: str
    values: tuple[Any, ...]
    default: Any
    description: str

    @property
    def name(self) -> str:
        return f"{self.game_title}: {self.words[0].lower()}{self.words[1:]}"

    @property
    def key(self) -> str:
        return f"{self.game}.{self.field}"

    def at(self, context: Context) -> Any:
        return self.of(context.table)

    def of(self, table: Table) -> Any:
        return table.house_rules.get(self.game, {}).get(self.field, self.default)


def in_words(value: object) -> str:
    return word(value).replace("_", " ")


@cache
def every_rule() -> list[Rule]:
    models: Mapping[tuple[str, str], type[Model]] = {
        (GENERAL, "Every game"): GeneralRules,
        **{(g.key, g.title): g.house_rules for g in games().values() if g.house_rules},
    }
    return [
        Rule(
            game=key,
            game_title=title,
            field=name,
            words=field.title or spaced(name).capitalize(),
            values=get_args(field.annotation),
            default=field.default,
            description=field.description or "",
        )
        for (key, title), model in models.items()
        for name, field in model.model_fields.items()
    ]


def in_play_first(context: Context) -> list[Rule]:
    """The rules of the games that the party plays, then those of every game, then the rest."""
    played = {hero.profile.game for hero in characters.party(context, Model)}
    in_play = [rule for rule in every_rule() if rule.game in played]
    in_play += [rule for rule in every_rule() if rule.game == GENERAL]
    return in_play + [rule for rule in every_rule() if rule not in in_play]


def find(typed: str) -> Rule:
    """The rule with that name, or with that key, as in `risus.heal_at_zero`."""
    spellings = {spaced(text): rule for rule in every_rule() for text in (rule.name, rule.key)}
    found = list(dict.fromkeys(spellings[each] for each in names.matches(spaced(typed), spellings)))
    if len(found) > 1:
        either = listing([f"“{rule.name}”" for rule in found], "or")
        raise Refusal(f"That could be {either}. Which one?")
    if not found:
        raise names.unknown(typed, [rule.name for rule in every_rule()], "house rule")
    return found[0]
