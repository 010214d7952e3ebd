"""Refilling what the GM ticks, in every game at the table at once."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from bot.cards.card import Button, Card, Option, Select
from bot.cards.markup import bold, small
from bot.engine import characters
from bot.engine.autocomplete import Suggester
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import Game, game_of, games
from bot.engine.handlers import handles
from bot.features.tables.actions import ChooseRefills, Refill, RefillTicked
from rules import names
from rules.dice.source import Dice
from rules.model import Model
from rules.refusal import Refusal
from rules.text import count, fold, listing

EVERYTHING = "Everything"

_MOST_NAMED, _MOST_IN_A_TITLE = 8, 2


def _labels(played: Iterable[Game[Any]]) -> list[str]:
    return list(dict.fromkeys(each.label for game in played for each in game.refreshes))


def _games_of(characters: Sequence[Character[Any]]) -> list[Game[Any]]:
    keys = {character.profile.game for character in characters}
    return [game for key, game in games().items() if key in keys]


def _whom(context: Context, target: str | None) -> list[Character[Any]]:
    context.require_gm("refresh characters")
    found = (
        [characters.target(context, Model, target)] if target else characters.party(context, Model)
    )
    if not found:
        raise Refusal("Nobody is seated here. To refresh an NPC, name it in the character option.")
    return found


@handles(ChooseRefills, read_only=True)
def menu(context: Context, action: ChooseRefills) -> Card:
    whom = _whom(context, action.target)
    name, ref = (whom[0].name, whom[0].ref) if action.target else ("the party", None)
    titles = {each.label: game.title for game in _games_of(whom) for each in game.refreshes}
    options = [Option(label, label, title) for label, title in titles.items()]
    if not options:
        raise Refusal(f"There is nothing to refill for {name}.")
    ticks = Select(
        "Tick what to refill",
        RefillTicked(labels=[], target=ref),
        "labels",
        options,
        most=len(options) + 1,
    )
    everything = Button(EVERYTHING, Refill(what=EVERYTHING, target=ref))
    return Card(f"Refresh {name}", controls=[ticks, everything], private=True)


@handles(Refill)
def refresh(context: Context, action: Refill) -> Card:
    whom = _whom(context, action.target)
    if label := _spellings().get(fold(action.what)):
        return _refill(context, whom, [label])
    parts = [
        part.replace("_", " ") for part in re.split(r"[,;+&]| and ", action.what) if part.strip()
    ]
    if any(fold(part) in ("all", "everything") for part in parts):
        return _refill(context, whom, _labels(_games_of(whom)))
    return _refill(context, whom, [_meant(part) for part in parts or [action.what]])


@cache
def _spellings() -> dict[str, str]:
    """Each refill's label, by the ways of typing it in full."""
    return {
        fold(spelling): each.label
        for game in games().values()
        for each in game.refreshes
        for spelling in (each.key.replace("_", " "), each.label)
    }


def _meant(typed: str) -> str:
    known = _spellings()
    labels = {known[spelling] for spelling in names.matches(typed, known)}
    if len(labels) == 1:
        return labels.pop()
    return names.find(typed, list(dict.fromkeys(known.values())), "thing to refill")


@handles(RefillTicked)
def ticked(context: Context, action: RefillTicked) -> Card:
    return _refill(context, _whom(context, action.target), action.labels)


class _Watched:
    """Dice that note their faces, so that a refill which rolls needs no wording of its own."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.whose = ""
        self._faces: dict[str, list[str]] = {}

    def roll(self, count: int, sides: int) -> list[int]:
        faces = self._dice.roll(count, sides)
        rolled = self._faces.setdefault(f"{count if count > 1 else ''}d{sides}", [])
        rolled.append(f"{self.whose} {bold(' '.join(map(str, faces)))}")
        return faces

    def lines(self) -> list[str]:
        return [f"{dice}: {' · '.join(rolled)}" for dice, rolled in self._faces.items()]


def _refill(context: Context, whom: Sequence[Character[Any]], labels: Sequence[str]) -> Card:
    labels = list(dict.fromkeys(labels))
    if not set(labels) & set(_labels(_games_of(whom))):
        nobody = f"{whom[0].name} has no" if len(whom) == 1 else "Nobody seated here has"
        raise Refusal(f"{nobody} {listing(labels, 'or') or 'pools'} to refill.")
    changed, lines, dice = [], [], _Watched(context)
    watched = Context(context.session, context.caller, dice, context.now)
    for hero in whom:
        dice.whose = hero.name
        if hero.damaged:
            lines.append(f"{hero.name}'s sheet is damaged, and was left out.")
            continue
        sheet = hero.sheet
        for each in game_of(hero).refreshes:
            if each.label in labels:
                sheet = each.refill(watched, sheet)
        if sheet != hero.sheet:
            hero.save(sheet)
            changed.append(hero.name)
    who = listing(changed) if len(changed) <= _MOST_NAMED else count(len(changed), "character")
    lines += dice.lines()
    if changed or not context.rolled:
        lines.append(small(f"For {who}" if changed else "Nothing needed refilling"))
    what = listing(labels)
    if len(labels) > _MOST_IN_A_TITLE:
        what, lines = whom[0].name if len(whom) == 1 else "the party", [what, *lines]
    return Card(f"The GM refreshes {what}", lines, about=whom[0])


CHOICES = Suggester(lambda _context, _options: [EVERYTHING, *_labels(games().values())])
