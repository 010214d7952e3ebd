"""A command's entry in the log, who it is about, and the button that reveals a hidden one."""

import re

from bot.cards.audience import Audience
from bot.cards.card import Button, Card, Waiting
from bot.cards.markup import END, MEMBER, NAME, NAME_TEXT, named
from bot.engine.core import audiences
from bot.engine.core.actions import action
from bot.engine.core.character import CHARACTER
from bot.engine.core.context import Context
from bot.engine.live.approvals.state import APPROVAL, is_approval
from bot.engine.play.games import games
from storage import erasure, journal
from storage.journal import Entry, member_subject

_CHARACTERS = re.compile(f"{NAME}([0-9a-z]+){NAME_TEXT}")
_MEMBERS = re.compile(f"{MEMBER}([0-9]+){END}")


@action("reveal")
class Reveal:
    interaction: int


def with_reveal(context: Context, card: Card) -> Card:
    """Return a roll's card as a private one, with the button that shows it to the table."""
    reveal = Button("Reveal", Reveal(interaction=context.caller.interaction), "primary", once="v")
    return card.but(private=True, controls=[*card.controls, reveal])


def characters_in(text: str) -> list[str]:
    """Return the keys of the characters named."""
    return _CHARACTERS.findall(text)


def quotes(context: Context, user: int | None) -> None:
    """Say that this command's card repeats a member's words, so that it is erased with them."""
    if user and user != context.user:
        context.session.links[member_subject(user)] = True


def amend(context: Context, interaction: int, card: Card | None) -> None:
    """Replace an earlier command's log text with this card's. With None, blank the entry.

    The card must name the same characters, and hold no secret.
    """
    session = context.session
    for entry in session.entries(journal.BY_INTERACTION, interaction=interaction):
        if card is None:
            erasure.blank(session, [entry])
        elif entry.hidden:
            erasure.reword(session, [entry._replace(hidden=card.text)])
        elif entry.public:
            erasure.reword(session, [entry._replace(public=card.text)])
        for user in set(map(int, _MEMBERS.findall(card.text if card else ""))):
            erasure.link(session, entry, member_subject(user))


def hidden_text(context: Context, interaction: int) -> str | None:
    """Return an entry's hidden text: None if the caller may not read it, and "" if it is erased."""
    for entry in context.session.entries(journal.BY_INTERACTION, interaction=interaction):
        if entry.table_id:
            is_here = entry.table_id in context.table.earlier_logs
            there = context if is_here else context.at(entry.table_id)
            may_read = audiences.includes(there, audiences.of_hidden_text(entry))
            return entry.hidden if may_read and there.can_view_table(there.table_id) else None
    return ""


def record(context: Context, cards: list[Card]) -> None:
    """Log a command by its reply's cards, unless it only answered its caller."""
    first, caller = cards[0], context.caller
    told = [card for card in cards[1:] if _is_logged(context, card)]
    if not _is_worth_logging(context, first, told):
        return
    text = _attributed(first) if isinstance(first.waiting, Waiting) else first.text
    if first.logged_as:
        text = f"{first.logged_as}\n{text}"
    everything = "\n".join([text, *map(_attributed, told)])
    audience = audiences.of_card(context, first)
    public, hidden = everything, ""
    if not audiences.is_public(audience):
        public, hidden = _split(context, first, text, told, everything)
    readers = [user for user in audience.members if user != context.user]
    context.session.entry = Entry(
        guild=caller.guild,
        interaction=caller.interaction,
        at=context.now,
        actor=context.user or None,
        table_id=context.table_id,
        channel=context.reply_channel,
        public=public,
        hidden=hidden,
        rolled=context.rolled,
        spoken=context.spoken,
        waited=isinstance(first.waiting, Waiting) or is_approval(first.live),
        parent=None if context.reply_to else caller.parent,
        readers=journal.listed(readers, _private_thread(context, audience)),
        touched=_touched(context),
    )
    _link(context, first, everything, readers)


def _private_thread(context: Context, audience: Audience) -> int | None:
    """Return the private thread that an audience is, if it is one. Prep stays the GMs'."""
    if not audience.secluded:
        return None
    is_here = audience.channel == context.caller.channel
    is_prep = context.in_prep if is_here else audience.channel in context.table.prep
    return None if is_prep else audience.channel


def _touched(context: Context) -> str:
    """Return the kinds of document that a command changed, and the key of its scene, if any."""
    session = context.session
    kinds = {session.changed[key].kind or session.before(key).kind for key in session.undoable}
    keys = []
    if kinds - {CHARACTER}:
        scenes = tuple(f"{game.scenes.type.kind}:" for game in games().values() if game.scenes)
        keys = sorted(key for key in session.undoable if key.startswith(scenes))
    if context.rolled and context.actor and context.actor.profile.scene:
        keys.append(context.actor.profile.scene)
    return " ".join([*sorted(kinds), *keys[:1]])


def _is_logged(context: Context, further: Card) -> bool:
    """Return whether a further card is news for those in the reply's channel, or for the table."""
    if further.private or further.live:
        return False
    return further.audience is None or audiences.is_public(audiences.of_card(context, further))


def _is_worth_logging(context: Context, first: Card, told: list[Card]) -> bool:
    """Return False for a private answer that did nothing, or a timer's mere reminder."""
    if context.rolled or context.session.undoable:
        return True
    return bool(context.user and (told or first.audience or not first.private))


def _split(
    context: Context, first: Card, text: str, told: list[Card], everything: str
) -> tuple[str, str]:
    """For a reply that is not public: return its public text, and its hidden text."""
    public = _text([card for card in told if audiences.is_public(audiences.of_card(context, card))])
    if not first.private:
        return public, everything
    # A hidden roll keeps its pictures, for when it is revealed.
    return public, "\n".join([first.title, *first.lines]) if context.hidden else text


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


def _link(context: Context, card: Card, text: str, readers: list[int]) -> None:
    """Note who the entry is about, so that searches and erasures find it."""
    session, links = context.session, context.session.links
    for key, document in session.changed.items():
        before = session.before(key)
        if CHARACTER in (document.kind, before.kind):
            links.setdefault(key, False)
        elif before.kind == APPROVAL.kind:
            quotes(context, before.owner)
    if actor := context.actor:  # what a GM does for a player's character is all about that one
        links[actor.key] = actor.owner not in (None, context.user)
    elif session.changed and (key := _sole_subject(card)) in session.changed:
        links[key] = session.changed[key].owner not in (None, context.user)
    for key in characters_in(text):
        links.setdefault(key, False)
    for user in [*readers, *map(int, _MEMBERS.findall(text))]:
        if user != context.user:
            links.setdefault(member_subject(user), False)


def _sole_subject(card: Card) -> str:
    """The key of the character in a card's title, if the card names no other."""
    keys = set(characters_in(card.text))
    return keys.pop() if len(keys) == 1 and NAME in card.title else ""
