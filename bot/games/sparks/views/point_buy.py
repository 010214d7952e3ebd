"""The card on which dots are placed and Spark Points are spent."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from bot.cards.card import MOST_OPTIONS, Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import bold, small
from bot.engine.core.context import Context
from bot.games.sparks.actions.creation import (
    BuyDots,
    FinishSpark,
    NudgeDots,
    OpenDotsForm,
    PlaceFreeDots,
    ShowPointBuy,
    ShowSpark,
)
from bot.games.sparks.state import HOMEBREW, Hero, house_rules
from bot.games.sparks.views.sheet import sheet_card
from bot.games.sparks.views.wording import ACCENT, spark_line, trait_lines
from rules.sparks import creation
from rules.sparks.archetypes import ARCHETYPES
from rules.sparks.creation import BUNDLES, Ratings
from rules.sparks.dot_lines import LINE_LIMIT
from rules.sparks.sheet import Sheet
from rules.sparks.traits import (
    ATTRIBUTE_GROUPS,
    ATTRIBUTES,
    BACKGROUNDS,
    DARING_DO,
    MACHINE_POOL,
    SPARK,
)
from rules.text import clip, count, listing

# The pages of the card, each with the label of its button.
_PAGES = {"": "Attributes", "a": "Abilities", "p": "More", "t": "Take back"}


def dots_card(
    context: Context,
    hero: Hero,
    before: Sheet | None = None,
    *,
    page: str = "",
    in_place: bool = False,
) -> Card:
    sheet = hero.sheet
    lines = [_changes(before, sheet)] if before else []
    lines += [spark_line(sheet), *trait_lines(sheet, _groups(sheet, page))]
    lines += [f"Machine Pool {sheet.machine_pool} · Daring-Do {sheet.daring_pool}"]
    points = f"{hero.name} has {count(sheet.spark_points, 'Spark Point')} to spend"
    prices = "Free dots go first. Then 1 point buys 2 Attribute, 3 Ability or 3 Background dots."
    return Card(
        f"{hero.name}'s dots" if hero.is_npc else points,
        lines if hero.is_npc else [*lines, *_bill_lines(sheet)],
        logged_as=f"{hero.name}'s dots change" if before else "",
        footnote=prices if page == "p" and not hero.is_npc else "",
        accent=ACCENT,
        controls=[_ways_out(hero), *_page(context, hero, page), _tabs(hero, page)],
        about=hero,
        replace=in_place,
    )


def _groups(sheet: Sheet, page: str) -> list[str]:
    """The groups of traits that a page's controls change."""
    groups = {"": [*ATTRIBUTE_GROUPS], "a": [*sheet.ability_groups], "p": ["Backgrounds"]}
    return groups.get(page) or [name for names in groups.values() for name in names]


def dots_form(hero: Hero) -> Form:
    hint = f"{creation.EXAMPLE}, dodge +1, spark 3, machine pool +5, background Airship 2"
    line = Field("Each trait and its new rating", "dots", hint=hint, limit=LINE_LIMIT, long=True)
    return Form(f"{hero.name}'s dots", BuyDots(character=hero.ref, dots="", replace=True), [line])


def finished(context: Context, hero: Hero, *, was_draft: bool, in_place: bool = False) -> Card:
    """The sheet, with a warning if free dots were left unplaced."""
    card = sheet_card(context, hero)
    if unplaced := _unplaced(hero):
        warning = f"⚠ {count(unplaced, 'free dot')} still to place. They cost nothing, and keep."
        placing = [
            Button("Place them for me", PlaceFreeDots(character=hero.ref), "good", once="f"),
            Button("I will place them", ShowPointBuy(character=hero.ref)),
        ]
        card = replace(card, lines=[warning, "", *card.lines], controls=[placing, *card.controls])
    title = f"{card.title} is ready" if was_draft else card.title
    return replace(card, title=title, shows=ShowSpark(character=hero.ref), replace=in_place)


def granted(hero: Hero | None, points: int, rare: bool | None) -> Card:
    """With no `hero`, it was the whole party."""
    gifts, controls = [], []
    if points:
        gifts.append(f"gains {count(points, 'Spark Point')}")
        spend = ShowPointBuy(character=hero.ref if hero else None)
        controls.append(Button("Spend points", spend, "primary"))
    if rare is not None:
        gifts.append(f"{'may' if rare else 'may not'} use ranks 4 and 5")
    title = f"{hero.name if hero else 'Each Spark'} {listing(gifts)}"
    return Card(title, accent=ACCENT, controls=controls, about=hero)


