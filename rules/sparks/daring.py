"""Daring-Do: bending a difficulty, a coincidental Effect, or a stroke of luck."""

from rules.refusal import Refusal
from rules.sparks.d10 import EASIEST
from rules.sparks.effects import Effect, read_effects
from rules.sparks.house_rules import HouseRules
from rules.sparks.sheet import MOST_RAISED, Sheet
from rules.text import count

RAISE_COST = 2  # for each step
MOST_COMMON_RANK = 3
MOST_EDIT_COST = 20
COINCIDENCE = 3  # added to the highest rank, it gives an Effect's difficulty

# Effects that are ready to tap in a fight.
FEATS = {
    "A lucky blow": "Forces 2 (weapon)",
    "A stunning shout": "Mind 2 (weapon)",
    "Second wind": "Life 2 (healing)",
    "Battlefield surgery": "Life 3 (healing)",
    "Something to hide behind": "Matter 2 (shield)",
}

# The usual price of a dramatic edit. The GM has the last word.
EDITS = {
    1: "Small, and out of sight for now",
    2: "Small, here and now",
    3: "Large enough to save a life",
    4: "Contradicts what is already known",
    5: "Contradicts it, and changes the plot",
}


def spend(sheet: Sheet, points: int) -> Sheet:
    if sheet.is_foe:
        raise Refusal("A foe has no Daring-Do.")
    if points > sheet.daring_do:
        raise Refusal(
            f"That costs {points} Daring-Do, and the pool has {sheet.daring_do}."
            " The GM can refresh it."
        )
    return sheet.but(daring_do=sheet.daring_do - points)


def lower(sheet: Sheet, steps: int) -> Sheet:
    """Pay to make the next roll easier."""
    if sheet.spark and sheet.lowered + steps > sheet.spark:
        held = f", and {sheet.lowered} is held already" if sheet.lowered else ""
        raise Refusal(f"Spark {sheet.spark} lowers a difficulty by {sheet.spark} at most{held}.")
    return spend(sheet, steps).but(lowered=sheet.lowered + steps)


def most_lowering(sheet: Sheet, difficulty: int) -> int:
    """Return the most steps by which this Spark can afford to lower this difficulty now."""
    room = min(sheet.spark, difficulty - EASIEST) - sheet.lowered
    return max(0, min(room, sheet.daring_do))


def raised(held: int, steps: int) -> int:
    """Add to the steps by which a foe's next roll is harder, and refuse any beyond the limit."""
    if held + steps > MOST_RAISED:
        raise Refusal(
            f"That roll is {count(held, 'step')} harder already, and {MOST_RAISED} take any"
            " difficulty to 10."
        )
    return held + steps


def read_effect(sheet: Sheet, typed: str) -> Effect:
    effect, *others = read_effects(typed)
    if others:
        raise Refusal("Daring-Do does one Effect at a time. Join its Spheres with +.")
    if effect.highest > MOST_COMMON_RANK and not sheet.rare_talent:
        raise Refusal(
            f"Daring-Do reaches rank {MOST_COMMON_RANK}. Ranks 4 and 5 take a rare talent, which"
            " the GM can grant."
        )
    return effect


def effect_cost(effect: Effect, rules: HouseRules) -> int:
    return effect.total if rules.daring_cost == "sum" else len(effect.ranks)
