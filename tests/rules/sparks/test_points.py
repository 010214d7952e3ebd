"""Free dots, Spark Points and the pools that come of them."""

from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.refusal import Refusal
from rules.sparks import creation
from rules.sparks.archetypes import ARCHETYPES, quick_build
from rules.sparks.dot_lines import read_dots
from rules.sparks.house_rules import HouseRules
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ABILITIES, ATTRIBUTE_GROUPS, ATTRIBUTES, BACKGROUNDS

RULES = HouseRules()


def bought(line, sheet=None, rules=RULES):
    sheet = sheet or creation.new_sheet()
    return creation.buy(sheet, read_dots(sheet, line), rules)


def test_a_new_spark():
    sheet = creation.new_sheet()
    assert (sheet.spark, sheet.spark_points, sheet.willpower) == (2, 20, 5)


def test_the_pools_come_from_the_dots():
    assert bought("int 3, science 3").machine_pool == 32
    assert bought("int 3, science 3, machine pool +5").machine_points == 37
    assert bought("wits 3, stamina 2, charisma 2").daring_do == 9


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("int 5, wits 4, dex 5, sta 2, cha 4", 0),
        ("int 5, wits 5", 1),
        ("int 5, wits 5, per 2", 1),
        ("int 5, wits 5, per 3", 2),
        (", ".join(f"{name} 5" for name in ATTRIBUTES), 11),
        ("science 3, law 3, occult 3, medicine 3, enigmas 1", 0),
        ("science 4", 1),
        ("science 5, melee 4", 1),
        ("science 5, melee 5", 2),
        ("allies 5, library 2", 0),
        ("allies 5, library 5", 1),
        ("machine pool +10", 4),
        ("daring-do +3", 3),
        ("spark 6", 20),
    ],
)
def test_prices(line, cost):
    assert bought(line).spark_points == 20 - cost


def test_spark_is_refunded_at_what_it_cost_whatever_the_house_rule_is_now():
    cheap = bought("spark 8", rules=HouseRules(spark_cost=3))
    assert cheap.spark_points == 2
    assert bought("spark 2", cheap).spark_points == 20


@pytest.mark.parametrize(
    "line",
    [
        "Intelligence 4, Wits 3, Science 3",
        "int4 wits3 sci3",
        "INT: 4; wits=3;\nscience (3).",
        "int +3 and wits +2 & science + 3",
        "int. 4 / wits 3 / science 3",
    ],
)
def test_dots_are_read_as_people_type_them(line):
    assert bought(line) == bought("int 4, wits 3, science 3")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("", "a name and then a number"),
        ("4", "a name and then a number"),
        ("wits 2.5", "a name and then a number"),
        ("wits-1", "a name and then a number"),
        ("wits 99999", "a name and then a number"),
        ("wits 0", "from 1 to 5"),
        ("wits 2, wit 3", "twice"),
        ("s 2", "could be Strength"),
        ("willpower 6", "cannot buy more"),
        ("machine pool 40", "comes from your dots"),
        ("machine pool +3", "5 points at a time"),
        ("spark 1", "from 2 to 20"),
        ("background wits 2", "cannot be a Background"),
    ],
)
def test_unclear_or_illegal_dots_are_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        bought(line)


some_dots = st.dictionaries(
    st.sampled_from([*ATTRIBUTES, *ABILITIES, *BACKGROUNDS]), st.integers(1, 5), max_size=14
)


@given(some_dots)
def test_dots_cost_the_same_in_any_order_and_all_come_back(dots):
    blank = stepwise = creation.new_sheet()
    for trait, rating in dots.items():
        stepwise = creation.buy(stepwise, {trait: rating}, RULES)
    assert stepwise == creation.buy(blank, dots, RULES)
    assert creation.buy(stepwise, {t: blank.rating(t) for t in dots}, RULES) == blank


@given(st.lists(st.integers(1, 5), min_size=9, max_size=9))
def test_the_free_dots_go_to_the_groups_in_the_cheapest_order(dots):
    ratings = creation.ratings_of(creation.new_sheet()) | dict(zip(ATTRIBUTES, dots, strict=True))
    placed = [sum(ratings[name] - 1 for name in group) for group in ATTRIBUTE_GROUPS.values()]
    assert creation.bill(ratings)["Attributes"].bought == min(
        sum(max(0, used - free) for used, free in zip(placed, order, strict=True))
        for order in permutations((7, 5, 3))
    )


