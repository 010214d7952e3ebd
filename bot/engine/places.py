"""What belongs in another of the table's channels."""

from bot.cards.card import Card
from bot.cards.markup import channel, member, small
from bot.engine import scenes, waits
from bot.engine.context import Context
from rules.refusal import Refusal


def require_no_player_drawn_in(context: Context) -> None:
    """Refuse a command in prep that would hold a player's character where they cannot see it."""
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
