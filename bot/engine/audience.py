"""Who sees what. A view marks what is secret, and each audience gets its own version."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.cards import markup
from bot.cards.card import Button, Card, Control, Select
from bot.engine.context import Context


def address(context: Context, card: Card, *, may_be_revealed: bool = False) -> Card:
    """A card and those that follow it, as their readers may see them.

    Secrets stay in a card only if the GM alone will ever read it. A GM who is the caller gets the
    others on one further card.
    """
    if not (card.also or _has_secrets(card)):
        card.private = card.is_private
        return card
    addressed, left_out = [], []
    for each in _flattened(card):
        each.private = each.is_private
        if not _has_secrets(each):
            addressed.append(each)
        elif each.private and context.is_gm and not (may_be_revealed and each is card):
            addressed.append(_with_text(each, markup.for_gm))
        else:
            addressed.append(for_everyone(each))
            left_out.append(each)
    first, *following = addressed
    first.also = following + _secrets(left_out) if left_out and context.is_gm else following
    return first


def for_everyone(card: Card) -> Card:
    if not _has_secrets(card):
        return card
    public = _with_text(card, markup.for_everyone)
    public.controls = _controls(card, secret=False)
    return public


def _secrets(cards: Sequence[Card]) -> list[Card]:
    """What the public versions of these cards leave out, for the GM."""
    lines = [line for card in cards for line in (card.title, *card.lines) if markup.SECRET in line]
    notes = [markup.for_gm(card.footnote) for card in cards if markup.SECRET in card.footnote]
    secrets = Card(
        "For the GM only",
        lines,
        footnote="\n".join(dict.fromkeys("\n".join(notes).split("\n"))),
        accent=cards[0].accent,
        controls=[control for card in cards for control in _controls(card, secret=True)],
        private=True,
    )
    secrets = _with_text(secrets, markup.for_gm)
    return [secrets] if secrets.lines or notes or secrets.rows() else []


def _has_secrets(card: Card) -> bool:
    in_text = markup.SECRET in "".join([card.title, *card.lines, card.footnote])
    return in_text or any(map(_is_secret, card.every_control()))


def _with_text(card: Card, version: Callable[[str], str]) -> Card:
    """A copy with one version of its text, less the lines of which nothing is left."""
    lines = [shown for line in card.lines if (shown := version(line).strip("\n")) or not line]
    footnote = version(card.footnote).strip("\n")
    return replace(card, title=version(card.title), lines=lines, footnote=footnote)


def _controls(card: Card, *, secret: bool) -> list[Control | Sequence[Button]]:
    kept: list[Control | Sequence[Button]] = []
    for item in card.controls:
        if not isinstance(item, Button | Select):
            kept.append([button for button in item if _is_secret(button) == secret])
        elif _is_secret(item) == secret:
            kept.append(item)
    return [item for item in kept if item]


def _is_secret(control: Control) -> bool:
    return control.about is not None and control.about.secret


def _flattened(card: Card) -> Iterable[Card]:
    following, card.also = card.also, ()
    return [card, *(each for more in following for each in _flattened(more))]
