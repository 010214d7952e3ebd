"""Adding and lifting conditions, and running them out where no fight does."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.engine.cast import characters, effects, permissions
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import gains, story_time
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
from rules import conditions, names
from rules.conditions import Condition, Conditions, Duration
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, tidy

_NAME_AND_MODIFIER = re.compile(r"(.+?):? (?:([-+−][0-9]+)|\(([-+−][0-9]+)\))")


@handles(AddCondition)
def add(context: Context, action: AddCondition) -> Card:
    """A name that the character has already changes that condition, in what is given."""
    hero = characters.acting(context, Model, action.character)
    name = tidy(action.name, "A condition's name", NAME_LIMIT)
    if not action.modifier and (both := _NAME_AND_MODIFIER.fullmatch(name)):
        name, action = both[1], replace(action, modifier=both[2] or both[3])
    held = conditions.named(hero.profile.conditions, name)
    condition = _as_typed(context, hero, held or Condition(name=name), action)
    if condition == held:
        raise Refusal(f"{hero.name} has that already: {effects.condition_line(held)}.")
    if held:
        _require_may_lift(context, held)
    hero.amend(conditions=conditions.with_one(hero.profile.conditions, condition))
    if condition.helps and gains.raises_wait(context):
        details = [effects.condition_line(condition)]
        require_approval(context, f"{hero.name} asks for a condition", details=details)
    return views.one(hero, condition)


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
        condition = condition.but(lasts=_duration(context, action.until))
    return condition.but(by_gm=condition.by_gm or context.is_gm)


def _duration(context: Context, typed: str) -> Duration | None:
    if not conditions.in_story_time(typed):
        return conditions.read_duration(typed)
    now = story_time.now(context) or story_time.START
    try:
        ends = story_time.moment_after(now, fold(typed).removeprefix("for "))
    except Refusal as refusal:
        raise Refusal(f"{refusal} A condition can also last 3 rounds, or the scene.") from None
    return Duration(unit="minutes", left=ends - now)


@handles(LiftCondition)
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
    return views.counted("A round passes", _run_out(context, conditions.after_round))


@handles(EndScene)
def end_scene(context: Context, _action: EndScene) -> Card:
    context.require_gm("end the scene")
    return views.counted("The scene is over", _run_out(context, conditions.after_scene))


def _run_out(context: Context, after: Callable[[Conditions], Conditions]) -> list[Character[Any]]:
    """Apply a count to everyone who is in no fight, and give those whom it changed."""
    changed = []
    for hero in characters.known_to_caller(context, Model):
        left = after(hero.profile.conditions)
        if not hero.profile.scene and left != hero.profile.conditions:
            hero.amend(conditions=left)
            changed.append(hero)
    if not changed:
        raise Refusal("Nobody outside a fight has a condition that is waiting for that.")
    return changed


@story_time.follows(Model)
def time_passes(_context: Context, hero: Character[Any], passed: story_time.Passed) -> list[str]:
    left = conditions.after_minutes(hero.profile.conditions, passed.minutes)
    hero.amend(conditions=left if hero.profile.scene else conditions.after_scene(left))
    return []  # the engine says which have ended
