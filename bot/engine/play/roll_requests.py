"""The GM's requests for a roll, as they are stored and as a game's roll answers one.

A game calls `answered_by` before each of its plain rolls, so that it makes no difference whether
the roll was typed or came from the request's button. A typed roll that may or may not be an answer
is put to the player first.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field

from bot.cards.audience import Audience
from bot.cards.card import Action, Card
from bot.cards.markup import NAME, NAME_END, NAME_TEXT, for_everyone, named, secret, small
from bot.engine.cast import characters
from bot.engine.cast.naming import Ambiguous, Reading
from bot.engine.core import audiences
from bot.engine.core.actions import action, type_of
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.controls import packed
from bot.engine.core.documents import DocumentType
from bot.engine.core.tables import Caller
from bot.engine.core.versions import Unreadable, same
from bot.engine.play.changes import describe
from bot.engine.play.games import Harm, game_of, sheet_in_play
from rules import names
from rules.hazards import Hazard, Verdict
from rules.model import Model
from rules.refusal import Refusal
from rules.text import clip, fold
from storage.documents import Document, Want, at_table

_NAMED = re.compile(f"{NAME}([0-9a-z]*){NAME_TEXT}[^{NAME_END}]*{NAME_END}")
_TICKS: dict[Verdict | None, int] = {"success": 2, "partial": 1}  # unless a game gives its own
_MOST_OFFERED = 3  # requests, for a roll that could answer any of them

NO_REQUEST = "-"  # in place of a key, for a roll that is to answer none


@action("ask.typed")
class RollAsMeant:
    """A typed command again, now that its player has said which request it answers, if any."""

    key: str
    hero: str  # a ref
    what: str  # the roll that they were asked about, as speech can hold several
    command: list[Any]  # packed


class Superseded(Model):
    """How a roll stood until the interaction that amended it."""

    until: int
    result: str
    taken: int
    ticked: int


class Rolled(Model):
    interaction: int
    what: str
    taken: int = 0  # of the request's damage
    unseen: bool = False
    ticked: int = 0  # how far it moved the request's clock
    earlier: tuple[Superseded, ...] = ()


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
    by_name: bool = False  # each was asked by name, and is awaited in any state
    damage: Hazard | None = None
    rolls: dict[str, Rolled] = Field(default_factory=dict)  # by ref
    hidden: bool = False  # each result is for its own player and the GM
    clock: str = ""  # the key of one that the results tick

    @property
    def wanted(self) -> str:
        """What it asks for: "Burglar against 20"."""
        against = "" if self.target is None else f" against {self.target}"
        return f"{self.roll or 'a roll'}{against}"

    @property
    def stakes(self) -> str:
        """Why it was asked and what failing costs, if the GM said."""
        told = [self.reason]
        if damage := self.damage:
            cost = f"{damage.amount} {damage.kind}".strip()
            told.append(f"failing costs {cost} damage{', and success half' if damage.half else ''}")
        return " · ".join(filter(None, told))

    def with_result(self, ref: str, result: str) -> "RollRequest":
        nameless = _NAMED.sub(lambda name: named(name[1], ""), result)
        return self.but(results=self.results | {ref: nameless})


ROLL_REQUEST = DocumentType("ask", RollRequest, upgrades=[same, same])

# Moves the clock with this key by some ticks. It gives how far it went, and the card with the news.
Ticker = Callable[[Context, str, int, Card], tuple[int, Card]]
_TICKERS: list[Ticker] = []


def tick_clocks_with(ticker: Ticker) -> None:
    """Register what moves a clock, since clocks are a feature's and not the engine's."""
    _TICKERS.append(ticker)


def _tick(context: Context, request: RollRequest, by: int, card: Card) -> tuple[int, Card]:
    return _TICKERS[0](context, request.clock, by, card) if request.clock and by else (0, card)


def prefetch(_caller: Caller, table_id: int) -> list[Want]:
    return [at_table(table_id, ROLL_REQUEST.kind)]


def results(context: Context, request: RollRequest, *, privately: bool = False) -> list[str]:
    """What each character rolled, under the name that it has now.

    Hidden results are left untold, except `privately` those that the caller may see.
    """

    def told(ref: str, result: str) -> str:
        hero = characters.by_ref(context, Model, ref)
        if not (request.hidden and ref in request.rolls):
            return result
        roller = Audience(members=(hero.owner,) if hero and hero.owner else ())
        if privately and audiences.includes(context, roller):
            return result
        return f"{named(ref[1:], '')} rolled in private"

    def name_now(name: re.Match[str]) -> str:
        character = characters.by_ref(context, Model, name[1])
        return character.name if character else "Someone"

    characters.preload(context, request.results)
    return [_NAMED.sub(name_now, told(*each)) for each in request.results.items()]


def choices(hero: Character[Any]) -> list[str]:
    ask = game_of(hero).ask
    return list(ask.choices(sheet_in_play(hero))) if ask and not hero.damaged else []


def meant(hero: Character[Any], words: str) -> list[str]:
    """The rolls of this character's that some words could mean."""
    ask = game_of(hero).ask
    if not (ask and words) or hero.damaged:
        return []
    listed = choices(hero)
    found = names.matches(words, listed)
    if not found and (read := ask.reads(sheet_in_play(hero), words)):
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
        """Return the number to roll against: the GM's if this game allows it, or else `typed`.

        If that would replace a typed number, the player is asked first.
        """
        request, ask = self.request, game_of(self.hero).ask
        if request is None or ask is None:
            return typed
        if request.target is not None and request.target in ask.targets:
            target: int | None = request.target
        else:
            target = None if request.damage or request.clock else typed
        if typed not in (None, target) and not self.context.roll_request:
            if self.context.approved:  # its player is not there to be asked
                raise Refusal(
                    f"The GM has asked {self.hero.name} for {request.wanted}. Answer that first, or"
                    " roll again with no target."
                )
            raise _question(self.hero, self.what, [(self.key, request)], f"No, against {typed}")
        return target

    def settle(self, card: Card, verdict: Verdict | None, ticks: int | None = None) -> Card:
        """Record the roll on the request, deal its damage and tick its clock.

        Return the card with that added. Without `ticks`, a success is 2 and a partial one is 1.
        """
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
        ticks = _TICKS.get(verdict, 0) if ticks is None else ticks
        return self.record(request, rolled, card, card.title, ticks).plus(
            lines=list(map(small, notes))
        )

    def record(
        self, request: RollRequest, rolled: Rolled, card: Card, result: str, ticks: int
    ) -> Card:
        """Deal a roll's damage and ticks, and store its `result` with what they really did."""
        context, hero, game = self.context, self.hero, game_of(self.hero)
        if request.hidden:
            card = replace(card, private=True)
        if request.damage and game.ask and game.ask.harm:
            harm = Harm(rolled.taken, request.damage.kind, rolled.what)
            before = game.tracked_stats(hero.sheet)
            hurt = game.ask.harm(context, hero, harm) if rolled.taken else Card("No damage")
            lines = [secret(hero, line) for line in (hurt.title, *hurt.lines)]
            card = card.plus(lines=lines, also=hurt.also)
            done = describe(before, game.tracked_stats(hero.sheet))
            result += f" · {secret(hero, done, 'hurt') if done else 'no damage'}"
        moved, card = _tick(context, request, ticks - rolled.ticked, card)
        rolled = rolled.but(ticked=rolled.ticked + moved)
        is_untold = rolled.unseen and not request.hidden  # `results` guards a hidden request's
        result = f"{hero.name} rolled in private" if is_untold else for_everyone(result)
        request = request.with_result(hero.ref, result)
        ROLL_REQUEST.put(context, request.but(rolls=request.rolls | {hero.ref: rolled}), self.key)
        return card


