"""A character's conditions, and the news of one."""

from collections.abc import Sequence
from typing import Any

from bot.cards import pages
from bot.cards.card import Button, Card, Option, Select
from bot.cards.markup import bold, command, secret
from bot.engine.cast import effects
from bot.engine.core.character import Character
from bot.engine.play.games import game_of
from bot.features.conditions.actions import (
    EndScene,
    LiftCondition,
    PassRound,
    ShowCondition,
    ShowConditions,
)
from rules import spans
from rules.conditions import Condition
from rules.text import upper_first


def one(hero: Character[Any], condition: Condition) -> Card:
    does = effects.of_condition(condition)
    lift = Button("Lift", LiftCondition(character=hero.ref, name=condition.name))
    return Card(
        f"{hero.name}: {condition.name}",
        [upper_first(does)],
        footnote=_how_it_ends(hero, condition),
        accent=game_of(hero).accent,
        controls=[lift, *_counters(hero, [condition])],
        about=hero,
        shows=ShowCondition(character=hero.ref, name=condition.name),
    )


def over(hero: Character[Any], name: str) -> Card:
    return Card(f"{hero.name}: {name}", ["It has ended."], about=hero)


def _how_it_ends(hero: Character[Any], condition: Condition) -> str:
    if condition.lasts is None:
        return "Only the GM can lift it" if condition.by_gm and hero.owner else ""
    if condition.lasts.unit == "session":
        return ""
    if not condition.ends_with_the_scene:
        by_rounds = f" and by {spans.ROUND_SECONDS} seconds a round" * condition.lasts.is_short
        return f"It runs out as the GM moves {command('time')}{by_rounds}"
    return "" if hero.profile.scene else "Outside a fight, the GM keeps count"


def _counters(hero: Character[Any], conditions: Sequence[Condition]) -> list[Button]:
    """The GM's way to run out what no fight is counting."""
    brief = [each.lasts.unit for each in conditions if each.lasts and each.ends_with_the_scene]
    if hero.profile.scene or not brief:
        return []
    end = Button("End the scene", EndScene())
    return [Button("A round passes", PassRound()), end] if {"rounds", "turn"} & {*brief} else [end]


def listed(hero: Character[Any], liftable: Sequence[Condition], *, for_gm: bool) -> Card:
    conditions = hero.profile.conditions
    options = [Option(each.name, each.name, effects.of_condition(each)) for each in liftable]
    return Card(
        f"{hero.name}'s conditions",
        pages.first([*map(effects.condition_line, conditions)])
        or [f"None. {command('condition')} adds one."],
        accent=game_of(hero).accent,
        controls=[
            Select("Lift a condition", LiftCondition(character=hero.ref), "name", options),
            *(_counters(hero, conditions) if for_gm else []),
        ],
        private=True,
        shows=ShowConditions(character=hero.ref),
    )


def lifted(hero: Character[Any]) -> Card:
    """The engine says which, as it does when any condition ends."""
    return Card(f"A condition is lifted from {hero.name}", accent=game_of(hero).accent, about=hero)


def ended(hero: Character[Any]) -> str:
    return secret(hero, f"{bold(hero.name)}: {effects.ended(hero.found_profile, hero.profile)}")


def counted(title: str, heroes: Sequence[Character[Any]]) -> Card:
    """What is still counting down. The engine says what has ended."""
    lines = []
    for hero in heroes:
        brief = [each for each in hero.profile.conditions if each.is_brief]
        left = [f"{each.name}, {effects.time_left(each.lasts)}" for each in brief]
        if left:
            lines.append(secret(hero, f"{bold(hero.name)}: {' · '.join(left)}"))
    return Card(title, pages.first(lines, pages.ROOM // 2))
