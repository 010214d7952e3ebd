"""Adding and lifting conditions, and running them out where no fight does."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.engine.cast import characters, effects, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import counters, gains, groups, several, slips, story_time
from bot.engine.play.encounters import turns
from bot.engine.play.games import trait_of
from bot.features.conditions import views
from bot.features.conditions.actions import (
    AddCondition,
    EndScene,
    LiftCondition,
    PassRound,
    ShowCondition,
    ShowConditions,
)
from rules import conditions, names, spans
from rules.conditions import Condition, Conditions, Duration
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, tidy

_NAME_AND_MODIFIER = re.compile(r"(.+?):? (?:([-+−][0-9]+)|\(([-+−][0-9]+)\))")


@handles(AddCondition)
@story_time.asks_about_spans
def add(context: Context, action: AddCondition) -> Card:
    """A name that the character has already changes that condition, in what is given."""
    if several.is_meant(context, action.character):
        heroes = groups.named_or_party(context, action.character)
    else:
        heroes = [characters.acting(context, Model, action.character)]
        action = replace(action, character=heroes[0].ref)
    name = tidy(action.name, "A condition's name", NAME_LIMIT)
    if not action.modifier and (both := _NAME_AND_MODIFIER.fullmatch(name)):
        name, action = both[1], replace(action, modifier=both[2] or both[3])
    known = tuple(each for hero in heroes for each in hero.profile.conditions)
    is_settled = action.is_new or conditions.named(known, name)
    if not is_settled and (near := slips.likely_meant(name, [each.name for each in known])):
        return slips.question("condition", action, near)
    return _put_on(context, replace(action, name=name))


def _is_news(hero: Character[Any], action: AddCondition) -> bool:
    has_terms = action.modifier or action.applies_to or action.until
    return bool(has_terms or not conditions.named(hero.profile.conditions, action.name))


@several.each_named(fits=_is_news)
def _put_on(context: Context, action: AddCondition) -> Card:
    hero, name = characters.acting(context, Model, action.character), action.name
    held = conditions.named(hero.profile.conditions, name)
    until, dice = story_time.roll_span(context, action.until or "")
    condition = _as_typed(context, hero, held or Condition(name=name), replace(action, until=until))
    if condition == held and not dice:
        raise Refusal(f"{hero.name} has that already: {effects.condition_line(held)}.")
    if held:
        _require_may_lift(context, held)
    hero.amend(conditions=conditions.with_one(hero.profile.conditions, condition))
    if condition.helps and gains.raises_wait(context):
        what, details = f"{hero.name} asks for a condition", [effects.condition_line(condition)]
        pinned = {"until": until or None, "is_new": True}
        require_approval(context, what, details=[*details, *dice], pinned=pinned)
    return views.one(hero, condition).plus(lines=dice)


def _as_typed(
    context: Context, hero: Character[Any], condition: Condition, action: AddCondition
) -> Condition:
    if action.modifier:
        condition = condition.but(modifier=conditions.read_modifier(action.modifier))
    if action.applies_to:
        if condition.modifier is None:
            raise Refusal("Give a modifier too, such as −1, to apply to that.")
        condition = condition.but(applies_to=trait_of(hero, action.applies_to))
    if action.until:
        condition = condition.but(lasts=_duration(context, hero, action.until))
    return condition.but(by_gm=condition.by_gm or context.is_gm)


def _duration(context: Context, hero: Character[Any], typed: str) -> Duration | None:
    now, (is_up, has_acted) = story_time.in_seconds(context), turns.progress_of(context, hero)
    return conditions.read_duration(typed, now, is_up=is_up, has_acted=has_acted)


def _has_it(hero: Character[Any], action: LiftCondition) -> bool:
    return bool(names.matches(action.name, [each.name for each in hero.profile.conditions]))


@handles(LiftCondition)
@several.each_named(fits=_has_it, companions=True)
def lift(context: Context, action: LiftCondition) -> Card:
    hero = characters.acting(context, Model, action.character)
    held = hero.profile.conditions
    if not held:
        raise Refusal(f"{hero.name} has no conditions.")
    condition = names.find(action.name, held, "condition", lambda each: each.name)
    _require_may_lift(context, condition)
    hero.amend(conditions=[each for each in held if each != condition])
    return views.lifted(hero)


def _require_may_lift(context: Context, condition: Condition) -> None:
    if condition.by_gm:
        context.require_gm(f"lift or change {condition.name}, which a GM added")


@handles(ShowCondition, read_only=True)
def show_one(context: Context, action: ShowCondition) -> Card:
    hero = characters.viewed(context, Model, action.character)
    held = conditions.named(hero.profile.conditions, action.name)
    return views.one(hero, held) if held else views.over(hero, action.name)


@handles(ShowConditions, read_only=True)
def show_all(context: Context, action: ShowConditions) -> Card:
    hero = characters.viewed(context, Model, action.character)
    held = hero.profile.conditions if permissions.may_play(context, hero) else ()
    liftable = [each for each in held if context.is_gm or not each.by_gm]
    return views.listed(hero, liftable, for_gm=context.is_gm)


@handles(PassRound)
def pass_round(context: Context, _action: PassRound) -> Card:
    context.require_gm("say that a round has passed")
    changed = _run_out(_outside_fights(context), conditions.after_round)
    if not changed:
        raise Refusal("Nobody outside a fight has a condition that is waiting for that.")
    return views.counted("A round passes", changed)


@handles(EndScene)
def end_scene(context: Context, _action: EndScene) -> Card:
    context.require_gm("end the scene")
    heroes = _outside_fights(context)
    changed = _run_out(heroes, conditions.after_scene) + counters.reset(heroes, "scene")
    if not changed:
        raise Refusal("Nobody outside a fight has a condition or counter that is waiting for that.")
    return Card("The scene is over")


def end_session(context: Context) -> list[str]:
    """End the table's conditions that last for the session, and return a line for each character.

    The engine adds the same news to the reply's first card, so these are for any other.
    """
    changed = _run_out(characters.including_unseen(context, Model), conditions.after_session)
    return [views.ended(hero) for hero in changed]


def _outside_fights(context: Context) -> list[Character[Any]]:
    return [hero for hero in characters.known_to_caller(context, Model) if not hero.profile.scene]


def _run_out(
    heroes: Sequence[Character[Any]], after: Callable[[Conditions], Conditions]
) -> list[Character[Any]]:
    """Apply a count to these characters, and give those whom it changed."""
    changed = []
    for hero in heroes:
        if (left := after(hero.profile.conditions)) != hero.profile.conditions:
            hero.amend(conditions=left)
            changed.append(hero)
    return changed


@story_time.follows(Model)
def time_passes(_context: Context, hero: Character[Any], passed: story_time.Passed) -> list[str]:
    left = conditions.after_time(hero.profile.conditions, passed.minutes, passed.seconds)
    if not hero.profile.scene:
        rounds = passed.seconds // spans.ROUND_SECONDS
        is_over = passed.ends_the_scene
        left = conditions.after_scene(left) if is_over else conditions.less_rounds(left, rounds)
    hero.amend(conditions=left)
    return []  # the engine says which have ended
