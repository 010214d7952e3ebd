"""A command's entry in the log, who it is about, and the button that reveals a hidden one."""

import re

from bot.cards.card import Button, Card
from bot.cards.markup import END, MEMBER, NAME, NAME_TEXT, named
from bot.engine.actions import action
from bot.engine.approvals.state import REQUEST, is_request
from bot.engine.character import CHARACTER
from bot.engine.context import Context
from storage import erasure, journal
from storage.journal import Entry, member_subject

_CHARACTERS = re.compile(f"{NAME}([0-9a-z]+){NAME_TEXT}")
_MEMBERS = re.compile(f"{MEMBER}([0-9]+){END}")


@action("reveal")
class Reveal:
    interaction: int


def offer_reveal(context: Context, card: Card) -> None:
    reveal = Button("Reveal", Reveal(interaction=context.caller.interaction), "primary", once="v")
    card.controls = [*card.controls, reveal]


def characters_in(text: str) -> list[str]:
    """The keys of the characters that a text names."""
    return _CHARACTERS.findall(text)


def quotes(context: Context, user: int | None) -> None:
    """Say that this command's card repeats a member's words, so that it is erased with them."""
    if user and user != context.user:
        context.session.links[member_subject(user)] = True


def amend(context: Context, interaction: int, card: Card | None) -> None:
    """Make an earlier command's entry read as this card, or with none take it out of the log.

    The card must name the same characters and members, and hold no secret.
    """
    session = context.session
    for entry in session.entries(journal.BY_INTERACTION, interaction=interaction):
        if card is None:
            erasure.blank(session, [entry])
        elif entry.hidden:
            erasure.reword(session, [entry._replace(hidden=card.text)])
        elif entry.public:
            erasure.reword(session, [entry._replace(public=card.text)])


def record(context: Context, card: Card) -> None:
    """Log a command, unless it only answered its caller."""
    caller, session = context.caller, context.session
    told = [more for more in card.also if not (more.private or more.live or more.secluded)]
    if card.private and not (context.rolled or session.undoable or told):
        return
    if not (context.user or context.rolled or session.undoable):  # a timer's mere reminder
        return
    notice = _text(told) if told else ""
    text = _attributed(card) if card.waiting else card.text
    if card.logged_as:
        text = f"{card.logged_as}\n{text}"
    everything = f"{text}\n{notice}" if notice else text
    public, hidden = (notice, text) if card.private else (everything, "")
    if hidden and context.hidden:  # it keeps its pictures, for when it is revealed
        hidden = "\n".join([card.title, *card.lines])
    if context.secluded:
        public, hidden = _text([more for more in told if more.channel]), hidden or everything
    session.entry = Entry(
        guild=caller.guild,
        interaction=caller.interaction,
        at=context.now,
        actor=context.user or None,
        table_id=context.table_id,
        channel=context.reply_channel or caller.channel,
        public=public,
        hidden=hidden,
        rolled=context.rolled,
        spoken=context.spoken,
        waited=bool(card.waiting) or is_request(card.live),
        parent=None if context.reply_channel else caller.parent,
    )
    _link(context, card, everything)


def _text(cards: list[Card]) -> str:
    return "\n".join(map(_attributed, cards))


def _attributed(card: Card) -> str:
    """A card's text. If its title names one character, each line is marked as being about them.

    A turn card follows someone else's command, but shows what must go with its own character.
    """
    title, *lines = card.text.split("\n")
    if len(keys := set(characters_in(title))) != 1:
        return card.text
    mark = named(keys.pop(), "")
    return "\n".join(
        [title, *(line + mark if line and NAME not in line else line for line in lines)]
    )


def _link(context: Context, card: Card, text: str) -> None:
    session, links = context.session, context.session.links
    for key, document in session.changed.items():
        before = session.before(key)
        if CHARACTER in (document.kind, before.kind):
            links.setdefault(key, False)
        elif before.kind == REQUEST.kind:
            quotes(context, before.owner)
    if actor := context.actor:  # what a GM does for a player's character is all about that one
        links[actor.key] = actor.owner not in (None, context.user)
    elif session.changed and (key := _sole_subject(card)) in session.changed:
        links[key] = session.changed[key].owner not in (None, context.user)
    for key in characters_in(text):
        links.setdefault(key, False)
    for user in map(int, _MEMBERS.findall(text)):
        if user != context.user:
            links.setdefault(member_subject(user), False)


def _sole_subject(card: Card) -> str:
    """The key of the character in a card's title, if the card names no other."""
    keys = set(characters_in(card.text))
    return keys.pop() if len(keys) == 1 and NAME in card.title else ""
