"""The GM's requests for a roll, as they are stored and as a game's roll answers one.

A game calls `answered_by` before each of its plain rolls, so that it makes no difference whether
the roll was typed or came from the request's button.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from bot.cards.card import Card
from bot.cards.markup import NAME, NAME_END, NAME_TEXT, for_everyone, named, secret, small
from bot.engine.cast import characters
from bot.engine.core import audiences
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.core.tables import Caller
from bot.engine.core.versions import Unreadable, same
from bot.engine.play.changes import describe
from bot.engine.play.games import Harm, game_of
from rules import names
from rules.hazards import Hazard, Verdict
from rules.model import Model
from rules.text import fold
from storage.documents import Document, Want, at_table

_NAMED = re.compile(f"{NAME}([0-9a-z]*){NAME_TEXT}[^{NAME_END}]*{NAME_END}")


class Rolled(Model):
    interaction: int
    what: str
    taken: int = 0  # of the request's damage
    unseen: bool = False


class RollRequest(Model):
    roll: str  # blank, or words that fit nothing on a sheet, leave the choice to the player
    target: int | None
    reason: str
    asked: tuple[str, ...]  # refs
    results: dict[str, str] = Field(default_factory=dict)  # by ref; their names are left blank
    since: int
    table_id: int
    in_private: bool
    closed: bool = False
    channel: int | None = None
    by_name: bool = False  # one character was asked, and is awaited in any state
    damage: Hazard | None = None
    rolls: dict[str, Rolled] = Field(default_factory=dict)  # by ref

    def with_result(self, ref: str, result: str) -> "RollRequest":
        nameless = _NAMED.sub(lambda name: named(name[1], ""), result)
        return self.but(results=self.results | {ref: nameless})


ROLL_REQUEST = DocumentType("ask", RollRequest, upgrades=[same])


def prefetch(_caller: Caller, table_id: int) -> list[Want]:
    return [at_table(table_id, ROLL_REQUEST.kind)]


def results(context: Context, request: RollRequest) -> list[str]:
    """What each character rolled, under the name that it has now."""

    def name_now(name: re.Match[str]) -> str:
        character = characters.by_ref(context, Model, name[1])
        return character.name if character else "Someone"

    characters.preload(context, request.results)
    return [_NAMED.sub(name_now, result) for result in request.results.values()]


def choices(hero: Character[Any]) -> list[str]:
    ask = game_of(hero).ask
    return list(ask.choices(hero.sheet)) if ask and not hero.damaged else []


def meant(hero: Character[Any], words: str) -> list[str]:
    """The rolls of this character's that some words could mean."""
    ask = game_of(hero).ask
    if not (ask and words) or hero.damaged:
        return []
    listed = choices(hero)
    found = names.matches(words, listed)
    if not found and (read := ask.reads(hero.sheet, words)):
        found = names.matches(read, listed) or [read]
    return list(dict.fromkeys(found))


@dataclass(frozen=True)
class Answering:
    """A roll that is about to be made, and the request that it answers, if any."""

    context: Context
    hero: Character[Any]
    what: str
    key: str = ""
    request: RollRequest | None = None

    def target(self, typed: int | None) -> int | None:
        """Return the number to roll against: the GM's if this game allows it, or else `typed`."""
        request, ask = self.request, game_of(self.hero).ask
        if request is None or ask is None:
            return typed
        if request.target is not None and request.target in ask.targets:
            return request.target
        return None if request.damage else typed

    def settle(self, card: Card, verdict: Verdict | None) -> Card:
        """Record the roll on the request, and deal its damage. Return the card with that added."""
        context, request, game = self.context, self.request, game_of(self.hero)
        if request is None:
            return card
        notes = [] if context.roll_request else ["That answers the GM's request."]
        if request.target not in (None, self.target(None)):
            notes.append(
                f"{game.title} cannot take a target of {request.target}, so it plays no part."
            )
        is_secluded = context.secluded and context.caller.channel != request.channel
        is_private = card.is_private or context.hidden
        rolled = Rolled(
            interaction=context.caller.interaction,
            what=self.what,
            taken=request.damage.taken(verdict or "failure") if request.damage else 0,
            unseen=is_secluded or is_private,
        )
        return self.record(request, rolled, card, card.title).plus(lines=list(map(small, notes)))

    def record(self, request: RollRequest, rolled: Rolled, card: Card, result: str) -> Card:
        """Deal a roll's damage, and store its `result` with what that damage really did."""
        context, hero, game = self.context, self.hero, game_of(self.hero)
        if request.damage and game.ask and game.ask.harm:
            harm = Harm(rolled.taken, request.damage.kind, rolled.what)
            before = game.tracked_stats(hero.sheet)
            hurt = game.ask.harm(context, hero, harm) if rolled.taken else Card("No damage")
            lines = [secret(hero, line) for line in (hurt.title, *hurt.lines)]
            card = card.plus(lines=lines, also=hurt.also)
            done = describe(before, game.tracked_stats(hero.sheet))
            result += f" · {secret(hero, done, 'hurt') if done else 'no damage'}"
        result = f"{hero.name} rolled in private" if rolled.unseen else for_everyone(result)
        request = request.with_result(hero.ref, result)
        ROLL_REQUEST.put(context, request.but(rolls=request.rolls | {hero.ref: rolled}), self.key)
        return card


