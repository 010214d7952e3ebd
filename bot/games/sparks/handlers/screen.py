"""Sparks on the GM's screen."""

from bot.cards.card import Card, Field
from bot.engine.core.context import Context
from bot.engine.core.typed import choice
from bot.engine.play import fights, screens
from bot.engine.play.fights import card_of
from bot.engine.play.screens import Awarding, Change, Making, Npcs, Screen, Tending, whole_number
from bot.games.sparks.actions.combat import CreateFoes, Damage, Heal
from bot.games.sparks.actions.creation import GrantPoints, ShowPointBuy
from bot.games.sparks.state import SHEET, Hero
from rules.sparks.creation import FOE_HEALTH
from rules.sparks.health import MOST_FOE_HEALTH, WOUNDS, Wound
from rules.sparks.sheet import MOST_FOE_DICE, MOST_POINTS

_MOST_LEVELS = 100
_KINDS = "Bashing, lethal or aggravated"

_FOE = [Field("Dice", "strength", "5"), Field("Health levels", "defence", str(FOE_HEALTH))]
_LEVELS = Field("Health levels", "amount", "1")


def _make(context: Context, npcs: Npcs) -> Card:
    dice = whole_number(npcs.strength, "Dice", 1, MOST_FOE_DICE)
    health = whole_number(npcs.defence, "Health levels", 1, MOST_FOE_HEALTH)
    return card_of(
        context, CreateFoes(name=npcs.name, dice=dice, health=health, count=npcs.how_many)
    )


def _read(change: Change) -> tuple[int, Wound | None]:
    kind = choice(change.detail, WOUNDS, "kind of wound") if change.detail else None
    return whole_number(change.amount, "Health levels", 1, _MOST_LEVELS), kind


def _harm(context: Context, hero: Hero, change: Change) -> Card:
    amount, kind = _read(change)
    return card_of(context, Damage(character=hero.ref, amount=amount, kind=kind or "lethal"))


def _heal(context: Context, hero: Hero, change: Change) -> Card:
    amount, kind = _read(change)
    return card_of(context, Heal(character=hero.ref, amount=amount, kind=kind))


def _award(context: Context, hero: Hero | None, change: Change) -> Card:
    amount = whole_number(change.amount, "Spark Points", 1, MOST_POINTS)
    return card_of(context, GrantPoints(character=hero.ref if hero else None, amount=amount))


screens.register(
    SHEET,
    Screen(
        commands=["spark", "daring", "machine"],
        npcs=Making(_FOE, _make),
        harm=Tending(lambda _sheet: [_LEVELS, Field(_KINDS, "detail", "lethal")], _harm),
        heal=Tending(
            lambda _sheet: [_LEVELS, Field(_KINDS, "detail", hint="Any", required=False)], _heal
        ),
        is_hurt=lambda sheet: sheet.wounds.total > 0,
        award=Awarding([Field("Spark Points for each", "amount")], _award),
        advance=lambda hero: None if hero.sheet.is_foe else ShowPointBuy(character=hero.ref),
    ),
)
fights.register(SHEET, fights.in_turns("spark attack"))
