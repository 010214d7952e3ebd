"""Every page of `/help` and every game's rules, gathered once and indexed."""

from functools import cache
from typing import Any, NamedTuple

from bot.engine.core.context import Context
from bot.engine.play.games import Game, Guide, Topic, games
from bot.features.help.pages import ALIASES, FRONT, PAGES
from bot.features.help.search import Entry, Index
from rules.text import clip


class Rule(NamedTuple):
    label: str  # "Brujah (Risus clan)"
    kind: str  # "Risus clan"
    topic: Topic
    game: Game[Any]


def guides() -> dict[str, tuple[Game[Any], Guide]]:
    """The games that have a page, by their titles."""
    return {game.title: (game, game.guide) for game in games().values() if game.guide}


@cache
def rules() -> list[Rule]:
    return [_rule(game, topic) for game in games().values() for topic in game.topics()]


def homebrew(context: Context) -> list[Rule]:
    """The rules that the table has added. Of two Disciplines with one name, the last is kept."""
    added = [(game, each) for game in games().values() for each in game.homebrew.at(context)]
    found = (_rule(game, Topic(*topic)) for game, each in added for topic in each.topics())
    return list({rule.label: rule for rule in found}.values())


def rules_at(context: Context) -> list[Rule]:
    return [*homebrew(context), *rules()]


@cache
def rule_index() -> Index[Rule]:
    return index_of(rules())


def index_of(listed: list[Rule]) -> Index[Rule]:
    return Index(
        Entry(rule, [rule.topic.name, *rule.topic.aliases], f"{rule.kind} {rule.topic.text}")
        for rule in listed
    )


@cache
def kind_index() -> Index[str]:
    """Each kind of rule, as "Risus clan" and as "clan"."""
    kinds = {rule.kind: rule.topic.kind for rule in rules()}
    return Index(Entry(kind, [kind, alone], "") for kind, alone in kinds.items())


@cache
def page_index() -> Index[str]:
    texts = {title: [guide.pitch, *guide.steps] for title, (_, guide) in guides().items()}
    return Index(
        Entry(title, [title, *ALIASES.get(title, ())], " ".join(lines))
        for title, lines in (texts | PAGES | {FRONT: [""]}).items()
    )


def _rule(game: Game[Any], topic: Topic) -> Rule:
    kind = f"{game.title} {topic.kind}"
    return Rule(f"{clip(topic.name, 97 - len(kind))} ({kind})", kind, topic, game)