def _unplaced(hero: Hero) -> int:
    return 0 if hero.is_npc else creation.free_dots_left(hero.sheet)


def _changes(before: Sheet, after: Sheet) -> str:
    old, new, changes = creation.ratings_of(before), creation.ratings_of(after), []
    for trait in old | new:
        if old.get(trait, 0) != new.get(trait, 0):
            name = f"Bought {trait}" if trait in BUNDLES else clip(trait, 30)
            changes.append(f"{name} {old.get(trait, 0)} → {new.get(trait, 0)}")
    return " · ".join(changes)


def _bill_lines(sheet: Sheet) -> list[str]:
    bill = creation.bill(creation.ratings_of(sheet), sheet.homebrew)
    unplaced = [f"{group} {dots}" for item in bill.values() for group, dots in item.free.items()]
    unplaced += [f"spare {kind} {item.spare}" for kind, item in bill.items() if item.spare]
    spent = [f"{kind} {item.cost}" for kind, item in bill.items() if item.cost]
    if sheet.paid_for_spark:
        spent.append(f"{SPARK} {sheet.paid_for_spark}")
    lines = [f"{bold('Free dots left')} {' · '.join(unplaced)}"] if unplaced else []
    return [*lines, small(f"Points spent: {' · '.join(spent)}")] if spent else lines


@lru_cache(maxsize=1024)
def _option(trait: str, now: int, direction: int, npc: bool) -> Option | None:
    least, most = creation.limits(trait, free=npc)
    then = now + direction * creation.step(trait)
    return Option(f"{trait} {now} → {then}", trait) if least <= then <= most else None


def _page(context: Context, hero: Hero, page: str) -> list[Control | Sequence[Button]]:
    sheet, npc = hero.sheet, hero.is_npc
    ratings: Ratings = creation.ratings_of(sheet)

    def select(placeholder: str, traits: Iterable[str], direction: int) -> Select:
        steps = (_option(trait, ratings.get(trait, 0), direction, npc) for trait in traits)
        nudge = NudgeDots(character=hero.ref, direction=direction, traits=[], page=page)
        return Select(placeholder, nudge, "traits", list(filter(None, steps)), most=MOST_OPTIONS)

    if page == "a":
        talents, skills, knowledges = HOMEBREW.lent(hero).ability_groups.values()
        return [
            select("+1 to Talents and Skills", talents | skills, 1),
            select("+1 to Knowledges", knowledges, 1),
        ]
    if page == "p":
        backgrounds = dict.fromkeys([*sheet.backgrounds, *BACKGROUNDS])
        return [select("+1 to Backgrounds", backgrounds, 1), _purchases(context, hero)]
    if page == "t":
        return [select("Take back", ratings, -1)]
    quick = FinishSpark(character=hero.ref, quick=True)
    options = [Option(name, name, archetype.pitch) for name, archetype in ARCHETYPES.items()]
    return [
        Select("Quick build as an archetype", quick, "archetype", options if sheet.draft else []),
        select("+1 to Attributes", ATTRIBUTES, 1),
    ]


def _tabs(hero: Hero, page: str) -> list[Button]:
    left_out = {page} if hero.sheet.draft or hero.is_npc else {page, "t"}
    return [
        Button(label, ShowPointBuy(character=hero.ref, page=to, replace=True))
        for to, label in _PAGES.items()
        if to not in left_out
    ]


def _purchases(context: Context, hero: Hero) -> list[Button]:
    prices = {
        SPARK: house_rules(context).spark_cost,
        MACHINE_POOL: BUNDLES[MACHINE_POOL][1],
        DARING_DO: BUNDLES[DARING_DO][1],
    }
    buttons = []
    for trait, price in prices.items():
        label = f"+{creation.step(trait)} {trait}"
        nudge = NudgeDots(character=hero.ref, direction=1, traits=[trait], page="p")
        if hero.is_npc:
            buttons.append(Button(label, nudge))
        else:
            too_dear = price > hero.sheet.spark_points
            buttons.append(Button(f"{label} ({price} SP)", nudge, disabled=too_dear))
    return buttons


def _ways_out(hero: Hero) -> list[Button]:
    typing = Button("Type dots", OpenDotsForm(character=hero.ref))
    done = Button("Done", FinishSpark(character=hero.ref), "good")
    if unplaced := _unplaced(hero):
        done = Button(f"Done, with {unplaced} unplaced", done.action)
    quick = Button("Quick build", FinishSpark(character=hero.ref, quick=True), "primary")
    return [typing, quick, done] if hero.sheet.draft else [typing, done]
