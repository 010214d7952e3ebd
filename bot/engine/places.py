"""The cards of a reply that belong in another of the table's channels."""

from bot.cards.card import Card
from bot.cards.markup import channel, member, small
from bot.engine.context import Context


def copy_to_prep(context: Context, hidden_roll: Card) -> None:
    if prep := context.table.prep:
        whose = f"Hidden roll by {member(context.user)} in {channel(context.caller.channel)}"
        copy = Card(
            hidden_roll.title,
            [*hidden_roll.lines, small(whose)],
            footnote=hidden_roll.footnote,
            accent=hidden_roll.accent,
            channel=prep[0],
        )
        hidden_roll.also = [*hidden_roll.also, copy]


def redirect(card: Card, to: int) -> Card:
    """Send a reply's public cards to another channel. The caller is told in private."""
    for each in (card, *card.also):
        if not each.private:
            each.channel = each.channel or to
    if card.private:
        return card
    following, card.also = card.also, ()
    return Card(
        card.title,
        card.lines,
        footnote=f"Posted in {channel(to)}",
        accent=card.accent,
        private=True,
        leaves_behind=card.leaves_behind,
        also=[card, *following],
    )
