"""A newcomer's first steps: a ready character, and a practice scene."""

from typing import Any

from bot.cards.card import Card, Form
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context, seeded_dice
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import seating
from bot.engine.play.games import Game, Guide, games
from bot.engine.play.guides import Archetype, ChooseArchetype
from bot.features.help import catalogue
from bot.features.help.actions import MakeCharacter, NameCharacter, Practise
from bot.features.help.views import first_steps as views
from rules import names
from rules.refusal import Refusal

_SEEDS = 999_983  # a prime, as the low bits of an interaction's id hardly vary


@handles(ChooseArchetype, read_only=True)
def choose_archetype(context: Context, action: ChooseArchetype) -> Card:
    game, guide = _guide(action.game)
    return views.archetypes_card(game, guide, playing=_playing(context, game))


@handles(NameCharacter, read_only=True)
def name_character(context: Context, action: NameCharacter) -> Form:
    archetype = _archetype(action.game, action.archetype)
    offered = [archetype.name, *_guide(action.game)[1].spare_names]
    return views.name_form(action, seating.free_name(context, offered))


@handles(MakeCharacter)
def make_character(context: Context, action: MakeCharacter) -> Card:
    game, guide = _guide(action.game)
    sheet = _archetype(action.game, action.archetype).sheet(context)
    hero = seating.create(context, action.name, sheet)
    if excess := game.earned(hero):  # a house rule can set lower limits than it was built to
        require_approval(context, f"{hero.name} asks to start beyond the limits", details=excess)
    return views.ready_card(context, game, guide, hero)


@handles(Practise, read_only=True)
def practise(context: Context, action: Practise) -> Card:
    """Play the scene from its start, on a copy of the sheet. Nothing of it is ever stored."""
    game, guide = _guide(action.game)
    seed = context.caller.interaction % _SEEDS if action.seed is None else action.seed
    dice = seeded_dice(seed)
    hero = _playing(context, game)
    if hero and not hero.damaged and not hero.unable:
        lessons = guide.practice(hero.name, hero.sheet, dice)
    else:
        stand_in = guide.archetypes[0]
        lessons = guide.practice(stand_in.name, stand_in.sheet(dice), dice)
    lesson = next(lessons)
    for place in map(int, action.moves):
        if place >= len(lesson.moves):
            raise Refusal("Your character has changed since this practice began. Start it again.")
        lesson = lessons.send(lesson.moves[place])
    return views.lesson_card(game, lesson, action, seed=seed, has_character=hero is not None)


def _guide(key: str) -> tuple[Game[Any], Guide]:
    return catalogue.guides()[games()[key].title]


def _archetype(key: str, title: str) -> Archetype[Any]:
    _game, guide = _guide(key)
    return names.find(title, guide.archetypes, "archetype", lambda each: each.title)


def _playing(context: Context, game: Game[Any]) -> Character[Any] | None:
    if not characters.has_seat(context, game.sheet):
        return None
    return characters.chosen(context, game.sheet, None)
