"""Dealing harm, and healing it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cards.card import Accent, Button, Card, Select
from bot.engine.play import groups
from bot.games.fudge.actions import ChooseHarm, DealHarm, Heal
from bot.games.fudge.state import Hero
from bot.games.fudge.views import sheet
from rules.fudge import harm
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Wound
from rules.modifiers import Modifiers
from rules.text import abridged, listing

_MOST_NAMED = 4


def choice_card(action: ChooseHarm, victim: Hero | None, others: Sequence[Hero]) -> Card:
    """How bad a wound is; and, for a GM, whose."""
    options = groups.mixed_options(others, chosen=victim)
    whom = Select("Choose who is harmed", replace(action, redraw=True), "character", options)
    card = partial(Card, accent=Accent.FAILURE, private=True, replace=action.redraw)
    if victim is None:
        return card("Who is harmed?", controls=[whom])
    deal = partial(DealHarm, character=victim.ref, roll=action.roll)
    wounds = [
        Button(wound, deal(amount=amount, past_armour=True), once="h")
        for wound, amount in harm.LEAST_HARM.items()
    ]
    suggested = []
    if action.suggested:
        left = harm.through_armour(action.suggested, victim.armour.total)
        label = f"{action.suggested} harm: {harm.wound_for(left) if left else 'no wound'}"
        suggested.append(Button(label, deal(amount=action.suggested), "danger", once="h"))
    title = f"How badly is {victim.name} harmed?"
    return card(title, [sheet.wound_track(victim.sheet)], controls=[whom, suggested, wounds])


def stopped_card(hero: Hero, amount: int, armour: Modifiers) -> Card:
    title = f"{hero.name}'s armour stops {amount} harm"
    return Card(title, _armour(armour), accent=Accent.SUCCESS, about=hero)


def harmed_card(
    hero: Hero, before: Sheet, amount: int, armour: Modifiers, marked: Wound | None
) -> Card:
    """`amount` is what came through the armour."""
    dealt, lines = harm.wound_for(amount), _armour(armour)
    if marked is None:
        lines.append(f"No box is left to mark. The GM says whether {hero.name} lives.")
    elif marked is not dealt:
        lines.append(f"{dealt} is full, so it spills up to {marked}.")
    return Card(
        f"{hero.name} takes {amount} harm",
        [*lines, *sheet.penalty(hero.sheet)],
        accent=Accent.FAILURE,
        about=hero,
        also=news(hero, before),
    )


def healed_card(hero: Hero, before: Sheet) -> Card:
    more = [Button("Heal more", Heal(character=hero.ref), once="h")] if hero.sheet.wounds else []
    return Card(
        f"{hero.name} heals a level",
        sheet.penalty(hero.sheet),
        accent=Accent.SUCCESS,
        controls=more,
        about=hero,
        also=news(hero, before),
    )


def rest_lines(hero: Hero, before: Sheet) -> list[str]:
    """What time did that is not announced as a change."""
    if harm.worst(hero.sheet) is Wound.NEAR_DEATH:
        return [f"{hero.name} is near death, and does not mend without care."]
    if hero.sheet.stunt_effects != before.stunt_effects:
        return [f"{hero.name}'s once-a-scene stunts are ready again."]
    return []


def news(hero: Hero, before: Sheet) -> list[Card]:
    """A secret NPC's changes are not announced, but the table sees it fall or get up."""
    was, now = harm.unable(before), harm.unable(hero.sheet)
    if not hero.secret or bool(was) == bool(now):
        return []
    if now:
        return [Card(f"{hero.name} is down", accent=Accent.FAILURE)]
    return [Card(f"{hero.name} is up again", accent=Accent.SUCCESS)]


def _armour(armour: Modifiers) -> list[str]:
    worn = listing(abridged([part.source for part in armour.parts], _MOST_NAMED))
    return [f"Armour takes off {armour.total}: {worn}"] if worn else []
