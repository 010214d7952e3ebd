"""What belongs in another of the table's channels."""

from bot.cards.audience import Audience
from bot.cards.card import Card
from bot.cards.markup import channel, member, small
from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from bot.engine.core.tables import Caller
from bot.engine.live import waits
from bot.engine.play import scenes
from rules.model import Model
from rules.refusal import Refusal
from storage import journal
from storage.session import Session


class PrepPost(Model):
    """The post, in a forum that is for prep, to which hidden rolls are copied."""

    post: int
    forum: int


PREP_POST = DocumentType("prep_post", PrepPost, undoable=False)


def judging_hidden_channels(caller: Caller, session: Session) -> Caller:
    """Return a caller who can view a channel that is hidden from the bot if they played in it."""

    def can_view(place: int) -> bool | None:
        if caller.is_hidden(place):
            return bool(session.rows(journal.LATEST_IN_CHANNEL, actor=caller.user, audience=place))
        return caller.can_view(place)

    return caller.but(can_view=can_view)


def require_no_player_drawn_in(context: Context) -> None:
    """Refuse to put a player's character in a scene or a wait in a prep channel."""
    if not (context.session.changed and context.in_prep):
        return
    here = context.caller.channel
    joined = [each for each in context.characters.values() if each.scene_changed]
    held = [c for c in joined if c.profile.scene and scenes.channel_of(c.profile.scene) == here]
    new = [w for w in waits.at_table(context) if (w.channel, w.since) == (here, context.now)]
    for hero in [*held, *(wait.character for wait in new)]:
        if hero and hero.owner and hero.owner not in (context.user, *context.table.gms):
            raise Refusal(
                f"{hero.name}'s player cannot see this channel. Do that in {channel(context.home)},"
                " or name only NPCs."
            )


def copies_go_to(context: Context) -> int | None:
    """Return where hidden rolls are copied: the GM's chosen post, or the first prep channel."""
    prep = context.table.prep
    if prep and (chosen := PREP_POST.get(context)) and chosen.forum in prep:
        return chosen.post
    return next((each for each in prep if not context.is_forum(each)), None)


def copies_for_prep(context: Context, hidden_roll: Card) -> list[Card]:
    """Return a copy of a hidden roll for the table's prep, if it has somewhere to put one."""
    whose = f"Hidden roll by {member(context.user)} in {channel(context.caller.channel)}"
    return [
        Card(
            hidden_roll.title,
            [*hidden_roll.lines, small(whose)],
            footnote=hidden_roll.footnote,
            accent=hidden_roll.accent,
            channel=prep,
        )
        for prep in filter(None, [copies_go_to(context)])
    ]


def posted_in(card: Card, place: int, *, secluded: bool) -> Card:
    """Return a further card of a reply, addressed to another of the table's channels."""
    return card.but(channel=place, audience=Audience(channel=place, secluded=secluded))


def redirected(cards: list[Card], to: int) -> list[Card]:
    """Return a reply with its public cards sent to another channel, and a private receipt."""
    first = cards[0]
    moved = [card if card.private or card.channel else card.but(channel=to) for card in cards]
    if first.private:
        return moved
    receipt = Card(
        first.title,
        first.lines,
        footnote=f"Goes to {channel(to)}",
        accent=first.accent,
        private=True,
        leaves_behind=first.leaves_behind,
    )
    return [receipt, *moved]
