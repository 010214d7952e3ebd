"""A speech's card, and what is said when it is edited or deleted."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import DELETED, Accent, Button, Card, Field, Form
from bot.cards.markup import RULE, bold, member, small, verbatim
from bot.cards.prose import DIE, formatted, without_dice
from bot.engine.cast import portraits, stage
from bot.engine.core.context import Context
from bot.engine.live.redaction import GM_ONLY
from bot.engine.play.games import game_of
from bot.features.journal.views import links
from bot.features.speech.actions import DeleteSpeech, EditSpeech, OpenEditForm, ReadWhisper, Say
from bot.features.speech.brackets import LONGEST_TEXT
from bot.features.speech.speakers import Speaker
from bot.features.speech.state import NARRATOR, InlineRoll, Speech
from bot.features.speech.whispers import Listeners
from rules.prose import BRACKETS
from rules.text import clip, fold, listing, quoted

QUOTE = verbatim("> ")  # draws a bar beside the line that it begins

_LONGEST_BESIDE_A_PORTRAIT = 240  # characters; on a phone, it narrows them
_QUOTED = 60  # characters on each side of a roll, once its words have been edited
_NARRATION = 0x7E6BC4  # an accent


def speech_card(context: Context, speaker: Speaker, speech: Speech, key: int) -> Card:
    """A mark before the name and a bar beside the words keep both from passing for a roll."""
    hero, lines = speaker.hero, _words_and_dice(speech)
    portrait = portraits.of(hero) if hero else None
    if portrait and len(speech.text) > _LONGEST_BESIDE_A_PORTRAIT:
        lines.insert(0, RULE)
    if speech.rolls:
        lines += [RULE, *(line for roll in speech.rolls for line in roll.working)]
    buttons = []
    if speech.text and context.user == speech.speaker:
        buttons.append(Button("Edit", OpenEditForm(speech=key)))
    if context.user == speech.speaker or context.is_gm:
        buttons.append(_delete(speech, key))
    to_pages = links(context, speech.links, public=not speech.to)
    is_narration = speaker.voice == NARRATOR
    name = f"{'📜' if is_narration else '💬'} {speaker.name}"
    return Card(
        f"{name} whispers to {speech.to}" if speech.to else name,
        lines,
        footnote="Narrated by the GM" if is_narration else "",
        accent=game_of(hero).accent if hero else _NARRATION if is_narration else Accent.PLAIN,
        portrait=portrait,
        controls=[to_pages, *buttons] if to_pages else buttons,
    )


def _delete(speech: Speech, key: int) -> Button:
    delete = DeleteSpeech(speech=key, speaker=speech.speaker, channel=speech.channel)
    return Button("Delete", delete)


def dice_alone(context: Context, speaker: Speaker, speech: Speech, key: int) -> Card:
    """What is left of a speech with rolls, once it has been undone."""
    card = revised_card(context, speaker, speech, key)
    return replace(card, portrait=None, controls=[_delete(speech, key)])


def revised_card(context: Context, speaker: Speaker, speech: Speech, key: int) -> Card:
    """The card again, with what the engine added to it the first time."""
    note = "Edited" if speech.text else "The words were deleted, and the dice stand"
    is_anothers = speaker.hero and speech.speaker != speaker.hero.owner
    by = f" by {member(speech.speaker)}" if is_anothers else ""
    added = [*speech.changes, small(f"{note}{by}" if speech.text else note)]
    return speech_card(context, speaker, speech, key).plus(lines=added)


def whisper_sign(
    context: Context, speaker: Speaker, to: Listeners, key: int, awaited: Sequence[int]
) -> Card:
    """What the table sees of a whisper. An NPC that the party has not met is not named."""
    is_unmet = speaker.hero and stage.is_unknown(context, speaker.hero)
    return Card(
        f"💬 {'Someone' if is_unmet else speaker.name} whispers to {to.names}",
        [small(f"For {listing(map(member, awaited))}")] if awaited else [],
        controls=[Button("Read", ReadWhisper(speech=key), "primary")],
        ping=() if context.secluded else awaited,  # a ping would let them into a private thread
    )


def whisper_read(context: Context, speaker: Speaker, speech: Speech, key: int) -> Card:
    return replace(speech_card(context, speaker, speech, key), private=True)


def disguise(speaker: Speaker) -> list[Card]:
    """The GM's reminder of who is behind a false name, if anyone is."""
    if speaker.disguised is None:
        return []
    return [Card(GM_ONLY, [f"{speaker.voice} is {speaker.disguised.name}"], private=True)]


def only_words(titles: Sequence[str]) -> list[Card]:
    """Tell the speaker which brackets held neither a roll nor a page that they may read."""
    named = listing([quoted(clip(title, 40)) for title in titles], "or") if titles else ""
    why = f"You have no roll or page called {named}."
    return [Card("Posted as plain words", [why], private=True)] if titles else []


def speech_form(speaker: Speaker, to: str | None) -> Form:
    box = _box("", hint="Rolls and journal pages go in double brackets, as in [[2d6]]")
    hero = speaker.hero or speaker.disguised
    say = Say(character=hero.ref if hero else None, voice=speaker.voice or None, to=to)
    return Form(f"{'Whisper' if to else 'Speak'} as {speaker.name}", say, [box])


def edit_form(speech: Speech, key: int) -> Form:
    return Form("Edit the words", EditSpeech(speech=key), [_box(speech.text)])


def edited(revised: Card, speech: Speech) -> Card:
    stay = "The dice stay as they fell, with the words that they were rolled for."
    lines = [stay] if speech.rolls or BRACKETS.search(speech.text) else []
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
        return _with_results(speech.text, speech.rolls, speech.links)
    pieces = BRACKETS.split(speech.first_text)  # words and rolls, in turn
    cut = "".join(f"[[{each}]]" if n % 2 else _ends(each) for n, each in enumerate(pieces))
    as_rolled = _with_results(cut, speech.rolls, speech.links)
    return [*_with_results(speech.text, (), speech.links), small("As it was rolled:"), *as_rolled]


def _ends(words: str) -> str:
    words = re.sub(r"\s+", " ", words)
    if len(words) <= 2 * _QUOTED or "||" in words:  # a cut could open a spoiler
        return words
    return f"{words[:_QUOTED]}…{words[-_QUOTED:]}"


def _with_results(text: str, rolls: Sequence[InlineRoll], titles: Sequence[str]) -> list[str]:
    """Return the text's lines with each result in its place, and then those that have no place."""
    unplaced = list(rolls)

    def result(typed: str) -> str:
        wanted = fold(typed)
        roll = next((each for each in unplaced if fold(without_dice(each.typed)) == wanted), None)
        if roll is None:
            return typed.strip() if wanted in map(fold, titles) else f"[[{typed}]]"
        unplaced.remove(roll)
        return _result(roll)

    words = [QUOTE + line.replace(QUOTE, "┃ ") for line in formatted(text, result)]  # none nest
    return [*words, *map(_result, unplaced)]


def _result(roll: InlineRoll) -> str:
    return f"{DIE} {bold(without_dice(roll.result))}"


def _box(text: str, hint: str = "") -> Field:
    return Field("What they say and do", "text", text, hint, LONGEST_TEXT, long=True)
