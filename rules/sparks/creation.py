"""Making and improving a character: the free dots, what Spark Points buy, and foes.

The bill is worked out from the dots themselves, so they can be placed in any order.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rules.refusal import Refusal
from rules.sparks.design import MOST_SPARK, quote
from rules.sparks.health import Wounds
from rules.sparks.homebrew import OwnAbility, ability_groups
from rules.sparks.house_rules import HouseRules
from rules.sparks.sheet import (
    MOST_BACKGROUNDS,
    MOST_POINTS,
    STARTING_POINTS,
    STARTING_SPARK,
    STARTING_WILLPOWER,
    Sheet,
)
from rules.sparks.traits import (
    ATTRIBUTE_GROUPS,
    ATTRIBUTES,
    DARING_DO,
    MACHINE_POOL,
    MOST_DOTS,
    NOT_BACKGROUNDS,
    SPARK,
)
from rules.text import count

# The free dots, which go to the three groups in any order.
FREE_ATTRIBUTES, FREE_ABILITIES, FREE_BACKGROUNDS = (7, 5, 3), (13, 9, 5), 7
MOST_FREE_IN_AN_ABILITY = 3

# How much a purchase gives, and its price in Spark Points. Spark's price is a house rule.
BUNDLES = {
    "Attributes": (2, 1),
    "Abilities": (3, 1),
    "Backgrounds": (3, 1),
    MACHINE_POOL: (5, 2),
    DARING_DO: (1, 1),
}
FOE_HEALTH, CHEAPEST_SPARK = 3, 3
EXAMPLE = "int 4, wits 3, science 3"

Ratings = Mapping[str, int]  # every trait by name, with Spark and the points added to each pool

_NOT_BACKGROUNDS = frozenset(NOT_BACKGROUNDS)


class Item(NamedTuple):
    """One kind of purchase on the bill."""

    bought: int  # dots or points, beyond the free ones
    cost: int
    spare: int  # paid for in a bundle, and not yet placed
    free: Mapping[str, int]  # free dots that are not yet placed, by group


def new_sheet(*, draft: bool = True) -> Sheet:
    blank = Sheet(draft=draft)
    return blank.but(machine_points=blank.machine_pool, daring_do=blank.daring_pool)


def new_foe(dice: int, health: int = FOE_HEALTH) -> Sheet:
    """A mook or a brute: one number of dice, and plain health levels."""
    return Sheet(
        foe_dice=dice,
        wounds=Wounds(foe_health=health),
        spark=0,
        spark_points=0,
        willpower_rating=0,
        willpower=0,
    )


def ratings_of(sheet: Sheet) -> dict[str, int]:
    pools = {MACHINE_POOL: sheet.bought_machine_pool, DARING_DO: sheet.bought_daring_do}
    return sheet.attributes | sheet.abilities | sheet.backgrounds | {SPARK: sheet.spark} | pools


def bill(ratings: Ratings, own: Sequence[OwnAbility] = ()) -> dict[str, Item]:
    """Price these ratings, apart from Spark, with the free dots used where they save most."""
    attributes = {
        group: sum([ratings[name] - 1 for name in names])
        for group, names in ATTRIBUTE_GROUPS.items()
    }
    abilities, past_free = {}, 0
    for group, names in ability_groups(own).items():
        dots = [ratings[name] for name in names if name in ratings]
        abilities[group] = sum([min(each, MOST_FREE_IN_AN_ABILITY) for each in dots])
        past_free += sum(dots) - abilities[group]
    backgrounds = {"Backgrounds": sum(backgrounds_in(ratings, own).values())}
    return {
        "Attributes": _item("Attributes", attributes, FREE_ATTRIBUTES),
        "Abilities": _item("Abilities", abilities, FREE_ABILITIES, past_free),
        "Backgrounds": _item("Backgrounds", backgrounds, [FREE_BACKGROUNDS]),
        MACHINE_POOL: _item(MACHINE_POOL, {}, [], ratings[MACHINE_POOL]),
        DARING_DO: _item(DARING_DO, {}, [], ratings[DARING_DO]),
    }


def free_dots_left(sheet: Sheet) -> int:
    items = bill(ratings_of(sheet), sheet.homebrew).values()
    return sum(dots for item in items for dots in item.free.values())


def cost(ratings: Ratings, own: Sequence[OwnAbility] = ()) -> int:
    return sum(item.cost for item in bill(ratings, own).values())


def _item(kind: str, placed: Ratings, allowances: Sequence[int], bought: int = 0) -> Item:
    # The fullest group takes the largest allowance, which is never dearer than another order.
    fullest = sorted(placed, key=placed.__getitem__, reverse=True)
    left = {group: dots - placed[group] for group, dots in zip(fullest, allowances, strict=True)}
    bought += sum([-dots for dots in left.values() if dots < 0])
    size, price = BUNDLES[kind]
    free = {group: left[group] for group in placed if left[group] > 0}
    return Item(bought, -(-bought // size) * price, -bought % size, free)


def backgrounds_in(ratings: Ratings, own: Sequence[OwnAbility] = ()) -> dict[str, int]:
    others = _NOT_BACKGROUNDS.union(each.name for each in own) if own else _NOT_BACKGROUNDS
    return {name: dots for name, dots in ratings.items() if dots and name not in others}


def buy(sheet: Sheet, wanted: Ratings, rules: HouseRules, *, free: bool = False) -> Sheet:
    """Set these ratings and charge Spark Points, unless `free`. Only a draft gets refunds."""
    before, own = ratings_of(sheet), sheet.homebrew
    for trait, rating in wanted.items():
        _check(trait, rating, before.get(trait, 0), may_lower=sheet.draft or free, free=free)
    after = before | dict(wanted)
    if len(backgrounds_in(after, own)) > MOST_BACKGROUNDS:
        raise Refusal(f"A Spark can have {MOST_BACKGROUNDS} Backgrounds at most.")
    changes = _fields(sheet, after)
    if not free:
        paid = _paid_for_spark(sheet, after[SPARK], rules)
        price = cost(after, own) - cost(before, own) + paid - sheet.paid_for_spark
        if price > sheet.spark_points:
            back = "Take something back, or ask" if sheet.draft else "Ask"
            raise Refusal(
                f"That costs {count(price, 'Spark Point')}, and the balance is"
                f" {sheet.spark_points}. {back} the GM to grant more."
            )
        balance = min(MOST_POINTS, sheet.spark_points - price)
        changes |= {"spark_points": balance, "paid_for_spark": min(MOST_POINTS, paid)}
    # What is left of each pool moves with its size, which is known only once the dots are in.
    empty = sheet.but(**changes, machine_points=0, daring_do=0, lowered=0)
    return empty.but(
        machine_points=max(0, sheet.machine_points + empty.machine_pool - sheet.machine_pool),
        daring_do=max(0, sheet.daring_do + empty.daring_pool - sheet.daring_pool),
        lowered=min(sheet.lowered, empty.spark),
    )


def grant(sheet: Sheet, points: int) -> Sheet:
    if sheet.spark_points + points > MOST_POINTS:
        raise Refusal(f"A Spark can hold {MOST_POINTS:,} unspent Spark Points at most.")
    return sheet.but(spark_points=sheet.spark_points + points)


def limits(trait: str, *, free: bool = False) -> tuple[int, int]:
    """Return the lowest and the highest rating that a trait can have."""
    if trait == SPARK:
        return 1 if free else STARTING_SPARK, MOST_SPARK
    if trait in (MACHINE_POOL, DARING_DO):
        return 0, MOST_POINTS
    return 1 if trait in ATTRIBUTES else 0, MOST_DOTS


def step(trait: str) -> int:
    """The least by which a rating can change."""
    return BUNDLES[trait][0] if trait == MACHINE_POOL else 1


def _check(trait: str, rating: int, was: int, *, may_lower: bool, free: bool) -> None:
    least, most = limits(trait, free=free)
    if not least <= rating <= most:
        what = f"What is added to {trait}" if trait in (MACHINE_POOL, DARING_DO) else trait
        raise Refusal(f"{what} runs from {least} to {most:,}, so it cannot be {rating}.")
    if (rating - was) % step(trait):
        raise Refusal(f"{trait} is bought {step(trait)} points at a time.")
    if rating < was and not may_lower:
        raise Refusal(
            f"{trait} cannot go down now that this Spark is in play. Undo the purchase, or edit"
            " the character to correct a mistake."
        )


def _paid_for_spark(sheet: Sheet, spark: int, rules: HouseRules) -> int:
    """Return the total paid for this Spark rating. A level is refunded at what it once cost."""
    if spark >= sheet.spark:
        return sheet.paid_for_spark + (spark - sheet.spark) * rules.spark_cost
    return sheet.paid_for_spark * (spark - STARTING_SPARK) // (sheet.spark - STARTING_SPARK)


def _fields(sheet: Sheet, ratings: Ratings) -> dict[str, Any]:
    def rated(names: Iterable[str]) -> dict[str, int]:
        return {name: ratings[name] for name in names if ratings.get(name)}

    return {
        "attributes": rated(ATTRIBUTES),
        "abilities": rated(sheet.usual_attributes),
        "backgrounds": backgrounds_in(ratings, sheet.homebrew),
        "spark": ratings[SPARK],
        "bought_machine_pool": ratings[MACHINE_POOL],
        "bought_daring_do": ratings[DARING_DO],
    }


def earned(sheet: Sheet) -> list[str]:
    """List what a sheet holds that no new character could, whatever the price of Spark."""
    spark = CHEAPEST_SPARK * max(0, sheet.spark - STARTING_SPARK)
    dots = cost(ratings_of(sheet), sheet.homebrew)
    spent = dots + max(spark, sheet.paid_for_spark) + sheet.spark_points
    paid = sum(quote(machine.design).total for machine in sheet.machines)
    found = []
    if spent > STARTING_POINTS:
        found.append(f"{spent} Spark Points in all, where a new Spark has {STARTING_POINTS}")
    if sheet.willpower_rating > STARTING_WILLPOWER:
        found.append(f"Willpower {sheet.willpower_rating}")
    if paid + sheet.machine_points > sheet.machine_pool:
        found.append(f"machines worth {paid} MP, beside {sheet.machine_points} MP still unspent")
    if sheet.blueprints:
        found.append(f"{count(len(sheet.blueprints), 'design')} to duplicate at a quarter")
    return found
