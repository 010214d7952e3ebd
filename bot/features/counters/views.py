"""A counter's card, for one character or the whole party, and its settings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bot.cards import pages
from bot.cards.card import Button, Card
from bot.cards.markup import bold
from bot.cards.words import dotted
from bot.engine.core.character import Character
from bot.engine.play import counters, groups
from bot.engine.play.games import game_of
from bot.features.conditions.actions import EndScene
from bot.features.counters.actions import (
    PARTY,
    AdjustCounter,
    RemoveCounter,
    SetCounter,
    ShowCounter,
)
from rules.counters import Counter


class Held(NamedTuple):
    hero: Character[Any]
    counter: Counter


def card(whose: str, held: Sequence[Held]) -> Card:
    """`whose` is a character's ref, several with commas between, or `PARTY`."""
    hero, counter = held[0]
    move = partial(SetCounter, character=whose, name=counter.name)
    buttons, to_all = [], " each" if whose != hero.ref else ""
    if any(each.counter.value for each in held):
        buttons.append(Button(f"−1{to_all}", move(value="-1"), "primary"))
    if any(each.counter.value < each.counter.limit for each in held):
        buttons.append(Button(f"+1{to_all}", move(value="+1"), "plain" if buttons else "primary"))
    shows = ShowCounter(character=whose, name=counter.name)
    shown = Card(
        f"{hero.name}: {counter.name}",
        [counters.face(counter)],
        footnote=_how_it_works(counter),
        controls=[*buttons, Button("More", replace(shows, more=True))],
        shows=shows,
    )
    if whose == hero.ref:
        return replace(shown, accent=game_of(hero).accent, about=hero)
    lines = [f"{bold(each.hero.name)} {counters.face(each.counter)}" for each in held]
    lines = pages.first(lines, pages.ROOM // 2)
    who, about = _holders(whose, [each.hero for each in held])
    return replace(shown, title=f"{who}: {counter.name}", lines=lines, about=about)


def _holders(whose: str, heroes: Sequence[Character[Any]]) -> tuple[str, Character[Any] | None]:
    """Return what to call them, and any of them whose secrets keep the card private."""
    who = "The party" if whose == PARTY else groups.listed(heroes)
    return who, next((hero for hero in heroes if hero.secret), None)


def _how_it_works(counter: Counter) -> str:
    return dotted(
        [
            counter.resets and f"Resets to {counter.fresh:,} each {counter.resets}",
            "Only the GM raises it" if counter.gm_raises else "",
            "On the roster" if counter.on_roster else "",
        ]
    )


def settings(whose: str, held: Sequence[Held], *, for_gm: bool) -> Card:
    hero, counter = held[0]
    adjust = partial(replace, AdjustCounter(character=whose, name=counter.name))
    roster = "Take off the roster" if counter.on_roster else "Show on the roster"
    buttons = [Button(roster, adjust(on_roster=not counter.on_roster))]
    if for_gm and hero.owner:
        raising = "Let players raise it" if counter.gm_raises else "Only the GM raises it"
        buttons.append(Button(raising, adjust(gm_raises=not counter.gm_raises)))
    if for_gm and counter.resets == "scene" and not hero.profile.scene:
        buttons.append(Button("End the scene", EndScene()))
    if for_gm or not counter.gm_raises:
        if counter.resets and counter.value != counter.fresh:
            buttons.append(
                Button(f"Make it reset to {counter.value:,}", adjust(resets_to=counter.value))
            )
        remove = RemoveCounter(character=whose, name=counter.name)
        buttons.append(Button("Remove", remove, "danger"))
    shows = ShowCounter(character=whose, name=counter.name, more=True)
    return replace(card(whose, held), controls=buttons, private=True, shows=shows)


def removed(whose: str, heroes: Sequence[Character[Any]], name: str) -> Card:
    who, about = _holders(whose, heroes)
    return Card(f"{who}'s counter {name} is removed", about=about)


def state(counter: Counter) -> str:
    return f"{counter.name} is at {counter.value:,}" + f" of {counter.most}" * bool(counter.most)
