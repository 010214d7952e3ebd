"""The forms that are the same in every game. Most of them send another feature's action."""

from typing import Any

from bot.cards.card import Field, Form
from bot.engine.core.character import Character
from bot.engine.play.games import Game
from bot.engine.play.screens import Making
from bot.features.clocks.actions import PassTime
from bot.features.clocks.state import USUAL_SEGMENTS
from bot.features.conditions.actions import AddCondition
from bot.features.counters.actions import SetCounter
from bot.features.items.actions import AddItem
from bot.features.screen import actions
from rules.text import NAME_LIMIT


def _name(hint: str = "") -> Field:
    return Field("Name", "name", hint=hint, limit=NAME_LIMIT)


def _optional(label: str, fills: str, hint: str = "") -> Field:
    return Field(label, fills, hint=hint, required=False)


_ITEM = [_name("Such as Rope, or 3 torches"), _optional("Description", "description")]


def npcs(game: Game[Any], making: Making) -> Form:
    fields = [_name(), Field("How many", "how_many", "1"), *making.fields]
    return Form(f"New {game.title} NPC", actions.MakeNpcs(game=game.key), fields)


def for_table(form: actions.TableForm, asked: Character[Any] | None) -> Form:
    if form == "loot":
        return Form("Put out loot", AddItem(character=None, name="", loot=True), _ITEM)
    if form == "time":
        span = Field("How long", "span", hint="Such as 3 days, or 1d6 hours")
        return Form("Pass time", PassTime(span=""), [span])
    if form == "ask":
        return _asking(asked)
    fields = [_name("Such as The chase"), Field("Segments", "segments", str(USUAL_SEGMENTS))]
    return Form(f"New {form}", actions.MakeClock(secret=form == "secret clock"), fields)


def _asking(asked: Character[Any] | None) -> Form:
    return Form(
        f"Ask {asked.name if asked else 'the party'} for a roll",
        actions.Ask(target=asked.ref if asked else None),
        [
            _optional("What to roll", "roll", "Left empty, they choose"),
            _optional("Target or difficulty", "number"),
            _optional("What is at stake", "reason"),
            _optional("Damage on a failure", "damage", "Such as 3, or 2d6 fire"),
            _optional("A clock that it ticks", "clock"),
        ],
    )


def for_sheet(form: actions.SheetForm, hero: Character[Any]) -> Form:
    title = f"New {form} for {hero.name}"
    if form == "item":
        return Form(title, AddItem(character=hero.ref, name=""), _ITEM)
    if form == "counter":
        fields = [_name("Such as Ammo"), Field("Value", "value", "0")]
        return Form(title, SetCounter(character=hero.ref, name=""), fields)
    fields = [
        _name("Such as Poisoned"),
        _optional("Modifier", "modifier", "A number, advantage or disadvantage"),
        _optional("Until", "until", "Such as 3 rounds, the scene, or 2 days"),
    ]
    return Form(title, AddCondition(character=hero.ref, name=""), fields)
