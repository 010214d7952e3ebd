"""The card on which dots are placed and Spark Points are spent."""

from collections.abc import Iterable
from functools import lru_cache

from bot.cards.card import Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import bold, small
from bot.engine import characters
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.games import game_of
from bot.engine.handlers import handles
from bot.games.sparks.actions import BuyDots, FinishSpark, NudgeDots, OpenDotsForm, ShowPointBuy
from bot.games.sparks.views.wording import ACCENT, house_rules, trait_lines
from rules.refusal import Refusal
from rules.sparks import points
from rules.sparks.points import BUNDLES, Item, Ratings
from rules.sparks.quick import quick_build
from rules.sparks.sheet import Sheet
from rules.sparks.traits import (
    ATTRIBUTES,
    BACKGROUNDS,
    DARING_DO,
    KNOWLEDGES,
    MACHINE_POOL,
    SKILLS,
    SPARK,
    TALENTS,
)
from rules.text import clip, count

LINE_LIMIT = 1000


def dots_card(context: Context, hero: Character[Sheet], changes: str = "") -> Card:
    sheet, ratings = hero.sheet, points.ratings_of(hero.sheet)
    lines = [changes] * bool(changes) + trait_lines(sheet)
    lines += ["", f"Machine Pool {sheet.machine_pool} · Daring-Do {sheet.daring_pool}"]
    card = Card(f"{hero.name}'s dots", lines, accent=ACCENT, about=hero)
    if not hero.is_npc:
        card.title = f"{hero.name} has {count(sheet.spark_points, 'Spark Point')} to spend"
        lines += _bill_lines(sheet, points.bill(ratings))
        card.footnote = (
            "Free dots go first. Then 1 point buys 2 Attribute, 3 Ability or 3 Background dots."
        )
    card.controls = [_ways_out(hero), *_selects(hero, ratings), _purchases(context, hero)]
    return card


def _bill_lines(sheet: Sheet, bill: dict[str, Item]) -> list[str]:
    unplaced = [f"{group} {dots}" for item in bill.values() for group, dots in item.free.items()]
    unplaced += [f"spare {kind} {item.spare}" for kind, item in bill.items() if item.spare]
    spent = [f"{kind} {item.cost}" for kind, item in bill.items() if item.cost]
    spent += [f"{SPARK} {sheet.paid_for_spark}"] * bool(sheet.paid_for_spark)
    lines = [f"{bold('Free dots left')} {' · '.join(unplaced)}"] if unplaced else []
    return [*lines, small(f"Points spent: {' · '.join(spent)}")] if spent else lines


@lru_cache(maxsize=1024)
def _option(trait: str, now: int, direction: int, npc: bool) -> Option | None:
    least, most = points.limits(trait, free=npc)
    then = now + direction * points.step(trait)
    return Option(f"{trait} {now} → {then}", trait) if least <= then <= most else None


def _selects(hero: Character[Sheet], ratings: Ratings) -> list[Control]:
    sheet, npc = hero.sheet, hero.is_npc

    def select(placeholder: str, traits: Iterable[str], direction: int) -> Select:
        steps = (_option(trait, ratings.get(trait, 0), direction, npc) for trait in traits)
        options = [option for option in steps if option]
        return Select(
            placeholder,
            NudgeDots(character=hero.ref, direction=direction, traits=[]),
            "traits",
            options,
            most=25,
        )

    selects: list[Control] = [
        select("+1 to Attributes", ATTRIBUTES, 1),
        select("+1 to Talents and Skills", TALENTS | SKILLS, 1),
        select("+1 to Knowledges", KNOWLEDGES, 1),
        select("+1 to Backgrounds", dict.fromkeys([*sheet.backgrounds, *BACKGROUNDS]), 1),
    ]
    return [*selects, select("Take back", ratings, -1)] if sheet.draft or npc else selects


def _purchases(context: Context, hero: Character[Sheet]) -> list[Button]:
    prices = {
        SPARK: house_rules(context).spark_cost,
        MACHINE_POOL: BUNDLES[MACHINE_POOL][1],
        DARING_DO: BUNDLES[DARING_DO][1],
    }
    return [
        Button(
            f"+{points.step(trait)} {trait}" + f" ({price} SP)" * (not hero.is_npc),
            NudgeDots(character=hero.ref, direction=1, traits=[trait]),
            disabled=not hero.is_npc and price > hero.sheet.spark_points,
        )
        for trait, price in prices.items()
    ]


def _ways_out(hero: Character[Sheet]) -> list[Button]:
    buttons = [Button("Type dots", OpenDotsForm(character=hero.ref))]
    if hero.sheet.draft:
        buttons.append(
            Button("Quick build", FinishSpark(character=hero.ref, quick=True), "primary")
        )
    return [*buttons, Button("Done", FinishSpark(character=hero.ref), "good")]


def place(context: Context, hero: Character[Sheet], wanted: Ratings) -> str:
    """Buy these ratings, and say what changed."""
    before = points.ratings_of(hero.sheet)
    hero.save(points.buy(hero.sheet, wanted, house_rules(context), free=hero.is_npc))
    return " · ".join(
        f"{'Bought ' * (trait in BUNDLES)}{clip(trait, 30)} {before.get(trait, 0)} → {rating}"
        for trait, rating in wanted.items()
        if rating != before.get(trait, 0)
    )


def _changed(context: Context, hero: Character[Sheet], wanted: Ratings, *, replace: bool) -> Card:
    if not (changes := place(context, hero, wanted)):
        raise Refusal(f"{hero.name} has those dots already. To add one, write it like wits +1.")
    card = dots_card(context, hero, changes)
    card.replace = replace
    return card


@handles(ShowPointBuy, read_only=True)
def show(context: Context, action: ShowPointBuy) -> Card:
    return dots_card(context, characters.acting(context, Sheet, action.character))


@handles(BuyDots)
def buy(context: Context, action: BuyDots) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    return _changed(
        context, hero, points.read_dots(hero.sheet, action.dots), replace=action.replace
    )


@handles(NudgeDots)
def nudge(context: Context, action: NudgeDots) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    now = points.ratings_of(hero.sheet)
    wanted = {
        trait: now.get(trait, 0) + action.direction * points.step(trait) for trait in action.traits
    }
    return _changed(context, hero, wanted, replace=True)


@handles(OpenDotsForm, read_only=True)
def ask_dots(context: Context, action: OpenDotsForm) -> Form:
    hero = characters.acting(context, Sheet, action.character)
    hint = f"{points.EXAMPLE}, dodge +1, spark 3, machine pool +5, background Airship 2"
    line = Field("Each trait and its new rating", "dots", hint=hint, limit=LINE_LIMIT, long=True)
    return Form(f"{hero.name}'s dots", BuyDots(character=hero.ref, dots="", replace=True), [line])


def complete(context: Context, hero: Character[Sheet], *, quick: bool) -> Card:
    """End a draft, and show its sheet."""
    sheet = hero.sheet
    if quick and not sheet.draft:
        raise Refusal(f"{hero.name} is finished already.")
    hero.save(quick_build(sheet, house_rules(context)) if quick else sheet.but(draft=False))
    card = game_of(hero).sheet_card(context, hero)
    card.title += " is ready" * sheet.draft
    return card


@handles(FinishSpark)
def finish(context: Context, action: FinishSpark) -> Card:
    card = complete(
        context, characters.acting(context, Sheet, action.character), quick=action.quick
    )
    card.replace = True
    return card
