"""Daring-Do that bends a difficulty or edits the story. Its Effects are in `acting`."""

from bot.cards.card import Card, Form
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.games.sparks.actions.rolls import (
    EditStory,
    LowerDifficulty,
    OpenEditForm,
    OpenEffectForm,
    RaiseDifficulty,
    ShowDaring,
)
from bot.games.sparks.scene import finding
from bot.games.sparks.state import HINDRANCE, Hindrance
from bot.games.sparks.views import daring as views
from rules.refusal import Refusal
from rules.sparks import daring
from rules.sparks.daring import MOST_EDIT_COST, RAISE_COST
from rules.sparks.sheet import Sheet
from rules.text import fold, tidy


@handles(LowerDifficulty)
def lower(context: Context, action: LowerDifficulty) -> Card:
    hero = finding.able_hero(context, action.character)
    hero.save(daring.lower(hero.sheet, action.amount))
    return views.lowered(hero, action.amount)


@handles(RaiseDifficulty)
def hinder(context: Context, action: RaiseDifficulty) -> Card:
    hero = finding.able_hero(context, action.character)
    foe = characters.target(context, Sheet, action.target) if action.target else None
    if foe is hero or (hero.is_npc and not foe):
        raise Refusal(f"Name the foe whose roll {hero.name} makes harder, in the target option.")
    hero.save(daring.spend(hero.sheet, action.amount * RAISE_COST))
    if foe:
        held = daring.raised(foe.sheet.raised, action.amount)
        if foe.owner:
            asking = f"{hero.name} would raise {foe.name}'s next difficulty by {action.amount}"
            require_approval(context, asking, owner=foe.owner)
        foe.save(foe.sheet.but(raised=held))
    else:
        waiting = HINDRANCE.get(context)
        held = daring.raised(waiting.steps if waiting else 0, action.amount)
        HINDRANCE.put(context, Hindrance(steps=held))
    return views.raised(hero, foe, action.amount, held)


@handles(EditStory)
def edit_story(context: Context, action: EditStory) -> Card:
    """Even the Incapacitated may have a stroke of luck."""
    hero = characters.acting(context, Sheet, action.character)
    hero.require_finished()
    what, left = tidy(action.what, "A dramatic edit"), hero.sheet.daring_do
    cost = _read_offer(action.offer) if action.offer else action.cost
    sheet = daring.spend(hero.sheet, cost)
    require_approval(
        context,
        f"{hero.name} offers {cost} Daring-Do for a stroke of luck",
        details=views.luck_details(hero, what),
        terms=views.other_prices(cost, left),
        pinned={"cost": cost, "offer": ""},
    )
    hero.save(sheet)
    return views.luck(hero, cost, what)


@handles(ShowDaring, read_only=True)
def show(context: Context, action: ShowDaring) -> Card:
    return views.daring_card(context, characters.viewed(context, Sheet, action.character))


@handles(OpenEffectForm, read_only=True)
def open_effect_form(context: Context, action: OpenEffectForm) -> Form:
    return views.effect_form(characters.acting(context, Sheet, action.character))


@handles(OpenEditForm, read_only=True)
def open_edit_form(context: Context, action: OpenEditForm) -> Form:
    return views.edit_form(characters.acting(context, Sheet, action.character), action.cost)


def _read_offer(typed: str) -> int:
    offers = {str(cost): cost for cost in range(1, MOST_EDIT_COST + 1)}
    if fold(typed) not in offers:
        raise Refusal(f"An offer is a number from 1 to {MOST_EDIT_COST}.")
    return offers[fold(typed)]
