"""A speech's card, and what is said when it is edited or deleted."""

import re
from collections.abc import Sequence
from typing import Any

from bot.cards.card import DELETED, Button, Card, Field, Form
from bot.cards.markup import RULE, bold, member, small
from bot.engine.cast import portraits
from bot.engine.core.character import Character
from bot.engine.play.games import game_of
from bot.features.speech.actions import DeleteSpeech, EditSpeech, OpenEditForm, Say
from bot.features.speech.brackets import LONGEST_TEXT, ROLL
from bot.features.speech.state import InlineRoll, Speech
from rules.text import fold

_LONGEST_BESIDE_A_PORTRAIT = 240  # characters; on a phone, it narrows them
_QUOTED = 60  # characters on each side of a roll, once its words have been edited


def speech_card(hero: Character[Any], speech: Speech, key: int) -> Card:
    lines = _words_and_dice(speech)
    portrait = portraits.of(hero)
    if portrait and len(speech.text) > _LONGEST_BESIDE_A_PORTRAIT:
        lines.insert(0, RULE)
    if speech.rolls:
        lines += [RULE, *(line for roll in speech.rolls for line in roll.working)]
    buttons = [Button("Edit", OpenEditForm(speech=key))] if speech.text else []
    delete = DeleteSpeech(speech=key, speaker=speech.speaker, channel=speech.channel)
    return Card(
        hero.name,
        lines,
        accent=game_of(hero).accent,
        portrait=portrait,
        controls=[*buttons, Button("Delete", delete)],
    )


def revised_card(hero: Character[Any], speech: Speech, key: int) -> Card:
    """The card again, with what the engine added to it the first time."""
    note = "Edited" if speech.text else "The words were deleted, and the dice stand"
    by = "" if speech.speaker == hero.owner else f" by {member(speech.speaker)}"
    added = [*speech.changes, small(f"{note}{by}" if speech.text else note)]
    return speech_card(hero, speech, key).plus(lines=added)


def speech_form(hero: Character[Any]) -> Form:
    box = _box("", hint="Rolls go in double brackets, as in [[2d6]]")
    return Form(f"Speak as {hero.name}", Say(character=hero.ref), [box])


def edit_form(speech: Speech, key: int) -> Form:
    return Form("Edit the words", EditSpeech(speech=key), [_box(speech.text)])


def edited(revised: Card, speech: Speech) -> Card:
    stay = "The dice stay as they fell, with the words that they were rolled for."
    lines = [stay] if speech.rolls or ROLL.search(speech.text) else []
    return Card("The words are edited", lines, private=True, leaves_behind=revised)


def unedited() -> Card:
    return Card("The words are as they were", ["To take them away, tap Delete."], private=True)


def deleted(speech: Speech | None, remains: Card | None) -> Card:
    """It gives the words back, in case the tap was a slip."""
    lines = ["It read:", *speech.text.splitlines()] if speech and speech.text else []
    return Card(
        "The words are deleted, and the dice stand" if remains else "Deleted",
        lines,
        private=True,
        leaves_behind=remains or DELETED,
    )


def _words_and_dice(speech: Speech) -> list[str]:
    """Return the text with its results. A die only ever stands in the words it was rolled with.

    If those have been edited, they are quoted below the new ones.
    """
    if speech.first_text in ("", speech.text):
        return _with_results(speech.text, speech.rolls)
    pieces = ROLL.split(speech.first_text)  # words and rolls, in turn
    quoted = "".join(f"[[{each}]]" if n % 2 else _ends(each) for n, each in enumerate(pieces))
    as_rolled = _with_results(quoted, speech.rolls)
    return [*speech.text.splitlines(), small("As it was rolled:"), *as_rolled]


def _ends(words: str) -> str:
    words = re.sub(r"\s+", " ", words)
    return words if len(words) <= 2 * _QUOTED else f"{words[:_QUOTED]}…{words[-_QUOTED:]}"


def _with_results(text: str, rolls: Sequence[InlineRoll]) -> list[str]:
    """Return the text's lines with each result in its place, and then those that have no place."""
    unplaced = list(rolls)

    def result(brackets: re.Match[str]) -> str:
        roll = next((each for each in unplaced if fold(each.typed) == fold(brackets[1])), None)
        if roll is None:
            return brackets[0]
        unplaced.remove(roll)
        return _result(roll)

    return [*ROLL.sub(result, text).splitlines(), *map(_result, unplaced)]


def _result(roll: InlineRoll) -> str:
    return f"🎲 {bold(roll.result)}"


def _box(text: str, hint: str = "") -> Field:
    return Field("What they say and do", "text", text, hint, LONGEST_TEXT, long=True)