def answered_by(context: Context, hero: Character[Any], what: str) -> Answering:
    """The request whose button was pressed, or else the oldest that asks for just this roll.

    `what` is the roll's name, as `Ask.choices` or `Ask.reads` gives it. If the only requests are
    those that leave the choice of roll to the player, they are asked whether this is it.
    """
    owed = [
        (key, request)
        for key, request in _involving(context, hero)
        if not request.closed and hero.ref not in request.results
    ]
    for key, request in owed:
        if context.roll_request:
            is_answered = context.roll_request in (key, f"{key} {what}")
        else:
            is_answered = _asks_for(context, request, hero, what)
        if is_answered:
            return Answering(context, hero, what, key, request)
    if not (context.roll_request or context.approved):
        here = [(key, request) for key, request in owed if _is_here(context, request)]
        if vague := [(key, request) for key, request in here if not meant(hero, request.roll)]:
            raise _question(hero, what, vague[:_MOST_OFFERED], "No, just roll")
    return Answering(context, hero, what)


def _question(
    hero: Character[Any], what: str, requests: Sequence[tuple[str, RollRequest]], no: str
) -> Ambiguous:
    def reading(label: str, key: str) -> Reading:
        def again(typed: Action) -> Action:
            if acting := type_of(typed).acting:
                typed = replace(typed, **{acting: hero.ref})
            return RollAsMeant(key=key, hero=hero.ref, what=what, command=packed(typed))

        return Reading(label, again)

    lines = [
        " · ".join(filter(None, [f"The GM asked for {request.wanted}", request.stakes]))
        for _key, request in requests
    ]
    answers = [reading(f"Yes, for {clip(request.wanted, 50)}", key) for key, request in requests]
    question = f"Is {hero.name}'s {clip(what, 80)} the roll that the GM asked for?"
    return Ambiguous(question, [*answers, reading(no, NO_REQUEST)], lines)


