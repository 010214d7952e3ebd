"""The GM's request for a roll: a card that waits for as long as it takes, and collects results."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from bot.cards import pages
from bot.cards.card import Accent, Answer, Button, Card, Option, Select
from bot.cards.markup import ago, member, plain, small
from bot.engine import characters, live_cards
from bot.engine.autocomplete import Suggester
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from bot.engine.games import game_of
from bot.engine.handlers import handles, run
from bot.features.requests.actions import AnswerRequest, AskForRoll, CloseRequest
from rules import names
from rules.model import Model
from rules.refusal import Refusal
from rules.text import clip, count, listing, tidy
from storage.documents import at_table

MOST_OPEN = 10

_MOST_NAMED = 6


class Asking(Model):
    roll: str  # blank, or words that fit nothing on a sheet, leave the choice to the player
    target: int | None
    reason: str
    asked: tuple[str, ...]  # refs
    results: dict[str, str] = Field(default_factory=dict)  # by ref
    since: int
    table_id: int
    in_private: bool
    closed: bool = False


ASKING = DocumentType("ask", Asking)


def _at_table(context: Context) -> dict[str, Asking]:
    stored = context.session.find(at_table(context.table_id, ASKING.kind))
    keys = (document.key.partition(":")[2] for document in stored)
    return {key: asking for key in keys if (asking := ASKING.get(context, key))}


def _waiting(context: Context, asking: Asking) -> list[Character[Any]]:
    """Those who have yet to roll, and are still at the table."""
    refs = set() if asking.closed else set(asking.asked) - set(asking.results)
    return [hero for hero in characters.present(context, Model) if hero.ref in refs] if refs else []


def _choices(hero: Character[Any]) -> list[str]:
    return (
        list(game_of(hero).ask.choices(hero.sheet))
        if game_of(hero).ask and not hero.damaged
        else []
    )


@handles(AskForRoll)
def ask(context: Context, action: AskForRoll) -> Card:
    context.require_gm("ask for a roll")
    whom = (
        [characters.target(context, Model, action.target)]
        if action.target
        else characters.party(context, Model)
    )
    if action.target and not _choices(whom[0]):
        raise Refusal(f"{whom[0].name} has nothing to roll yet.")
    if not whom:
        raise Refusal("Nobody is seated at this table yet, so there is nobody to ask.")
    asking = Asking(
        roll=tidy(action.roll, "A roll") if action.roll else "",
        target=action.number,
        reason=tidy(action.reason, "A reason") if action.reason else "",
        asked=tuple(hero.ref for hero in whom if game_of(hero).ask),
        since=context.now,
        table_id=context.table_id,
        in_private=context.caller.in_private_thread,
    )
    earlier = _at_table(context)
    still_open = [key for key, each in earlier.items() if _waiting(context, each)]
    # The latest stays even if it is finished, as its card may not show the last result yet.
    for key in earlier.keys() - {*still_open[1 - MOST_OPEN :], *list(earlier)[-1:]}:
        context.session.delete(f"{ASKING.kind}:{key}", undoable=False)
    card = _card(context, ASKING.add(context, asking), asking)
    card.ping = [hero.owner for hero in whom if hero.owner]
    if len(still_open) >= MOST_OPEN:
        card.also = [Card(f"A table keeps {MOST_OPEN} requests open, so the oldest has closed")]
    return card


@live_cards.draws(ASKING.kind)
def live_card(context: Context, key: str) -> Card:
    asking = ASKING.get(context, key)
    return _card(context, key, asking) if asking else Card("This request for a roll is closed")


def _card(context: Context, key: str, asking: Asking) -> Card:
    against = "" if asking.target is None else f" against {asking.target}"
    title = f"The GM asks for {asking.roll or 'a roll'}{against}"
    waiting = _waiting(context, asking)
    awaited = [f"Waiting for {_who(hero)}" for hero in waiting]
    if len(waiting) > _MOST_NAMED:
        owners = dict.fromkeys(member(hero.owner) for hero in waiting if hero.owner)
        awaited = [f"Waiting for {count(len(waiting), 'character')}: {' '.join(owners)}"]
    lines = [asking.reason] * bool(asking.reason)
    room = pages.ROOM - sum(map(pages.size, [title, *lines, *awaited]))
    lines += pages.first(list(asking.results.values()), room) + awaited
    if not waiting:
        return Card(title, lines, footnote=_ending(asking))
    buttons = [
        Button("Roll", AnswerRequest(key=key), "primary"),
        Button("Close", CloseRequest(key=key)),
    ]
    return Card(title, lines, accent=Accent.PARTIAL, controls=buttons, live=f"{ASKING.kind}:{key}")


def _ending(asking: Asking) -> str:
    if asking.closed:
        return "Closed by the GM"
    everyone = len(asking.results) == len(asking.asked)
    return "Everyone has rolled" if everyone else "The others have left the table"


def _who(hero: Character[Any]) -> str:
    return f"{hero.name} · {member(hero.owner)}" if hero.owner else hero.name


def _open(context: Context, key: str) -> Asking:
    asking = ASKING.get(context, key)
    if asking is None or asking.closed:
        raise Refusal("That request is closed.")
    context.settle_at(asking.table_id)
    return asking


@handles(AnswerRequest)
def answer(context: Context, action: AnswerRequest) -> Answer:
    asking = _open(context, action.key)
    hero = characters.acting(context, Model, action.character or _answerer(context, asking).ref)
    if hero.ref in asking.results:
        raise Refusal(f"{hero.name} has rolled for this already.")
    if hero.table_id != asking.table_id:
        raise Refusal(f"{hero.name} has left this table.")
    card = _roll(context, hero, action.chosen or asking.roll, asking.target)
    if card is None:
        choices = names.matches(asking.roll, _choices(hero)) or _choices(hero)
        options = [Option(each, clip(each, 100)) for each in dict.fromkeys(choices)]
        pick = Select(
            "Choose what to roll",
            AnswerRequest(key=action.key, character=hero.ref),
            "chosen",
            options,
        )
        return Card(f"What does {hero.name} roll?", controls=[pick], private=True)
    if isinstance(card, Card) and context.rolled:
        result = f"{hero.name} rolled in private" if card.private else plain(card.title)
        ASKING.put(context, asking.but(results=asking.results | {hero.ref: result}), action.key)
    return card


def _roll(context: Context, hero: Character[Any], what: str, target: int | None) -> Answer | None:
    """The game's own roll, or nothing if the words leave open what this character is to roll."""
    choices = _choices(hero)
    if not (choices and game_of(hero).ask):
        raise Refusal(f"{hero.name} has nothing to roll yet.")
    fitting = names.matches(what, choices) if what else choices
    if len(fitting) > 1:
        return None
    try:  # a game may understand more than it lists, such as "Wits + Science"
        return run(
            context, game_of(hero).ask.action(hero.ref, fitting[0] if fitting else what, target)
        )
    except Refusal:
        if context.rolled or context.session.changed or (fitting and target is None):
            raise
    if target is None:
        return None
    card = _roll(context, hero, what, None)  # one target cannot suit every game of a mixed party
    if isinstance(card, Card):
        unused = f"{game_of(hero).title} cannot take a target of {target}, so it plays no part."
        card.lines = [*card.lines, small(unused)]
    return card


