"""What belongs in another of the table's channels."""

from dataclasses import replace

from bot.cards.audience import Audience
from bot.cards.card import Card
from bot.cards.markup import channel, member, small
from bot.engine.core.context import Context
from bot.engine.live import waits
from bot.engine.play import scenes
from rules.refusal import Refusal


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


def copies_for_prep(context: Context, hidden_roll: Card) -> list[Card]:
    """Return a copy of a hidden roll for the table's first prep channel, if it has one."""
    whose = f"Hidden roll by {member(context.user)} in {channel(context.caller.channel)}"
    return [
        Card(
            hidden_roll.title,
            [*hidden_roll.lines, small(whose)],
            footnote=hidden_roll.footnote,
            accent=hidden_roll.accent,
            channel=prep,
        )
        for prep in context.table.prep[:1]
    ]


def posted_in(card: Card, place: int, *, secluded: bool) -> Card:
    """Return a further card of a reply, addressed to another of the table's channels."""
    return replace(card, channel=place, audience=Audience(channel=place, secluded=secluded))


def redirected(cards: list[Card], to: int) -> list[Card]:
    """Return a reply with its public cards sent to another channel, and a private receipt."""
    first = cards[0]
    moved = [card if card.private or card.channel else replace(card, channel=to) for card in cards]
    if first.private:
        return moved
    receipt = Card(
        first.title,
        first.lines,
        footnote=f"Posted in {channel(to)}",
        accent=first.accent,
        private=True,
        leaves_behind=first.leaves_behind,
    )
    return [receipt, *moved]
