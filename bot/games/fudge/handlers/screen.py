"""Fudge on the GM's screen."""

from bot.cards.card import Card, Field
from bot.engine.core.context import Context
from bot.engine.play import groups, screens
from bot.engine.play.fights import card_of
from bot.engine.play.screens import Awarding, Change, Making, Npcs, Screen, Tending, whole_number
from bot.games.fudge.actions import (
    CreateCharacter,
    DealHarm,
    GrantAdvances,
    GrantPoints,
    Heal,
    ShowAdvances,
)
from bot.games.fudge.state import SHEET, Hero
from bot.games.fudge.views.wording import ACCENT
from rules.fudge.traits import Role
from rules.refusal import Refusal
from rules.text import abridged, listing

_MOST, _MOST_NAMED = 99, 6

_NPC = [
    Field("Role", "strength", hint=listing(list(Role), "or"), required=False),
    Field("Scale", "defence", "Fair"),
]
_AWARD = [
    Field("Fudge points for each", "amount", required=False),
    Field("Advances for each", "detail", required=False),
]


def _make(context: Context, npcs: Npcs) -> Card:
    names = groups.numbered(context, npcs.name, npcs.how_many)
    role, scale = npcs.strength or None, npcs.defence or None
    cards = [
        card_of(context, CreateCharacter(name=name, role=role, scale=scale, npc=True))
        for name in names
    ]
    if len(cards) == 1:
        return cards[0]
    lines = [f"{listing(abridged(names, _MOST_NAMED))}, each with:", *cards[0].lines]
    return Card(f"{len(cards)} NPCs are ready", lines, accent=ACCENT, private=True)


def _harm(context: Context, hero: Hero, change: Change) -> Card:
    amount = whole_number(change.amount, "Harm", 1, _MOST)
    return card_of(context, DealHarm(character=hero.ref, amount=amount))


def _award(context: Context, hero: Hero | None, change: Change) -> Card:
    whom = hero.ref if hero else None
    cards = []
    if points := whole_number(change.amount, "Fudge points", -_MOST, _MOST, blank=0):
        cards.append(card_of(context, GrantPoints(character=whom, amount=points)))
    if advances := whole_number(change.detail, "Advances", -_MOST, _MOST, blank=0):
        cards.append(card_of(context, GrantAdvances(character=whom, amount=advances)))
    if not cards:
        raise Refusal("Give some Fudge points, some advances, or both.")
    return cards[0].plus(also=cards[1:])


screens.register(
    SHEET,
    Screen(
        commands=["fudge", "scale"],
        npcs=Making(_NPC, _make),
        harm=Tending(lambda _sheet: [Field("Harm, before armour", "amount")], _harm),
        heal=Tending(
            lambda _sheet: [], lambda context, hero, _: card_of(context, Heal(character=hero.ref))
        ),
        is_hurt=lambda sheet: bool(sheet.wounds),
        award=Awarding(_AWARD, _award),
        advance=lambda hero: ShowAdvances(character=hero.ref),
    ),
)
