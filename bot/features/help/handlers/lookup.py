"""`/help` and `/rules`: a page or a rule, found by searching or by browsing."""

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play.games import games, games_of
from bot.features.help import catalogue
from bot.features.help.actions import ShowHelp, ShowRule, ShowRulesIndex, ShowRulesOfKind
from bot.features.help.catalogue import Rule
from bot.features.help.pages import FRONT
from bot.features.help.search import not_found
from bot.features.help.views import pages, rules
from rules.model import Model


@handles(ShowHelp, read_only=True)
def show_help(context: Context, action: ShowHelp) -> Card:
    typed, index = action.topic, catalogue.page_index()
    if not typed:
        return _front_page(context, action)
    is_a_rule = not typed.startswith("/") and catalogue.rule_index().named(typed)
    titles = index.named(typed) if is_a_rule else index.find(typed)
    if not titles and typed.startswith("/"):  # a page may name only others of its group
        titles = index.find(typed.split()[0])
    if not titles and not _search(context, typed):
        titles = index.find_roughly(typed)
    if titles and titles[0] == FRONT:
        return _front_page(context, action)
    if titles:
        return pages.page(titles[0], titles[1:], in_server=action.in_server)
    if found := _search_roughly(context, typed):
        return rules.rules_card(ShowRule(topic=typed), found)
    guess = index.guess(typed) or catalogue.rule_index().guess(typed)
    raise not_found(typed, guess, f"{command('help')} on its own lists every page.")


def _front_page(context: Context, action: ShowHelp) -> Card:
    if not action.in_server:
        return pages.front_page([], in_server=False)
    played = games_of(characters.party(context, Model))
    return pages.front_page(played, in_server=True, for_manager=context.caller.manages_server)


@handles(ShowRule, read_only=True)
def show_rule(context: Context, action: ShowRule) -> Card:
    if found := _search_roughly(context, action.topic):
        return rules.rules_card(action, found)
    guess = catalogue.rule_index().guess(action.topic)
    raise not_found(action.topic, guess, f"{command('rules')} on its own lets you browse.")


@handles(ShowRulesIndex, read_only=True)
def show_index(context: Context, action: ShowRulesIndex) -> Card:
    if not action.game:
        return rules.games_card()
    return rules.kinds_card(games()[action.game], catalogue.rules_at(context))


@handles(ShowRulesOfKind, read_only=True)
def show_kind(context: Context, action: ShowRulesOfKind) -> Card:
    return rules.choices_card(action.name, _of_kinds(catalogue.rules_at(context), [action.name]))


def _search(context: Context, typed: str) -> list[Rule]:
    """By suggestion, by name, by kind, and then by all of its words."""
    added = catalogue.homebrew(context)
    every, own, index = added + catalogue.rules(), catalogue.index_of(added), catalogue.rule_index()
    return (
        [rule for rule in every if rule.label == typed]
        or own.named(typed) + index.named(typed)
        or _of_kinds(every, catalogue.kind_index().named(typed))
        or own.find(typed) + index.find(typed)
    )


def _search_roughly(context: Context, typed: str) -> list[Rule]:
    return _search(context, typed) or catalogue.rule_index().find_roughly(typed)


def _of_kinds(every: list[Rule], kinds: list[str]) -> list[Rule]:
    return [rule for rule in every if rule.kind in kinds]
