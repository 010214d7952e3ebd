"""Rolling something on the caller's sheet by its name: Fence vs 10."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bot.cards.card import Action
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.games import Ask, game_of
from rules import names
from rules.dice.targets import name_and_target
from rules.model import Model
from rules.refusal import Refusal
from rules.text import fold

Roller = tuple[Character[Any], Ask[Any]]


def choices(context: Context, speaker: Character[Any] | None = None) -> list[str]:
    rollers = _rollers(context, speaker)
    return [choice for character, ask in rollers for choice in ask.choices(character.sheet)]


def sums(context: Context, typed: str) -> list[str]:
    """Ways to finish a sum of traits that has been begun: Wits + Sc."""
    start, plus, begun = typed.rpartition("+")
    found = []
    for character, ask in _rollers(context, None) if plus else ():
        traits = {part for each in ask.choices(character.sheet) for part in each.split(" + ")}
        for trait in sorted(each for each in traits if fold(each).startswith(fold(begun))):
            with suppress(Refusal):
                found.append(ask.reads(character.sheet, f"{start} + {trait}"))
    return list(filter(None, found))


def action_for(context: Context, typed: str, speaker: Character[Any] | None) -> Action | None:
    """The game's own roll, for the first of the caller's characters who has such a thing."""
    rollers = _rollers(context, speaker)
    for character, ask in rollers:  # a cliché may be called Man vs 10
        if whole := _exactly(typed, ask.choices(character.sheet)):
            return ask.action(character.ref, whole, None)
    name, target = name_and_target(typed)
    if found := _find(rollers, name):
        character, ask, what = found
        if target is not None and not ask.targets:
            raise _nothing_else_follows(ask, what)
        if target is not None and target not in ask.targets:
            raise Refusal(f"{what} can be rolled against {ask.targets[0]} to {ask.targets[-1]}.")
        return ask.action(character.ref, what, target)
    for character, ask in rollers:
        for choice in ask.choices(character.sheet):
            if fold(typed).startswith((f"{fold(choice)} ", f"{fold(choice)}+")):
                raise _nothing_else_follows(ask, choice)
    return None


def why_none(context: Context, speaker: Character[Any] | None) -> str:
    """Why the likeliest character's rolls are not on offer, if they cannot act."""
    likeliest = next((character for character, _ask in _rollers(context, speaker)), None)
    if likeliest is None or not likeliest.unable:
        return ""
    return f"{likeliest.name} is {likeliest.unable}, so some rolls on their sheet cannot be made."


def _nothing_else_follows(ask: Ask[Any], what: str) -> Refusal:
    more = f"For more, use {command(ask.command)}."
    if ask.targets:
        return Refusal(f"Only a number to beat, after vs, can follow: {what} vs 6. {more}")
    return Refusal(f"{what} is rolled by itself, with no number to beat. {more}")


def _find(rollers: Sequence[Roller], name: str) -> tuple[Character[Any], Ask[Any], str] | None:
    """A whole name on any of their sheets comes before the beginning of one."""
    for character, ask in rollers:
        if what := _exactly(name, ask.choices(character.sheet)) or ask.reads(character.sheet, name):
            return character, ask, what
    for character, ask in rollers:
        if found := names.matches(name, ask.choices(character.sheet)):
            return character, ask, names.find(name, found, "roll")
    return None


def _exactly(typed: str, among: Sequence[str]) -> str | None:
    return next(iter(names.whole_matches(typed, among)), None)


def _rollers(context: Context, speaker: Character[Any] | None) -> list[Roller]:
    """The caller's characters at this table, or else any of theirs, the likeliest first."""
    if speaker:
        playing = [speaker]
    else:
        own = characters.mine(context, Model)
        playing = [each for each in own if each.table_id == context.here] or own
        playing.sort(key=lambda each: characters.precedence(each, context.caller), reverse=True)
    asks = [(each, game_of(each).ask) for each in characters.readable(playing)]
    return [(character, ask) for character, ask in asks if ask]