def _involving(context: Context, hero: Character[Any]) -> Iterator[tuple[str, RollRequest]]:
    """Yield the requests that ask this character. Damaged ones are skipped, so it can roll."""
    for stored in context.session.find(at_table(context.table_id, ROLL_REQUEST.kind)):
        try:
            request = ROLL_REQUEST.shape.read(stored)
        except Unreadable:
            continue
        if hero.ref in request.asked:
            yield stored.key.partition(":")[2], request


def _is_here(context: Context, request: RollRequest) -> bool:
    return context.caller.channel == (request.channel or context.home)


def _asks_for(context: Context, request: RollRequest, hero: Character[Any], what: str) -> bool:
    """Return whether a request names this roll. A private one counts only in its own channel."""
    if fold(what) not in map(fold, meant(hero, request.roll)):
        return False
    audience = audiences.of_play_in(request.channel or context.home)
    is_seen = not request.in_private and audiences.includes(context, audience)
    return is_seen or _is_here(context, request)


def amend(
    context: Context, hero: Character[Any], card: Card, *, roll: int, result: str, verdict: Verdict
) -> Card:
    """Say that the roll made in the interaction `roll` has changed, as by a Fudge point.

    If it answered a request, that shows the new `result`, and its damage and ticks are dealt
    afresh. Return the card with those added.
    """
    ask = game_of(hero).ask
    for key, request in _involving(context, hero):
        rolled = request.rolls.get(hero.ref)
        if ask is None or rolled is None or rolled.interaction != roll:
            continue
        earlier = rolled.taken
        was = Superseded(
            until=context.caller.interaction,
            result=request.results.get(hero.ref, ""),
            taken=rolled.taken,
            ticked=rolled.ticked,
        )
        rolled = rolled.but(earlier=(*rolled.earlier, was))
        if request.damage:
            if rolled.taken and ask.lift_harm:
                ask.lift_harm(hero, Harm(rolled.taken, request.damage.kind, rolled.what))
            rolled = rolled.but(taken=request.damage.taken(verdict))
        answering = Answering(context, hero, rolled.what, key, request)
        card = answering.record(request, rolled, card, result, _TICKS.get(verdict, 0))
        if earlier:
            instead = small(f"That is in place of the {earlier} damage taken before.")
            card = card.plus(lines=[secret(hero, instead)])
    return card


def withdraw(context: Context, hero: Character[Any], *, roll: int) -> list[Document]:
    """Take an undone roll or amendment off its request and its clock.

    Return the requests' changed documents.
    """
    reopened = []
    for key, request in _involving(context, hero):
        rolled = request.rolls.get(hero.ref)
        if rolled is None:
            continue
        results, rolls, ticked = dict(request.results), dict(request.rolls), 0
        if rolled.interaction == roll:
            results.pop(hero.ref, None)
            del rolls[hero.ref]
        elif rolled.earlier and (was := rolled.earlier[-1]).until == roll:
            results[hero.ref], ticked = was.result, was.ticked
            rolls[hero.ref] = rolled.but(
                taken=was.taken, ticked=ticked, earlier=rolled.earlier[:-1]
            )
        else:
            continue
        _tick(context, request, ticked - rolled.ticked, Card(""))
        ROLL_REQUEST.put(context, request.but(results=results, rolls=rolls), key)
        reopened.append(context.session.changed[f"{ROLL_REQUEST.kind}:{key}"])
    return reopened
