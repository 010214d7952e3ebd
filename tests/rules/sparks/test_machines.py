"""What machines cost, how they wear, and the search for the best one."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.markup import plain
from bot.games.sparks.scene import codes
from bot.games.sparks.views import specs
from rules.refusal import Refusal
from rules.spans import DAY, HOUR, WEEK
from rules.sparks import creation, d10, daring, optimiser, rolls, workshop
from rules.sparks.design import HASTE, USES, Design, broken_caps, duplicate_price, price, quote
from rules.sparks.effects import read_effects
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import Machine, chance_of_breaking, damaged, expected_successes, worn
from rules.sparks.sheet import Sheet
from rules.sparks.spheres import Sphere

RULES, INVESTED = HouseRules(), HouseRules(machine_pool="invested")
GUN = Design(effect="Forces 3")
SUCCESS, FAILURE, BOTCH = (d10.Roll((face,), 8) for face in (8, 2, 1))

effects = st.dictionaries(st.sampled_from(Sphere), st.integers(1, 5), min_size=1, max_size=2).map(
    lambda ranks: " + ".join(f"{sphere} {rank}" for sphere, rank in ranks.items())
)
designs = st.builds(
    Design,
    effect=st.lists(effects, min_size=1, max_size=3).map("; ".join),
    activation=st.integers(1, 20),
    difficulty=st.integers(4, 10),
    uses=st.sampled_from(USES),
    size=st.integers(1, 10),
    haste=st.integers(0, 5),
)


def spark(**ratings):
    wanted = {"Intelligence": 4, "Science": 3} | ratings
    return creation.buy(creation.new_sheet(draft=False), wanted, RULES, free=True)


def test_a_lightning_gun_with_no_extras():
    assert price(GUN) == 9
    assert (GUN.activation, GUN.difficulty, GUN.uses, GUN.size) == (1, 8, 5, 5)
    assert (GUN.stability, GUN.to_conceal, GUN.to_hit) == (5, 10, 6)
    assert HASTE[GUN.haste] == (DAY, WEEK)


def test_the_haste_table():
    assert [quote(GUN.but(haste=haste)).haste for haste in range(6)] == [0, 1, 2, 3, 4, 5]
    designing, building = zip(*HASTE, strict=True)
    assert designing == (DAY, 12 * HOUR, HOUR, 10, 1, 0)
    assert building == (WEEK, DAY, 12 * HOUR, HOUR, 10, 1)


def test_the_size_table():
    sizes = [GUN.but(size=size) for size in range(1, 11)]
    assert [quote(each).size for each in sizes] == [4, 3, 2, 1, 0, 1, 2, 3, 4, 5]
    assert [each.stability for each in sizes] == [1, 2, 3, 4, 5, 9, 13, 17, 21, 25]
    assert [each.to_conceal for each in sizes] == [6, 7, 8, 9, 10, *[None] * 5]
    assert [each.to_hit for each in sizes] == [10, 9, 8, 7, 6, 5, 4, 3, 2, 2]


def test_each_effect_is_priced_and_capped_by_itself():
    aggravated = Design(effect="Forces 3 + Prime 2")
    assert price(aggravated) == 15
    assert "needs Spark 3" in broken_caps(aggravated, 2)[0]
    assert not broken_caps(aggravated, 3)
    separate = Design(effect="Forces 3; Mind 2")
    assert (price(separate), broken_caps(separate, 2)) == (13, [])
    assert [Design(effect=f"Life {rank}").spark_needed for rank in (3, 4, 5)] == [2, 4, 5]
    assert "needs Spark 3" in broken_caps(GUN.but(activation=3), 2)[0]


def test_extras_and_duplicates():
    pistol = GUN.but(activation=2, difficulty=6, size=2, uses=10, haste=2)
    assert quote(pistol) == ((9,), 1, 2, 1, 3, 2)
    assert (price(pistol), duplicate_price(pistol, RULES)) == (18, 5)
    assert [quote(GUN.but(uses=uses)).uses for uses in USES] == [0, 1, 2, 3, 4, 5]
    cheap = [GUN, GUN.but(difficulty=9), Design(effect="Mind 1", difficulty=10)]
    assert [price(each) for each in cheap] == [9, 8, 1]
    assert [duplicate_price(each, RULES) for each in cheap] == [3, 2, 1]
    assert [duplicate_price(each, HouseRules(duplicate_rounding="down")) for each in cheap] == [
        2,
        2,
        1,
    ]


@pytest.mark.parametrize(
    "typed",
    ["forces3+prime2;mind1", "Force 3, Prime 2 | MIND 1;", "forces: 3 and prime: 2\nmind 1"],
)
def test_effects_are_read_as_people_type_them(typed):
    assert Design(effect=typed).effect == "Forces 3 + Prime 2; Mind 1"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "needs a Sphere and a rank"),
        ("Forces", "needs a Sphere and a rank"),
        ("3", "not a name and then a number"),
        ("Forces 0", "rank is from 1 to 5"),
        ("Forces 6", "rank is from 1 to 5"),
        ("m 2", "Matter or Mind"),
        ("Life 1 + Life 2", "twice"),
        ("Mind 1;" * 6, "5 Effects at most"),
    ],
)
def test_what_is_not_an_effect_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_effects(typed)


def test_damage_by_sphere():
    [forces], [mind] = read_effects("Forces 3"), read_effects("Mind 3")
    assert [forces.damage(n, RULES) for n in range(3)] == [0, 4, 6]
    assert [forces.damage(n, HouseRules(damage="chart")) for n in range(3)] == [0, 2, 6]
    assert [mind.damage(n, HouseRules(damage="chart")) for n in range(4)] == [0, 0, 2, 6]
    kinds = read_effects("Life 3; Mind 3; Mind 3 + Prime 2; Entropy 4")
    assert [each.wound for each in kinds] == ["lethal", "bashing", "aggravated", "lethal"]
    assert not read_effects("Time 3 + Entropy 3")[0].can_serve("weapon")


@pytest.mark.parametrize(
    ("uses", "rolled", "state"),
    [
        (5, [FAILURE] * 2 + [SUCCESS] * 3, "needs repair"),
        (5, [FAILURE] * 3 + [SUCCESS] * 2, "broken"),
        (5, [FAILURE] * 4, "working"),
        (5, [BOTCH], "broken"),
        (5, [FAILURE] * 4 + [BOTCH], "broken"),
        (10, [BOTCH, FAILURE, FAILURE, SUCCESS, SUCCESS, SUCCESS], "needs repair"),
        ("unlimited", [BOTCH] * 9, "working"),
    ],
)
def test_running_dry_against_breaking(uses, rolled, state):
    machine = Machine(name="Gun", design=GUN.but(uses=uses))
    for roll in rolled:
        machine = worn(machine, roll)
    assert machine.state == state


@pytest.mark.parametrize(
    ("dice", "difficulty", "percentages", "broken"),
    [
        (1, 8, [30, 60, 10], 87.6),
        (2, 8, [45, 42, 13], 73.5),
        (2, 6, [65, 26, 9], 46.6),
        (2, 4, [77, 18, 5], 26.5),
    ],
)
def test_the_activation_table(dice, difficulty, percentages, broken):
    odds = d10.odds(dice, difficulty)
    assert [100 * chance for chance in (odds.success, odds.failure, odds.botch)] == percentages
    assert round(float(100 * chance_of_breaking(dice, difficulty, 5)), 1) == broken


def test_a_machines_odds_are_those_of_playing_out_every_life():
    lives, broken, successes = {Machine(name="Gun", design=GUN.but(uses=10)): Fraction(1)}, 0, 0
    while lives:
        machine = min(lives, key=lambda each: each.used)
        chance = lives.pop(machine)
        broken += chance * (machine.state == "broken")
        for faces in product(range(1, 11), repeat=2) if machine.state == "working" else ():
            roll = d10.Roll(faces, 7)
            successes += chance / 100 * roll.successes
            lives[worn(machine, roll)] = lives.get(worn(machine, roll), 0) + chance / 100
    assert broken == chance_of_breaking(2, 7, 10)
    assert successes == expected_successes(2, 7, 10, 10)


@given(designs)
def test_a_quotes_lines_add_up_to_its_price_and_its_code_loses_nothing(design):
    shown = [int(plain(line).split()[0].replace("−", "-")) for line in specs.quote_lines(design)]
    assert sum(shown) == price(design) >= 1
    assert codes.decode(codes.encode(design)) == design


def test_a_quote_shows_the_top_up_to_the_lowest_price():
    lines = specs.quote_lines(Design(effect="Mind 1", difficulty=10))
    assert plain(lines[-1]) == "+2 · No machine costs under 1"


@given(designs)
def test_the_price_paid_is_the_price_quoted(design):
    sheet = spark(**{"Spark": 20, "Machine Pool": 500})
    built, machine = workshop.make(sheet, "One", design, RULES)
    assert sheet.machine_points - built.machine_points == machine.paid == price(design)
    again, _ = workshop.make(built, "Two", design, RULES)
    assert built.machine_points - again.machine_points == duplicate_price(design, RULES)


def moved(sheet, move, number, rules):
    name, ready = workshop.free_name("Gun", sheet.machines), rolls.attempt(sheet, "Wits", 9)
    if move == "build" or not sheet.machines:
        return workshop.make(sheet, name, GUN.but(haste=number), rules)[0]
    machine = sheet.machines[number % len(sheet.machines)]
    return {
        "duplicate": lambda: workshop.make(sheet, name, machine.design, rules)[0],
        "rebuild": lambda: workshop.rebuild(sheet, damaged(machine, 99), rules)[0],
        "scrap": lambda: workshop.salvage(workshop.part_with(sheet, machine)[0], machine, rules),
        "refresh": lambda: workshop.refilled(sheet, rules),
        "lower": lambda: daring.lower(sheet, number),
        "edit": lambda: daring.spend(sheet, number),
        "roll": lambda: rolls.commit(sheet, ready, steps=number, willpower=True)[0],
    }[move]()


MOVES = ["build", "duplicate", "rebuild", "scrap", "refresh", "lower", "edit", "roll"]


@given(
    st.lists(st.tuples(st.sampled_from(MOVES), st.integers(0, 5)), min_size=15, max_size=40),
    st.sampled_from([RULES, INVESTED]),
)
def test_no_pool_goes_below_zero_or_over_its_size(moves, rules):
    sheet = spark()
    for move, number in moves:
        with suppress(Refusal):
            sheet = moved(sheet, move, number, rules)
        assert (
            0 <= sheet.machine_points <= sheet.machine_pool - sheet.invested * (rules is INVESTED)
        )
        assert 0 <= sheet.daring_do <= sheet.daring_pool
        assert sheet.willpower >= 0
        assert sheet.invested == sum(machine.paid for machine in sheet.machines)
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet


def test_spent_points_return_with_a_refresh_and_invested_ones_with_scrapping():
    sheet, machine = workshop.make(spark(), "Gun", GUN, RULES)
    assert [workshop.refilled(sheet, r).machine_points for r in (RULES, INVESTED)] == [36, 27]
    assert [workshop.salvage(sheet, machine, r).machine_points for r in (RULES, INVESTED)] == [
        27,
        36,
    ]


def test_a_copier_must_meet_their_own_caps():
    with pytest.raises(Refusal, match="needs Spark 3"):
        workshop.make(spark(), "Gun", Design(effect="Forces 3 + Prime 2"), RULES, is_copy=True)


@pytest.mark.parametrize("budget", [7, 9, 12, 17, 30])
def test_no_affordable_design_beats_a_suggestion(budget):
    dials = product((1, 2, 3), range(4, 11), USES, range(1, 11))
    every = [GUN.but(activation=a, difficulty=d, uses=u, size=s) for a, d, u, s in dials]
    every = [design for design in every if price(design) <= budget]
    best = {g: design for goals, design in optimiser.best_designs(GUN, budget, 3) for g in goals}

    def works(design):
        return d10.odds(design.activation, design.difficulty).success

    assert all(design in every for design in best.values())
    assert works(best["most reliable"]) == max(map(works, every))
    floor = min(Fraction(1, 2), works(best["most reliable"]))
    assert all(works(design) >= floor for design in best.values())
    sound = [design for design in every if works(design) >= floor]
    assert optimiser.successes(best["most successes"]) == max(map(optimiser.successes, sound))
    assert min(design.size for design in best.values()) == min(design.size for design in sound)


def test_a_design_outlives_its_machines_until_fifty_newer_ones_do():
    sheet, forgotten = spark(**{"Machine Pool": 1000}), []
    for size, haste in list(product(range(1, 11), range(6)))[:51]:
        sheet, machine = workshop.make(sheet, "Gun", GUN.but(size=size, haste=haste), RULES)
        sheet, dropped = workshop.part_with(sheet, machine)
        forgotten += [dropped.design] if dropped else []
    assert forgotten == [GUN.but(size=1)]
    assert len({blueprint.name for blueprint in sheet.blueprints}) == 50
    sheet, again = workshop.make(sheet, "Again", sheet.blueprints[0].design, RULES)
    assert (again.paid, len(sheet.blueprints)) == (4, 49)
