"""Reading and setting a table's house rules."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, get_args

from bot.cards.card import Button, Card, Option, Select
from bot.cards.markup import bold
from bot.engine.autocomplete import Suggester
from bot.engine.context import Context
from bot.engine.games import Game, games
from bot.engine.handlers import handles
from bot.engine.typed import choice, spaced, word
from bot.features.tables.actions import SetHouseRule, ShowHouseRules
from rules import names
from rules.refusal import Refusal
from rules.text import listing


class Rule(NamedTuple):
    game: Game[Any]
    field: str
    values: tuple[Any, ...]
    default: Any
    description: str

    @property
    def name(self) -> str:
        return f"{self.game.key}.{self.field}"

    def at(self, context: Context) -> Any:
        return context.table.house_rules.get(self.game.key, {}).get(self.field, self.default)


@cache
def _rules() -> list[Rule]:
    return [
        Rule(game, name, get_args(field.annotation), field.default, field.description or "")
        for game in games().values()
        if game.house_rules
        for name, field in game.house_rules.model_fields.items()
    ]


def _find(typed: str) -> Rule:
    found = names.matches(spaced(typed), _rules(), lambda rule: spaced(rule.name))
    if len(found) > 1:
        raise Refusal(f"That could be {listing([rule.name for rule in found], 'or')}. Which one?")
    if not found:
        raise names.unknown(typed, [rule.name for rule in _rules()], "house rule")
    return found[0]


@handles(ShowHouseRules, read_only=True)
def show(context: Context, action: ShowHouseRules) -> Card:
    if action.rule:
        return _explained(context, _find(action.rule))
    lines = []
    for each in _rules():
        value = word(each.at(context))
        changed = f"{bold(value)} (usually {word(each.default)})"
        lines.append(f"{each.name}: {value if each.at(context) == each.default else changed}")
    options = [Option(each.name, each.name, each.description) for each in _rules()]
    return Card(
        "House rules",
        lines,
        controls=[Select("Explain or change one", ShowHouseRules(), "rule", options)],
    )


def _explained(context: Context, rule: Rule) -> Card:
    now = rule.at(context)
    others = [word(value) for value in rule.values if value != now]
    return Card(
        f"House rule {rule.name}: {word(now)}",
        [rule.description],
        footnote=f"The default is {word(rule.default)}. Only the GM can change it.",
        accent=rule.game.accent,
        controls=[
            Button(f"Set to {value}", SetHouseRule(rule=rule.name, value=value)) for value in others
        ],
    )


@handles(SetHouseRule)
def change(context: Context, action: SetHouseRule) -> Card:
    context.require_gm("change a house rule")
    if not action.rule:
        raise Refusal("Say which house rule to change, in the rule option.")
    found = _find(action.rule)
    old, new = found.at(context), choice(action.value, found.values, f"value of {found.name}")
    if new == old:
        return Card(f"House rule {found.name} is already {word(new)}", private=True)
    stored, key = context.table.house_rules, found.game.key
    context.set_table(
        context.table.but(house_rules=stored | {key: stored.get(key, {}) | {found.field: new}})
    )
    title = f"House rule {found.name}: {word(old)} → {word(new)}"
    return Card(title, [found.description], accent=found.game.accent)


def _values(_context: Context, options: Mapping[str, Any]) -> list[str]:
    return [word(value) for value in _find(options.get("rule") or "").values]


NAMES = Suggester(lambda _context, _options: [rule.name for rule in _rules()])
VALUES = Suggester(_values)