def _answerer(context: Context, asking: Asking) -> Character[Any]:
    """The caller's own character; for a GM who has none waiting, anyone's."""
    own = [hero for hero in characters.mine(context, Model) if hero.ref in asking.asked]
    waiting = [h for h in own if h.ref not in asking.results and h.table_id == asking.table_id]
    if len(waiting) == 1:
        return waiting[0]
    waiting = waiting or (_waiting(context, asking) if context.is_gm else [])
    if len(waiting) == 1 and waiting[0].is_npc:
        return waiting[0]
    if waiting:  # a GM always picks, so that a stray tap never rolls for a player
        raise characters.Undecided(waiting)
    raise Refusal("You have rolled for this already." if own else "That request is not for you.")


@handles(CloseRequest)
def close(context: Context, action: CloseRequest) -> Card:
    asking = _open(context, action.key)
    context.require_gm("close a request")
    ASKING.put(context, asking.but(closed=True), action.key)
    return Card(f"The GM closes the request for {asking.roll or 'a roll'}")


def awaited(context: Context) -> list[str]:
    """The roster's lines on who has yet to roll."""
    lines = []
    for asking in _at_table(context).values():
        if not asking.in_private and (waiting := _waiting(context, asking)):
            few = len(waiting) <= _MOST_NAMED
            who = listing(h.name for h in waiting) if few else count(len(waiting), "character")
            lines.append(f"Waiting for {who} to roll, asked {ago(asking.since)}")
    return lines


def _rolls(context: Context, options: Mapping[str, Any]) -> list[str]:
    context.require_gm("ask for a roll")
    named = options.get("character")
    whom = [characters.target(context, Model, named)] if named else characters.party(context, Model)
    return list(dict.fromkeys(each for hero in whom for each in _choices(hero)))


ROLLS = Suggester(_rolls)
