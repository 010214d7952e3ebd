"""Quick builds: an archetype, filled in around whatever dots are already placed."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.sparks import creation
from rules.sparks.homebrew import OwnAbility
from rules.sparks.house_rules import HouseRules
from rules.sparks.sheet import STARTING_SPARK, Sheet
from rules.sparks.traits import ABILITIES, ATTRIBUTES, BACKGROUNDS, DARING_DO, MOST_DOTS, SPARK
from rules.sparks.typed import read_ratings


class Archetype(NamedTuple):
    pitch: str
    spark: int
    wanted: str  # what to aim for, the most important first


INVENTOR = "Inventor"
ARCHETYPES = {
    INVENTOR: Archetype(
        "Good at most things, with a deep Machine Pool",
        3,
        "Intelligence 4, Science 4, Wits 4, Technology 4, Dexterity 3, Stamina 3, Charisma 3,"
        " Perception 3, Strength 2, Manipulation 2, Appearance 2, Crafts 3, Alertness 2,"
        " Athletics 2, Dodge 2, Firearms 2, Academics 3, Enigmas 2, Investigation 2, Medicine 2,"
        " Drive 2, Occult 1, Melee 1, Resources 3, Library 2, Allies 2, Machine Pool +15,"
        " Daring-Do +3",
    ),
    "Swashbuckler": Archetype(
        "A sword, a grin and more Daring-Do than sense",
        2,
        "Dexterity 5, Melee 5, Dodge 4, Stamina 4, Strength 4, Wits 4, Charisma 4, Athletics 4,"
        " Appearance 3, Intelligence 3, Perception 2, Brawl 3, Alertness 3, Firearms 3, Stealth 2,"
        " Technology 2, Science 3, Linguistics 2, Allies 3, Destiny 2, Contacts 2, Daring-Do +8",
    ),
    "Mad doctor": Archetype(
        "Mends people, and cannot resist improving them",
        3,
        "Intelligence 5, Medicine 5, Science 4, Perception 4, Dexterity 4, Stamina 3, Wits 3,"
        " Manipulation 3, Charisma 2, Investigation 3, Occult 2, Academics 2, Crafts 3, Melee 2,"
        " Technology 3, Awareness 2, Dodge 2, Intimidation 2, Library 3, Resources 2, Mentor 2,"
        " Machine Pool +15",
    ),
    "Sky captain": Archetype(
        "Leads a crew, flies anything and shoots straight",
        3,
        "Charisma 5, Leadership 4, Drive 4, Firearms 4, Dexterity 4, Wits 4, Perception 4,"
        " Intelligence 3, Stamina 3, Manipulation 3, Strength 2, Appearance 2, Alertness 3,"
        " Dodge 3, Technology 3, Survival 2, Streetwise 2, Science 3, Cosmology 2, Allies 3,"
        " Resources 3, Contacts 1, Daring-Do +4",
    ),
    "Mastermind": Archetype(
        "Frail, devious, and able to build what others cannot",
        4,
        "Intelligence 5, Science 5, Manipulation 5, Wits 3, Perception 3, Charisma 2, Dexterity 2,"
        " Stamina 2, Technology 3, Subterfuge 4, Intimidation 3, Enigmas 3, Academics 3, Law 2,"
        " Etiquette 2, Dodge 1, Firearms 1, Influence 3, Resources 4, Machine Pool +10",
    ),
}


def quick_build(sheet: Sheet, rules: HouseRules, archetype: str = INVENTOR) -> Sheet:
    """A finished Spark, with every free dot placed and its points spent."""
    spark, wanted = ARCHETYPES[archetype].spark, ARCHETYPES[archetype].wanted
    if sheet.spark == STARTING_SPARK:
        affordable = sheet.spark + sheet.spark_points // rules.spark_cost
        sheet = creation.buy(sheet, {SPARK: min(spark, affordable)}, rules)
    return _filled(sheet, wanted, sheet.spark_points, rules).but(draft=False)


def rarest(others: Iterable[Sheet], rules: HouseRules) -> str:
    """Return the archetype that the fewest of these other sheets were built from."""
    abilities = [sheet.abilities for sheet in others]
    blank = creation.new_sheet()
    return min(
        ARCHETYPES, key=lambda name: abilities.count(quick_build(blank, rules, name).abilities)
    )


def with_free_dots_placed(sheet: Sheet, rules: HouseRules) -> Sheet:
    """The sheet with its free dots where an inventor would put them. No points are spent."""
    return _filled(sheet, ARCHETYPES[INVENTOR].wanted, 0, rules)


def _filled(sheet: Sheet, wanted: str, points: int, rules: HouseRules) -> Sheet:
    placed = tuple(creation.ratings_of(sheet).items())
    ratings = _ratings(placed, wanted, points, sheet.homebrew)
    added = dict(pair for pair in ratings if pair not in placed)
    return creation.buy(sheet, added, rules)


@lru_cache(maxsize=64)
def _ratings(
    placed: tuple[tuple[str, int], ...], wanted: str, points: int, own: tuple[OwnAbility, ...]
) -> tuple[tuple[str, int], ...]:
    ratings = dict(placed)
    budget = creation.cost(ratings, own) + points

    def raise_to(trait: str, aim: int) -> None:
        for rating in range(aim, ratings.get(trait, 0), -creation.step(trait)):
            whole_steps = not (rating - ratings.get(trait, 0)) % creation.step(trait)
            if whole_steps and creation.cost(ratings | {trait: rating}, own) <= budget:
                ratings[trait] = rating
                return

    for trait, aim, _ in read_ratings(wanted, creation.EXAMPLE):
        raise_to(trait, aim)
    left = budget - creation.cost(ratings, own)
    ratings[DARING_DO] += min(left, creation.limits(DARING_DO)[1] - ratings[DARING_DO])
    budget = creation.cost(ratings, own)
    kinds = {"Attributes": ATTRIBUTES, "Abilities": ABILITIES, "Backgrounds": BACKGROUNDS}
    for kind, traits in kinds.items():  # free and spare dots go where they cost nothing
        for rating in range(1, MOST_DOTS + 1):
            item = creation.bill(ratings, own)[kind]
            for trait in traits if item.free or item.spare else ():
                raise_to(trait, rating)
    return tuple(ratings.items())