@given(some_dots, st.sampled_from([5, 3]), st.sampled_from(list(ARCHETYPES)))
def test_a_quick_build_is_legal_wastes_nothing_and_keeps_what_was_chosen(
    dots, spark_cost, archetype
):
    rules = HouseRules(spark_cost=spark_cost)
    sheet = quick_build(creation.buy(creation.new_sheet(), dots, rules), rules, archetype)
    ratings = creation.ratings_of(sheet)
    assert creation.cost(ratings) + (sheet.spark - 2) * spark_cost == 20
    assert (sheet.spark_points, sheet.draft, creation.earned(sheet)) == (0, False, [])
    assert not any(item.free for item in creation.bill(ratings).values())
    assert all(sheet.rating(trait) >= rating for trait, rating in dots.items())
    assert (sheet.machine_points, sheet.daring_do) == (sheet.machine_pool, sheet.daring_pool)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"attributes": {"Wits": 2}}, "Attributes are exactly"),
        ({"abilities": {"Juggling": 2}}, "not an Ability"),
        ({"backgrounds": {"wits": 2}}, "cannot be a Background"),
        ({"machine_points": 13}, "cannot be over 12"),
        ({"wounds": {"bashing": 4, "lethal": 4}}, "only 7 health levels"),
        ({"machines": [{"name": "A", "design": {"effect": "Gravy 3"}}]}, "no Sphere called"),
        ({"machines": [{"name": "A", "design": {"effect": "Mind 1"}, "used": 6}]}, "has 5 uses"),
        ({"machines": [{"name": n, "design": {"effect": "Mind 1"}} for n in "Aa"]}, "share a name"),
    ],
)
def test_an_illegal_sheet_says_why(fields, reason):
    with pytest.raises(ValidationError, match=reason):
        Sheet.model_validate(fields)


def test_archetypes_differ_in_what_they_are_best_at():
    sheets = [quick_build(creation.new_sheet(), RULES, name) for name in ARCHETYPES]
    best = [{name for name in ABILITIES if sheet.rating(name) >= 4} for sheet in sheets]
    assert all(one != other and one for one, other in permutations(best, 2))


def test_what_a_new_spark_could_not_have_is_named():
    sheet = quick_build(creation.new_sheet(), RULES)
    assert "Spark Points in all" in creation.earned(sheet.but(spark=6))[0]
    assert creation.earned(sheet.but(willpower_rating=7)) == ["Willpower 7"]
    free_gun = sheet.but(machines=[{"name": "Gun", "design": {"effect": "Forces 3"}}])
    assert "machines worth 9 MP" in creation.earned(free_gun)[0]


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        ("Physical: Strength ●●○○○, Dexterity XXXOO", "str 2, dex 3"),
        ("Science (Physics) 3, Melee 2 (swords), Law [Maritime]: ••", "sci 3, melee 2, law 2"),
        ("Arete 3, Willpower ●●●●●○○○○○", "spark 3"),
        ("**Attributes**\n**Mental:**\n- Wits: **3**\n- Perception - 2", "wits 3, per 2"),
        ("• Strength ●● \n• Stamina ● ● ● ○ ○\nBrawl OOOOO", "str 2, sta 3"),
        ("Strength ***, Dexterity **\nWits xxooo", "str 3, dex 2, wits 2"),
        ("Strength 3/5 • Dexterity 2 dots | Wits ３", "str 3, dex 2, wits 3"),
        ("Backgrounds: Avatar ●●, Allies ●", "background Avatar 2, allies 1"),
        ("Physical Strength\xa02\xa0· Dexterity\xa03\nTalents Dodge\xa01", "str 2, dex 3, dodge 1"),
        ("background Malcolm X 2", "background malcolm 0, background Malcolm X 2"),
    ],
)
def test_dots_are_read_as_people_paste_them(pasted, typed):
    assert bought(pasted) == bought(typed)


PIECES = [*"●○•XO*()[]:,;+-/ \n0359", "Wits", "Science", "Physical", "Backgrounds", "background "]


@given(st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_line_gives_dots_or_a_refusal(line):
    with suppress(Refusal):
        assert Sheet.model_validate(bought(line).model_dump()) == bought(line)


@given(some_dots.filter(bool), st.sampled_from(["{} {}", "{}: {}", "**{}** ({})"]), st.booleans())
def test_written_dots_read_back(dots, layout, drawn):
    if drawn:
        line = ", ".join(f"{name} {'●' * n}{'○' * (5 - n)}" for name, n in dots.items())
    else:
        line = "\n".join(layout.format(name, n) for name, n in dots.items())
    assert read_dots(creation.new_sheet(), line) == dots