def answered_by(context: Context, hero: Character[Any], what: str) -> Answering:
    """The request whose button was pressed, or else the oldest that asks for just this roll.

    `what` is the roll's name, as `Ask.choices` or `Ask.reads` gives it.
    """
    for key, request in _involving(context, hero):
        if request.closed or hero.ref in request.results:
            continue
        if context.roll_request:
            is_answered = key == context.roll_request
        else:
            is_answered = _asks_for(context, request, hero, what)
        if is_answered:
            return Answering(context, hero, what, key, request)
    return Answering(context, hero, what)


def _involving(context: Context, hero: Character[Any]) -> Iterator[tuple[str, RollRequest]]:
    """Yield the requests that ask this character. Damaged ones are skipped, so it can roll."""
    for stored in context.session.find(at_table(context.table_id, ROLL_REQUEST.kind)):
        try:
            request = ROLL_REQUEST.shape.read(stored)
        except Unreadable:
            continue
        if hero.ref in request.asked:
            yield stored.key.partition(":")[2], request


def _asks_for(context: Context, request: RollRequest, hero: Character[Any], what: str) -> bool:
    """Return whether a roll answers a request. A private or any-roll one needs its channel."""
    is_here = context.caller.channel == (request.channel or context.home)
    if wanted := meant(hero, request.roll):
        audience = audiences.of_play_in(request.channel or context.home)
        is_seen = not request.in_private and audiences.includes(context, audience)
        return fold(what) in map(fold, wanted) and (is_here or is_seen)
    return is_here


def amend(
    context: Context, hero: Character[Any], card: Card, *, roll: int, result: str, verdict: Verdict
) -> Card:
    """Say that the roll made in the interaction `roll` has changed, as by a Fudge point.

    If it answered a request, that shows the new `result`, and its damage is dealt afresh. Return
    the card with that damage added.
    """
    ask = game_of(hero).ask
    for key, request in _involving(context, hero):
        rolled = request.rolls.get(hero.ref)
        if ask is None or rolled is None or rolled.interaction != roll:
            continue
        earlier = rolled.taken
        if request.damage:
            if rolled.taken and ask.lift_harm:
                ask.lift_harm(hero, Harm(rolled.taken, request.damage.kind, rolled.what))
            rolled = rolled.but(taken=request.damage.taken(verdict))
        answering = Answering(context, hero, rolled.what, key, request)
        card = answering.record(request, rolled, card, result)
        if earlier:
            instead = small(f"That is in place of the {earlier} damage taken before.")
            card = card.plus(lines=[secret(hero, instead)])
    return card


def withdraw(context: Context, hero: Character[Any], *, roll: int) -> list[Document]:
    """Take an undone roll off the request that it answered. Return the changed documents."""
    reopened = []
    for key, request in _involving(context, hero):
        if (rolled := request.rolls.get(hero.ref)) and rolled.interaction == roll:
            results = {ref: each for ref, each in request.results.items() if ref != hero.ref}
            rolls = {ref: each for ref, each in request.rolls.items() if ref != hero.ref}
            ROLL_REQUEST.put(context, request.but(results=results, rolls=rolls), key)
            reopened.append(context.session.changed[f"{ROLL_REQUEST.kind}:{key}"])
    return reopened
