"""What the GM does from the screen, handed to the game or the feature that does it."""

from typing import Any

from bot.cards.card import Card, Form
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.controls import OUTDATED
from bot.engine.core.handlers import handles
from bot.engine.play import fights, groups, screens
from bot.engine.play.fights import card_of
from bot.engine.play.games import Game, games, games_of
from bot.engine.play.screens import Change, Npcs, Screen, Tending, whole_number
from bot.features.clocks.actions import MakeOrShowClock
from bot.features.clocks.state import FEWEST_SEGMENTS, MOST_SEGMENTS
from bot.features.requests.actions import AskForRoll
from bot.features.screen import actions
from bot.features.screen.handlers.looking import USE
from bot.features.screen.views import forms
from rules.model import Model
from rules.refusal import Refusal
from rules.text import abridged, listing

_MOST_NPCS, _MOST_NAMED, _HIGHEST_TARGET = 20, 3, 300


def _screen(context: Context, key: str) -> Screen[Any]:
    """Return a game's screen, if the caller is the GM."""
    context.require_gm(USE)
    screen = screens.of(games()[key]) if key in games() else None
    if screen is None:
        raise Refusal(OUTDATED)
    return screen


@handles(actions.OpenNpcForm, read_only=True)
def open_npc_form(context: Context, action: actions.OpenNpcForm) -> Form:
    making = _screen(context, action.game).npcs
    return forms.npcs(games()[action.game], making)


@handles(actions.MakeNpcs)
def make_npcs(context: Context, action: actions.MakeNpcs) -> Card:
    making = _screen(context, action.game).npcs
    how_many = whole_number(action.how_many, "How many", 1, _MOST_NPCS, blank=1)
    typed = (action.strength.strip(), action.defence.strip(), action.special.strip())
    return making.carry_out(context, Npcs(action.name, how_many, *typed))


def _tending(
    context: Context, action: actions.OpenTendForm | actions.Tend
) -> tuple[Character[Any], Tending[Any]]:
    hero = characters.acting(context, Model, action.character)
    screen = _screen(context, hero.profile.game)
    return hero, screen.harm if action.deed == "harm" else screen.heal


@handles(actions.OpenTendForm, read_only=True)
def open_tend_form(context: Context, action: actions.OpenTendForm) -> Form:
    hero, tending = _tending(context, action)
    sent = actions.Tend(character=hero.ref, deed=action.deed)
    return Form(f"{action.deed.capitalize()} {hero.name}", sent, tending.fields(hero.sheet))


@handles(actions.Tend)
def tend(context: Context, action: actions.Tend) -> Card:
    hero, tending = _tending(context, action)
    return tending.carry_out(context, hero, Change(action.amount, action.detail.strip()))


def _earner(context: Context, typed: str | None) -> Character[Any] | None:
    return characters.acting(context, Model, typed) if typed else None


@handles(actions.OpenAwardForm, read_only=True)
def open_award_form(context: Context, action: actions.OpenAwardForm) -> Form:
    hero = _earner(context, action.character)
    fields = _screen(context, action.game).award.fields
    sent = actions.Award(game=action.game, character=action.character)
    return Form(f"Award {hero.name if hero else 'the party'}", sent, fields)


@handles(actions.Award)
def award(context: Context, action: actions.Award) -> Card:
    hero = _earner(context, action.character)
    awarding = _screen(context, hero.profile.game if hero else action.game).award
    return awarding.carry_out(context, hero, Change(action.amount, action.detail.strip()))


@handles(actions.Fight, prefetch=[characters.whole_table])
def fight(context: Context, action: actions.Fight) -> Card:
    context.require_gm(USE)
    foes = groups.picked(context, Model, action.picked)
    played = games_of(foes)
    if len(played) != 1:
        raise Refusal("Choose foes of one game. Each game has a fight of its own.")
    [game], refs = played, ", ".join(foe.ref for foe in foes)
    game_fights = fights.of(game)
    if game_fights is None:
        return _ask_to_fight(context, game, foes)
    if game in fights.games_fighting(context):
        return game_fights.join(context, refs)
    return game_fights.start(context, None, refs)


def _ask_to_fight(context: Context, game: Game[Any], foes: list[Character[Any]]) -> Card:
    """In a game that has no scenes, a fight is the party's rolls."""
    if offstage := [foe for foe in foes if foe.offstage]:
        raise Refusal(f"{offstage[0].name} is offstage. Choose them on the screen, and Bring on.")
    against = listing(abridged([foe.plain_name for foe in foes], _MOST_NAMED))
    reason = f"A fight with {against}"
    return card_of(context, AskForRoll(roll=None, target=game.key, number=None, reason=reason))


@handles(actions.Ask)
def ask(context: Context, action: actions.Ask) -> Card:
    context.require_gm(USE)
    asking = AskForRoll(
        roll=action.roll.strip() or None,
        target=action.target,
        number=whole_number(action.number, "The target", 1, _HIGHEST_TARGET, blank=0) or None,
        reason=action.reason.strip() or None,
        damage=action.damage.strip() or None,
        clock=action.clock.strip() or None,
    )
    return card_of(context, asking)


@handles(actions.MakeClock)
def make_clock(context: Context, action: actions.MakeClock) -> Card:
    context.require_gm(USE)
    segments = whole_number(action.segments, "Segments", FEWEST_SEGMENTS, MOST_SEGMENTS)
    making = MakeOrShowClock(name=action.name, segments=segments, secret=action.secret or None)
    return card_of(context, making)
