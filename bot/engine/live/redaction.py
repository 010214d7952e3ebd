"""A view marks what is secret on a card. Here each reader gets their own version of it."""

from collections.abc import Callable, Sequence

from bot.cards import markup, pages
from bot.cards.audience import GMS
from bot.cards.card import Button, Card, Control, Select
from bot.engine.core import audiences
from bot.engine.core.context import Context

GM_ONLY = "For the GM only"  # a title; a reply's cards that have it are joined into one


def address(context: Context, cards: list[Card], *, may_be_revealed: bool = False) -> list[Card]:
    """Return a reply's cards as their readers may see them.

    Secrets stay in a card only if nobody but a GM will ever read it. They are taken out of the
    other cards, and a caller who is a GM gets them on one further private card.
    """
    addressed, left_out = [], []
    for place, given in enumerate(cards):
        card = given.but(private=True) if given.is_private and not given.private else given
        if not _has_secrets(card):
            addressed.append(card)
        elif _is_for_gm_alone(context, card) and not (may_be_revealed and place == 0):
            addressed.append(_with_text(card, markup.for_gm))
        else:
            addressed.append(for_everyone(card))
            left_out.append(card)
    if left_out and audiences.includes(context, GMS):
        addressed += _secrets(left_out)
    return addressed


def _is_for_gm_alone(context: Context, card: Card) -> bool:
    return card.private and card.audience is None and audiences.includes(context, GMS)


def tell_gm(cards: list[Card], lines: Sequence[str]) -> list[Card]:
    """Return the cards with these lines on the GM's private one, which is added if need be."""
    *others, last = cards
    if not (last.private and last.title == GM_ONLY):
        others, last = cards, Card(GM_ONLY, private=True)
    new = [line for line in lines if line not in last.lines]
    return [*others, last.but(lines=pages.first([*last.lines, *new]))]


def for_everyone(card: Card) -> Card:
    """Return a card without its secret text and controls."""
    if not _has_secrets(card):
        return card
    return _with_text(card, markup.for_everyone).but(controls=_controls(card, secret=False))


def _secrets(cards: Sequence[Card]) -> list[Card]:
    """Return a card for the GM with these cards' secrets, or no card if they have none."""
    lines = [line for card in cards for line in (card.title, *card.lines) if markup.SECRET in line]
    notes = [markup.for_gm(card.footnote) for card in cards if markup.SECRET in card.footnote]
    secrets = Card(
        GM_ONLY,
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
    """Return the card with `version` applied to its text, dropping lines that it empties."""
    lines = [shown for line in card.lines if (shown := version(line).strip("\n")) or not line]
    footnote = version(card.footnote).strip("\n")
    return card.but(title=version(card.title), lines=lines, footnote=footnote)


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
