"""Any game's fight under one set of verbs, so that `/fight` and `/encounter` serve each other."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from bot.cards.card import Action, Card
from bot.cards.markup import command
from bot.engine.cast import characters, naming
from bot.engine.core.actions import type_of
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import run
from bot.engine.core.sheets import SheetType
from bot.engine.play import groups
from bot.engine.play.encounters.actions import (
    AddToEncounter,
    EndEncounter,
    RemoveFromEncounter,
    ShowEncounter,
    StartEncounter,
)
from bot.engine.play.games import Game, games, games_of
from rules.model import Model
from rules.refusal import Refusal

A = TypeVar("A", bound=Action)

Handler = Callable[[Context, A], Card]

_TOKENS = ("during", "serial", "stamp", "fight_stamp")  # the arguments that hold a `RoundToken`


class Fights(NamedTuple):
    """A game's fights. Characters are given as a typed list, or None for the usual ones."""

    word: str  # the command that they belong to
    start: Callable[[Context, str | None, str | None], Card]  # of the party, and then the foes
    join: Callable[[Context, str | None], Card]
    remove: Callable[[Context, str | None], Card]
    show: Action
    end: Action
    how_to_act: str  # a sentence that names the commands of a round


_FIGHTS: dict[str, Fights] = {}


def register(sheet_type: SheetType[Any], fights: Fights) -> None:
    _FIGHTS[sheet_type.key] = fights


def of(game: Game[Any]) -> Fights | None:
    return _FIGHTS.get(game.key)


def in_turns(attack_command: str) -> Fights:
    """Return the fights of a game that is played under `/encounter`."""
    return Fights(
        "encounter",
        start=lambda context, party, foes: card_of(
            context, StartEncounter(agents=party, foes=foes)
        ),
        join=lambda context, who: card_of(context, AddToEncounter(character=who)),
        remove=lambda context, who: card_of(context, RemoveFromEncounter(character=who)),
        show=ShowEncounter(),
        end=EndEncounter(),
        how_to_act=(
            f"{command(attack_command)} attacks, and {command('encounter next')} ends a turn."
        ),
    )


def card_of(context: Context, action: Action) -> Card:
    """Carry out an action that always answers with a card."""
    card = run(context, action)
    if not isinstance(card, Card):
        raise TypeError(f"{type(action).__name__} did not answer with a card")
    return card


def games_fighting(context: Context) -> list[Game[Any]]:
    """Return the games with a fight on in this channel; or else anywhere in the caller's sight."""
    types = [(game, game.scenes.type) for game in games().values() if game.scenes]
    here = [game for game, scene_type in types if scene_type.here(context)]
    return here or [game for game, scene_type in types if scene_type.all_on(context)]


def to_start_instead(context: Context, word: str, *typed: str | None) -> Fights | None:
    """Return the fights that the command `word` should start, if they are another command's.

    They are those of whoever is typed; or with nobody typed, those of everyone on stage.
    """
    if any(typed):
        return _foreign(word, games_of(_named(context, *typed)))
    return _foreign(word, games_of(characters.on_stage(context, Model)))


def or_else(
    word: str, instead: Callable[[Context, Fights, str | None], Card]
) -> Callable[[Handler[A]], Handler[A]]:
    """Make a handler of the command `word` turn to another game's fight, where it would refuse.

    That is the fight of whoever the action names, or else the one that is on. `instead` is given
    those names. A control is tied to its own scene, so its action is never passed on.
    """

    def decorate(handler: Handler[A]) -> Handler[A]:
        @wraps(handler)
        def handling(context: Context, action: A) -> Card:
            try:
                return handler(context, action)
            except Refusal:
                context.rewind()
                is_tied = any(getattr(action, name, None) for name in _TOKENS)
                who = _who(action)
                if is_tied or not (other := _foreign(word, _games_meant(context, who))):
                    raise
            return instead(context, other, who)

        return handling

    return decorate


def showing(context: Context, other: Fights, _who: str | None) -> Card:
    return card_of(context, other.show)


def ending(context: Context, other: Fights, _who: str | None) -> Card:
    return card_of(context, other.end)


def joining(context: Context, other: Fights, who: str | None) -> Card:
    return other.join(context, who)


def removing(context: Context, other: Fights, who: str | None) -> Card:
    return other.remove(context, who)


def naming_the_command(_context: Context, other: Fights, _who: str | None) -> Card:
    raise Refusal(f"That command is for another game. {other.how_to_act}")


def _who(action: Action) -> str | None:
    """Return the character who acts, as typed, or else the one who is aimed at."""
    action_type = type_of(action)
    arguments = filter(None, [action_type.acting, *action_type.aimed])
    return next(filter(None, (getattr(action, name) for name in arguments)), None)


def _games_meant(context: Context, who: str | None) -> list[Game[Any]]:
    if who:
        return games_of(_named(context, who))
    fighting = games_fighting(context)
    return [game for game in fighting if characters.has_seat(context, game.sheet)] or fighting


def _named(context: Context, *lists: str | None) -> list[Character[Any]]:
    """Return the characters in these typed lists, or none if any name is wrong or unclear."""
    targets = dict(context.targets)
    try:
        return [
            each
            for typed in filter(None, lists)
            for each in groups.named(context, Model, typed, lambda _character: True)
        ]
    except (Refusal, naming.Undecided):
        return []
    finally:  # asking whose game it is aims at nobody
        context.targets.clear()
        context.targets.update(targets)


def _foreign(word: str, meant: Iterable[Game[Any]]) -> Fights | None:
    """Return the fights of the first of these games, unless any of them belongs to that command."""
    found = [fights for game in meant if (fights := of(game))]
    return found[0] if found and all(each.word != word for each in found) else None
