"""One command for several characters: a list, a group such as Goons, a game's name, or party."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

from bot.cards import pages
from bot.cards.card import Button, Card, Waiting
from bot.cards.markup import bold
from bot.engine.cast import characters, stage
from bot.engine.cast.naming import REF
from bot.engine.core.actions import type_of
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import groups
from rules.model import Model
from rules.refusal import Refusal
from rules.text import abridged, fold

H = TypeVar("H", bound=Callable[[Context, Any], Card])

Results = Sequence[tuple[Character[Any], Card]]

_MOST_BUTTONS = 20


def is_meant(context: Context, typed: str | None) -> bool:
    """Return whether this stands for several characters, which only a GM's may.

    Whatever begins one character's name does not, though it holds a comma or is a group's name.
    """
    if not typed or REF.fullmatch(typed) or characters.exactly_named(context, Model, typed):
        return False
    word = fold(REF.sub("", typed))
    known = [*characters.mine(context, Model), *characters.known_to_caller(context, Model)]
    if any(fold(each.plain_name).startswith(word) for each in known):
        return False
    if is_several := groups.is_collective(word, known):
        context.require_gm("name several characters at once")
    return is_several


def each_named(
    sheet: type[Model] = Model,
    fits: Callable[[Any, Any], bool] = lambda _hero, _action: True,
    *,
    companions: bool = False,
) -> Callable[[H], H]:
    """Make a handler run once for each character that its action names, and answer with one card.

    A refusal for one refuses all. Of a group or party, only those are meant that `fits`, which is
    given the character and the action.
    """

    def decorate(handler: H) -> Any:
        @wraps(handler)
        def handling(context: Context, action: Any) -> Card:
            argument = type_of(action).acting or type_of(action).aimed[0]
            if not is_meant(context, typed := getattr(action, argument)):
                return handler(context, action)
            results = []
            meant = groups.named_or_party(
                context, typed, sheet, lambda hero: fits(hero, action), companions=companions
            )
            for hero in meant:
                own = replace(action, **{argument: hero.ref})
                try:  # in a context of its own, so that none of them counts as the one who acted
                    results.append((hero, handler(context.at(context.table_id), own)))
                except Refusal as refusal:
                    whose = "" if hero.key in str(refusal) else f"{hero.name}: "
                    raise Refusal(f"{whose}{refusal}") from None
            return _reply([(hero, _kept_unseen(context, hero, card)) for hero, card in results])

        return handling

    return decorate


def _kept_unseen(context: Context, hero: Character[Any], card: Card) -> Card:
    """What follows a private change to an NPC who has not appeared, such as a fall, is private."""
    if card.also and card.is_private and not hero.profile.scene and stage.is_unknown(context, hero):
        return card.but(also=[each.but(private=True) for each in card.also])
    return card


def _reply(results: Results) -> Card:
    """Return a card for the table and one for the GM's secrets, as needed, and what follows."""
    public = [(hero, card) for hero, card in results if not card.is_private]
    private = [(hero, card) for hero, card in results if card.is_private]
    cards = [_joined(part) for part in (public, private) if part]
    following = list({more.title: more for _, card in results for more in card.also}.values())
    last = [following.pop()] if following and following[-1].controls else []
    # Only the last call for a turn still stands.
    news = [card for card in following if not isinstance(card.waiting, Waiting)]
    lines = [line for card in news if not card.is_private for line in (card.title, *card.lines)]
    if public:
        cards[0] = cards[0].but(lines=pages.first([*cards[0].lines, *lines]))
    elif lines:
        cards.append(Card(lines[0], pages.first(lines[1:]), accent=cards[0].accent))
    return cards[0].plus(also=[*cards[1:], *(card for card in news if card.is_private), *last])


def _joined(results: Results) -> Card:
    """Results that are alike are told once. Others are told in turn."""
    (leader, first), *others = results
    if not others:
        return first.but(also=())
    joined = Card(
        first.title,
        footnote=first.footnote if all(c.footnote == first.footnote for _, c in others) else "",
        accent=first.accent,
        controls=_buttons(results)[:_MOST_BUTTONS],
        private=first.private,
        about=first.about if first.is_private else None,
    )
    deed = first.title.removeprefix(leader.name)
    if all((card.title, card.lines) == (hero.name + deed, first.lines) for hero, card in others):
        names = groups.listed([hero for hero, _ in results], most=len(results))
        return joined.but(
            title=f"{'Each of ' * deed.startswith(' ')}{names}{deed}", lines=first.lines
        )
    lines = [*first.lines, *(line for _, c in others for line in (bold(c.title), *c.lines))]
    titles = abridged([card.title for _, card in results], 3)
    return joined.but(lines=pages.first(lines), logged_as="; ".join(titles))


def _buttons(results: Results) -> list[Button]:
    """Return the next steps, such as Soak. One that is a character's own says whose."""
    buttons: dict[str, Button] = {}
    for place, (hero, card) in enumerate(results):
        for each in card.every_control():
            if isinstance(each, Button) and (each.once or each.style == "primary"):
                is_own = hero.ref in type_of(each.action).values(each.action)
                label = f"{groups.short(hero, 16)}: {each.label}" if is_own else each.label
                buttons[f"{label}{each.action}"] = replace(
                    each, label=label, once=each.once and f"{each.once}{place}"
                )
    return list(buttons.values())
