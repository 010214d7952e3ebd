"""The cards that give a newcomer a character and a practice scene."""

from dataclasses import replace
from typing import Any

from bot.cards.card import Button, Card, Field, Form
from bot.cards.markup import RULE, bold, command, small
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.games import Game, Guide
from bot.engine.play.guides import ChooseArchetype, Lesson, ShowSheet
from bot.features.help.actions import MakeCharacter, NameCharacter, Practise, ShowHelp
from rules.text import NAME_LIMIT


def archetypes_card(game: Game[Any], guide: Guide, *, playing: Character[Any] | None) -> Card:
    lines = [RULE, *(f"{bold(each.title)}\n{small(each.pitch)}" for each in guide.archetypes)]
    if playing:
        lines += [
            RULE,
            (
                f"You already play {bold(playing.name)} here. A new character acts in their place,"
                f" until you switch back with {command('character use')}."
            ),
        ]
    choices = [
        Button(each.title, NameCharacter(game=game.key, archetype=each.title), "primary")
        for each in guide.archetypes
    ]
    return Card(
        "Who do you want to be?",
        lines,
        footnote="You choose the name next.",
        accent=game.accent,
        controls=[*choices, Button("Back", ShowHelp(topic=game.title))],
        private=True,
        replace=True,
    )


def name_form(chosen: NameCharacter, offered: str) -> Form:
    return Form(
        f"Name your character: {chosen.archetype}",
        MakeCharacter(game=chosen.game, archetype=chosen.archetype),
        [Field("Name", "name", offered, limit=NAME_LIMIT)],
    )


def ready_card(context: Context, game: Game[Any], guide: Guide, hero: Character[Any]) -> Card:
    card = game.sheet_card(context, hero)
    first = [guide.first_roll(hero), Button("Practice scene", Practise(game=game.key))]
    return replace(
        card,
        title=f"{hero.name} is ready",
        controls=[first, *card.controls],
        shows=card.shows or ShowSheet(character=hero.ref),
    )


def lesson_card(
    game: Game[Any], lesson: Lesson, action: Practise, *, seed: int, has_character: bool
) -> Card:
    buttons = [
        Button(move, replace(action, seed=seed, moves=f"{action.moves}{place}"), "primary")
        for place, move in enumerate(lesson.moves)
    ]
    if not buttons:
        if action.in_server and not has_character:
            buttons.append(Button("Make me a character", ChooseArchetype(game=game.key), "good"))
        buttons += [
            Button("Practise again", replace(action, seed=None, moves="")),
            Button("Back", ShowHelp(topic=game.title, in_server=action.in_server)),
        ]
    notes = [lesson.footnote, "Practice: no sheet changes."]
    return Card(
        lesson.title,
        lesson.lines,
        footnote="\n".join(filter(None, notes)),
        accent=lesson.accent,
        controls=buttons,
        private=True,
        replace=True,
    )
