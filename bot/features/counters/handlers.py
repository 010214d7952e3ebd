"""Making, moving and removing counters, and resetting them as story time passes."""

from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.engine.cast import characters, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import counters, groups, several, slips, story_time
from bot.features.counters import views
from bot.features.counters.actions import (
    PARTY,
    AdjustCounter,
    RemoveCounter,
    SetCounter,
    ShowCounter,
)
from bot.features.counters.views import Held
from rules import counters as rules
from rules import names
from rules.counters import Counter
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, tidy


@handles(SetCounter)
def set_counter(context: Context, action: SetCounter) -> Card:
    """A name that is new makes a counter. A known one changes it, or with nothing else shows it."""
    name = tidy(action.name, "A counter's name", NAME_LIMIT)
    only_named = action == SetCounter(character=action.character, name=action.name)
    heroes, whose = _holders(context, action.character, looking=only_named)
    held = _held(heroes, name)
    if held and only_named:
        return replace(_card(context, whose, held), private=True)
    known = [each.name for hero in heroes for each in counters.of(hero)]
    if not (held or action.is_new) and (near := slips.likely_meant(name, known)):
        return slips.question("counter", replace(action, character=whose), near)
    for hero in heroes:
        permissions.require_may_play(context, hero)
        old = rules.named(counters.of(hero), name)
        if old or not (held and _only_moves(action)):  # a move passes over those who have none
            _put(context, hero, old, _as_typed(old, name, action))
    now = _held(heroes, name)
    if now == held:
        raise Refusal(f"That changes nothing: {views.state(held[0].counter)}.")
    return replace(_card(context, whose, now), replace=True)


def _only_moves(action: SetCounter) -> bool:
    return action.most is None and fold(action.value or "").startswith(("+", "-"))


def _as_typed(old: Counter | None, name: str, action: SetCounter) -> Counter:
    if old:
        new = rules.changed(old, action.value, action.most)
    elif _only_moves(action) and fold(action.value or "").startswith("-"):
        raise Refusal(f"There is no counter called {name} to lower. A value such as 7 makes one.")
    else:
        new = rules.made(name, action.value, action.most)
    return new.but(resets=None if action.stops_resetting else action.resets or new.resets)


def _put(context: Context, hero: Character[Any], old: Counter | None, new: Counter) -> None:
    if old and old.gm_raises:
        lowered = old.but(value=min(old.value, new.value), on_roster=new.on_roster)
        if new != lowered:
            context.require_gm(f"raise or change {old.name}")
    counters.save(hero, rules.with_one(counters.of(hero), new))


@handles(AdjustCounter)
def adjust(context: Context, action: AdjustCounter) -> Card:
    heroes, whose = _holders(context, action.character)
    if action.gm_raises is not None:
        context.require_gm("say who may raise a counter")
    settings = {
        "on_roster": action.on_roster,
        "gm_raises": action.gm_raises,
        "resets_to": action.resets_to,
    }
    given = {setting: value for setting, value in settings.items() if value is not None}
    for hero, old in _found(heroes, action.name):
        _put(context, hero, old, old.but(**given))
    return replace(_card(context, whose, _held(heroes, action.name)), replace=True)


@handles(ShowCounter, read_only=True)
def show(context: Context, action: ShowCounter) -> Card:
    heroes, whose = _holders(context, action.character, looking=True)
    held = _held(heroes, action.name)
    if not held:
        return views.removed(whose, heroes, action.name)
    if action.more:
        permissions.require_may_play(context, held[0].hero)
    return _card(context, whose, held, more=action.more)


@handles(RemoveCounter)
def remove(context: Context, action: RemoveCounter) -> Card:
    heroes, whose = _holders(context, action.character)
    held = _found(heroes, action.name)
    for hero, old in held:
        if old.gm_raises:
            context.require_gm(f"remove {old.name}")
        counters.save(hero, tuple(each for each in counters.of(hero) if each != old))
    return replace(
        views.removed(whose, [each.hero for each in held], held[0].counter.name), replace=True
    )


def _holders(
    context: Context, typed: str | None, *, looking: bool = False
) -> tuple[list[Character[Any]], str]:
    """Return who is meant, and what a control calls them: a ref, a list of refs, or the party."""
    is_party = typed == PARTY or (
        typed
        and fold(typed) in groups.PARTY_WORDS
        and not characters.exactly_named(context, Model, typed)
    )
    if not is_party and several.is_meant(context, typed):
        heroes = groups.named_or_party(context, typed)
        counters.COUNTERS.preload(heroes)
        return heroes, ", ".join(hero.ref for hero in heroes)
    if not is_party:
        hero = (characters.viewed if looking else characters.acting)(context, Model, typed)
        return [hero], hero.ref
    context.require_gm("keep a counter for the whole party")
    party = characters.party(context, Model)
    if not party:
        raise Refusal("No player has a character at this table yet.")
    counters.COUNTERS.preload(party)
    return party, PARTY


def _held(heroes: list[Character[Any]], name: str) -> list[Held]:
    found = ((hero, rules.named(counters.of(hero), name)) for hero in heroes)
    return [Held(hero, counter) for hero, counter in found if counter]


def _found(heroes: list[Character[Any]], name: str) -> list[Held]:
    known = dict.fromkeys(each.name for hero in heroes for each in counters.of(hero))
    return _held(heroes, name) or _held(heroes, names.find(name, list(known), "counter"))


def _card(context: Context, whose: str, held: list[Held], *, more: bool = False) -> Card:
    return views.settings(whose, held, for_gm=context.is_gm) if more else views.card(whose, held)


@story_time.follows(Model)
def time_passes(_context: Context, hero: Character[Any], passed: story_time.Passed) -> list[str]:
    if passed.ends_the_scene and not hero.profile.scene:
        counters.reset([hero], "scene")
    if passed.dawns:
        counters.reset([hero], "day")
    return []  # the engine says which have moved
