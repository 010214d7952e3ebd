"""Sheets, lists and notes, for characters of every game."""

from typing import Any

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Card, Field, Form, Option, Select
from bot.cards.markup import bold, channel, command, small
from bot.engine import characters, seating
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import game_of
from bot.engine.handlers import handles
from bot.features.characters.actions import (
    ListCharacters,
    OpenNoteForm,
    RevealNpc,
    ShowSheet,
    WriteNote,
)
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NOTE_LIMIT, clip


def sheet_card(context: Context, hero: Character[Any]) -> Card:
    card = game_of(hero).sheet_card(context, hero)
    card.private = hero.secret
    if note := hero.profile.note:
        if pages.fits([*card.lines, note]):
            card.lines = [*card.lines, note]
        else:
            rest = Card(f"{hero.name}'s note", [note], accent=card.accent, about=hero)
            card.also = [*card.also, rest]
    return card


@handles(ShowSheet, read_only=True)
def sheet(context: Context, action: ShowSheet) -> Card:
    return sheet_card(context, characters.viewed(context, Model, action.character))


@handles(ListCharacters, read_only=True)
def listed(context: Context, action: ListCharacters) -> Card:
    """The caller's characters, and a GM's NPCs. Page 0 is the first, in a message of its own."""
    npcs = (
        [hero for hero in characters.present(context, Model) if hero.is_npc]
        if context.is_gm
        else []
    )
    own = characters.mine(context, Model)
    everyone = [*own, *npcs, *seating.retired(context)]
    if not everyone:
        hint = f"{command('help')} makes one in two taps."
        return Card("You have no characters in this server", [hint], private=True)
    seated = sorted((h for h in own if h.table_id == context.here), key=lambda h: h.profile.chosen)
    active = {hero.profile.game: hero for hero in seated}.values()
    cuts = pages.split([1] * len(everyone), most=MOST_OPTIONS // 2)
    number = min(max(action.page, 1), len(cuts))
    shown = everyone[cuts[number - 1]]
    lines = [
        f"{bold(h.name)} · {game_of(h).title}\n{small(_state(context, h, h in active))}"
        for h in shown
    ]
    options = [Option(h.name, h.ref, game_of(h).title) for h in shown if not h.profile.retired]
    return Card(
        "Your characters and NPCs" if npcs else "Your characters",
        lines,
        footnote=f"Page {number} of {len(cuts)}" if len(cuts) > 1 else "",
        controls=[
            Select("Show a sheet", ShowSheet(), "character", options),
            *pages.turners(number, len(cuts), lambda page: ListCharacters(page=page)),
        ],
        private=True,
        replace=action.page > 0,
    )


def _state(context: Context, hero: Character[Any], is_active: bool) -> str:
    if hero.profile.retired:
        return "Retired NPC" if hero.is_npc else "Retired"
    if hero.is_npc:
        numbers = "damaged" if hero.damaged else clip(game_of(hero).roster_brief(hero.sheet), 80)
        return f"{'Secret' if hero.secret else 'Revealed'} NPC · {numbers}"
    if hero.table_id == context.here:
        return "Active here" if is_active else "Seated here"
    return f"Seated in {channel(hero.table_id)}" if hero.table_id else "Not seated"


@handles(OpenNoteForm, read_only=True)
def note_form(context: Context, action: OpenNoteForm) -> Form:
    hero = characters.acting(context, Model, action.character)
    hint = "Leave it empty to remove the note"
    box = Field("Note", "text", hero.profile.note, hint, NOTE_LIMIT, required=False, long=True)
    return Form(hero.name, WriteNote(character=hero.ref, text=""), [box])


@handles(WriteNote)
def note(context: Context, action: WriteNote) -> Card:
    text = action.text
    hero, text = characters.acting(context, Model, action.character), text.strip()
    if len(text) > NOTE_LIMIT:
        raise Refusal(
            f"A note can have {NOTE_LIMIT:,} characters at most; that one has {len(text):,}."
        )
    old = hero.profile.note
    if text == old:
        return Card(f"{hero.name}'s note is unchanged", private=True)
    hero.amend(note=text)
    title = f"{hero.name} has a new note" if text else f"{hero.name}'s note is removed"
    lines = [text] * bool(text) + [small(f"It was: {clip(' '.join(old.split()), 200)}")] * bool(old)
    return Card(title, lines, accent=game_of(hero).accent, about=hero)


@handles(RevealNpc)
def reveal(context: Context, action: RevealNpc) -> Card:
    context.require_gm("reveal an NPC")
    npc = (
        characters.target(context, Model, action.target)
        if action.target
        else _only_npc(context, secret=not action.secret)
    )
    if not npc.is_npc:
        raise Refusal(f"{npc.name} is a player's character, so has no secret numbers.")
    if npc.secret == action.secret:
        raise Refusal(
            f"{npc.name}'s numbers are {'secret' if action.secret else 'public'} already."
        )
    npc.amend(revealed=not action.secret)
    if action.secret:
        return Card(f"{npc.name}'s numbers are secret again", accent=game_of(npc).accent)
    card = sheet_card(context, npc)
    card.title = f"{npc.name} is revealed"
    return card


def _only_npc(context: Context, *, secret: bool) -> Character[Any]:
    npcs = [
        hero for hero in characters.present(context, Model) if hero.is_npc and hero.secret == secret
    ]
    if not npcs:
        raise Refusal(f"This table has no {'secret' if secret else 'revealed'} NPC.")
    if len(npcs) > 1:
        raise Refusal("Name the NPC in the character option.")
    return npcs[0]
