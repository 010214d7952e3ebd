"""Who sees what. A view marks what is secret, and each audience gets its own version."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.cards import markup
from bot.cards.card import Button, Card, Control, Select
from bot.engine.context import Context


def address(context: Context, card: Card, *, may_be_revealed: bool = False) -> Card:
    """The card as its readers may see it.

    Its secrets stay in it only if the GM alone will ever read it. Otherwise a GM who is the caller
    gets them on a further card.
    """
    if card.about and card.about.secret:
        card.private = True
    following = [address(context, more) for more in card.also]
    if _has_secrets(card):
        if not context.is_gm:
            card = for_everyone(card)
        elif card.private and not may_be_revealed:
            card = _with_text(card, markup.for_gm)
        else:
            following += _secrets(card)
            card = for_everyone(card)
    card.also = [each for more in following for each in _flattened(more)]
    return card


def for_everyone(card: Card) -> Card:
    if not _has_secrets(card):
        return card
    public = _with_text(card, markup.for_everyone)
    public.controls = _controls(card, secret=False)
    return public


def _secrets(card: Card) -> list[Card]:
    """What the public card leaves out, for the GM."""
    lines = [line for line in [card.title, *card.lines] if markup.SECRET in line]
    footnote = card.footnote if markup.SECRET in card.footnote else ""
    controls = _controls(card, secret=True)
    secrets = Card("For the GM only", lines, footnote=footnote, accent=card.accent, private=True)
    secrets.controls = controls
    secrets = _with_text(secrets, markup.for_gm)
    return [secrets] if secrets.lines or secrets.footnote or controls else []


def _has_secrets(card: Card) -> bool:
    in_text = markup.SECRET in "".join([card.title, *card.lines, card.footnote])
    return in_text or any(_is_secret(control) for row in card.rows() for control in row)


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
    return [card, *following]
