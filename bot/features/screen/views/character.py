"""One character: what the GM can do to them, and the menu behind their sheet."""

from typing import Any

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.markup import italic, small
from bot.engine.cast import effects
from bot.engine.cast.stage import BringOn
from bot.engine.core.character import Character
from bot.engine.play import belongings, counters, screens
from bot.engine.play.games import game_of
from bot.engine.play.guides import ShowSheet
from bot.engine.play.screens import ShowSheetMenu
from bot.features.characters.actions import OpenNoteForm, PrintSheet
from bot.features.conditions.actions import ShowConditions
from bot.features.counters.actions import ShowCounter
from bot.features.history.actions import Undo
from bot.features.items.actions import ListItems
from bot.features.journal.actions import ShowJournal
from bot.features.screen import actions
from bot.features.screen.views.table import BACK, awarding
from bot.features.speech.actions import OpenSpeechForm
from rules.text import count


def for_gm(hero: Character[Any]) -> Card:
    game, ref = game_of(hero), hero.ref
    lines = [game.roster_line(hero.sheet)]
    lines += [italic(names)] if (names := effects.condition_names(hero)) else []
    lines += [small("Offstage: the players know nothing of them")] if hero.offstage else []
    story = [Button("Ask for a roll", actions.OpenTableForm(form="ask", target=ref))]
    if hero.is_npc:
        story.append(Button("Speak as", OpenSpeechForm(character=ref)))
    elif screens.of(game):
        story.append(Button("Award", awarding(game, ref)))
    last = [Button("Sheet", ShowSheet(character=ref, private=True))]
    if hero.profile.conditions:
        last.append(Button("Lift a condition", ShowConditions(character=ref)))
    return Card(
        hero.name,
        lines,
        accent=game.accent,
        controls=[
            [Button("Bring on", BringOn(refs=[ref]), "primary")] if hero.offstage else [],
            [*_tending(hero), _adding("Add a condition", hero, "condition")],
            story,
            [*last, BACK],
        ],
        private=True,
        replace=True,
        shows=actions.ShowCharacter(target=ref),
    )


def _tending(hero: Character[Any]) -> list[Button]:
    screen = screens.of(game_of(hero))
    if screen is None:
        return []
    deeds: dict[actions.Deed, screens.Tending[Any]] = {"harm": screen.harm}
    if screen.is_hurt(hero.sheet):
        deeds["heal"] = screen.heal
    buttons = []
    for deed, tending in deeds.items():
        form = actions.OpenTendForm(character=hero.ref, deed=deed)
        at_once = actions.Tend(character=hero.ref, deed=deed)
        buttons.append(Button(deed.capitalize(), form if tending.fields(hero.sheet) else at_once))
    return buttons


def menu(hero: Character[Any], *, may_play: bool) -> Card:
    """What a sheet has no room for. Someone who cannot play the character can only look."""
    ref, held = hero.ref, counters.of(hero)
    items = Button("Items", ListItems(character=ref))
    conditions = Button("Conditions", ShowConditions(character=ref))
    options = [Option(each.name, each.name) for each in held]
    counter = Select("Open a counter", ShowCounter(character=ref, name=""), "name", options)
    last = [Button("Journal", ShowJournal()), Button("Print", PrintSheet(character=ref))]
    controls: list[Control | list[Button]] = [[items, conditions], counter, last]
    if may_play:
        adding = [_adding(f"+ {form.capitalize()}", hero, form) for form in _FORMS]
        last += [Button("Note", OpenNoteForm(character=ref)), Button("Undo", Undo(character=ref))]
        controls = [[items, conditions, *_advancing(hero)], adding, counter, last]
    counts = [
        count(len(belongings.of(hero)), "item"),
        count(len(hero.profile.conditions), "condition"),
        count(len(held), "counter"),
    ]
    return Card(
        hero.name,
        [small(" · ".join(counts))],
        accent=game_of(hero).accent,
        controls=controls,
        private=True,
        about=hero,
        shows=ShowSheetMenu(character=ref),
    )


_FORMS: tuple[actions.SheetForm, ...] = ("item", "condition", "counter")


def _advancing(hero: Character[Any]) -> list[Button]:
    screen = screens.of(game_of(hero))
    advance = screen.advance(hero) if screen and hero.finished else None
    return [Button("Advance", advance)] if advance else []


def _adding(label: str, hero: Character[Any], form: actions.SheetForm) -> Button:
    return Button(label, actions.OpenSheetForm(character=hero.ref, form=form))
