"""Reading and setting a table's house rules."""

from bot.cards.card import Card
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.core.typed import choice
from bot.features.tables import house_rules
from bot.features.tables.actions import SetHouseRule, ShowHouseRules
from bot.features.tables.views import house_rules as views
from rules.refusal import Refusal


@handles(ShowHouseRules, read_only=True)
def show(context: Context, action: ShowHouseRules) -> Card:
    if not action.rule:
        return views.listed(context, house_rules.in_play_first(context), action.page)
    rule = house_rules.find(action.rule)
    return views.explained(rule, rule.at(context), for_gm=context.is_gm)


@handles(SetHouseRule)
def change(context: Context, action: SetHouseRule) -> Card:
    context.require_gm("change a house rule")
    if not action.rule:
        raise Refusal("Say which house rule to change, in the rule option.")
    rule = house_rules.find(action.rule)
    old, new = rule.at(context), choice(action.value, rule.values, f"value of “{rule.name}”")
    if new == old:
        return views.unchanged(rule, new)
    stored = context.table.house_rules
    of_game = stored.get(rule.game, {}) | {rule.field: new}
    context.set_table(context.table.but(house_rules=stored | {rule.game: of_game}))
    return views.changed(rule, old, new)
