"""A machine from its design to the day that it is given away."""

import pytest
from pydantic import ValidationError

from rules.refusal import Refusal
from rules.spans import DAY, WEEK
from rules.sparks import creation, d10, optimiser, projects, workshop
from rules.sparks.design import Design, described
from rules.sparks.effects import read_effects
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import Blueprint, Machine, Project, damaged, expected_successes, worn
from rules.sparks.sheet import Sheet
from rules.sparks.spheres import Sphere, can_do

RULES = HouseRules()
RAY = Design(effect="Forces 3")  # 9 MP
THREE = Design(effect="Forces 3; Life 2; Mind 1")
GUN = Machine(name="Gun", design=RAY)
WRECK = GUN.but(used=5, failures=3)
BUILDER = Sheet(machine_points=9)
FIFTY = [GUN.but(name=f"Gun {number}") for number in range(50)]
SUCCESS = d10.Roll((8,), 8)


def test_a_design_keeps_each_effects_purpose_and_description():
    design = described(Design.of(read_effects("Forces 3 (tool); Life 2; Mind 1")), "Lamp\n\nLens")
    told = [(effect.purpose, effect.description) for effect in design.effects]
    assert told == [("tool", "Lamp"), ("tool", ""), ("tool", "Lens")]
    assert Design.of(THREE.effects) == THREE


def test_descriptions_are_a_line_for_each_effect_and_a_lone_effect_takes_them_all():
    assert described(RAY, "Zaps\nloudly").descriptions == ("Zaps loudly",)
    assert described(THREE, "Zaps").descriptions == ("Zaps", "", "")
    with pytest.raises(Refusal, match="4 lines, for 3"):
        described(THREE, "a\nb\nc\nd")


def test_changing_one_effect_leaves_the_others_and_rank_zero_removes_it():
    life = THREE.effects[1]
    more = THREE.with_effect(1, life.with_rank(Sphere.PRIME, 2))
    assert more.effect == "Forces 3; Life 2 + Prime 2; Mind 1"
    assert THREE.with_effect(1, life.with_rank(Sphere.LIFE, 0)).effect == "Forces 3; Mind 1"


def test_a_machine_holds_five_effects_at_most():
    assert len(read_effects("Mind 1;" * 5)) == 5
    with pytest.raises(Refusal, match="5 Effects at most"):
        read_effects("Mind 1;" * 6)


def test_each_rank_of_a_sphere_has_its_own_description():
    assert "lightning" in can_do(Sphere.FORCES, 3)


def test_damage_takes_stability_and_a_wrecked_clank_stops():
    dented = damaged(GUN.but(deployed=True), 4)
    assert (dented.stability, dented.deployed) == (1, True)
    wreck = damaged(dented, 9)
    assert (wreck.stability, wreck.state, wreck.deployed) == (0, "broken", False)
    with pytest.raises(Refusal, match="no Stability left"):
        damaged(wreck, 1)


@pytest.mark.parametrize("uses", [5, "unlimited"])
def test_using_a_machine_gives_it_away(uses):
    assert not worn(GUN.but(design=RAY.but(uses=uses), concealed=True), SUCCESS).concealed


def test_a_machine_is_doomed_by_failing_in_over_half_of_all_its_uses():
    assert [GUN.but(used=3, failures=n).doomed for n in (2, 3)] == [False, True]


@pytest.mark.parametrize(
    ("machine", "reason"),
    [
        (WRECK, "is broken"),
        (GUN.but(used=5), "run dry"),
        (GUN.but(project=Project(minutes=1)), "still being built"),
        (GUN.but(deployed=True), "deployed already"),
    ],
)
def test_only_a_working_machine_at_rest_can_be_deployed(machine, reason):
    with pytest.raises(Refusal, match=reason):
        workshop.deploy(Sheet(machines=[machine]), machine)


def test_a_clank_is_in_plain_sight_until_it_is_recalled():
    hidden = GUN.but(concealed=True)
    sheet = workshop.deploy(Sheet(machines=[hidden]), hidden)
    assert sheet.clanks == [GUN.but(deployed=True)]
    assert workshop.recall(sheet, sheet.clanks[0]).machines == (GUN,)
    with pytest.raises(Refusal, match="not deployed"):
        workshop.recall(sheet, GUN)


@pytest.mark.parametrize(("sheet", "most"), [(Sheet(), 2), (creation.new_foe(4), 1)])
def test_a_spark_runs_a_clank_for_each_level_and_a_foe_one(sheet, most):
    sheet = sheet.but(machines=FIFTY[:3])
    for machine in FIFTY[:most]:
        sheet = workshop.deploy(sheet, machine)
    with pytest.raises(Refusal, match=f"can run {most}"):
        workshop.deploy(sheet, FIFTY[2])


def test_a_repair_mends_anything_that_is_worn_and_not_broken():
    assert workshop.repaired(GUN.but(used=5, failures=2)) == GUN
    assert workshop.repaired(GUN.but(damage=1)) == GUN
    for machine, reason in ((WRECK, "beyond repair"), (GUN, "good as new")):
        with pytest.raises(Refusal, match=reason):
            workshop.repaired(machine)


def test_a_rebuild_costs_a_quarter_and_needs_no_formulating():
    payer, machine = workshop.rebuild(Sheet(machine_points=3), WRECK, RULES)
    assert (payer.machine_points, machine) == (0, GUN)
    assert workshop.rebuilding(payer, machine).project == Project(minutes=WEEK)
    with pytest.raises(Refusal, match="1 short"):
        workshop.rebuild(Sheet(machine_points=2), WRECK, RULES)
    with pytest.raises(Refusal, match="not broken"):
        workshop.rebuild(BUILDER, GUN, RULES)


@pytest.mark.parametrize(
    ("sheet", "is_copy", "minutes"),
    [
        (BUILDER, False, DAY + WEEK),
        (BUILDER, True, WEEK),
        (BUILDER.but(machines=[GUN]), False, WEEK),
    ],
)
def test_only_a_new_design_has_to_be_formulated(sheet, is_copy, minutes):
    _, machine = workshop.make(sheet, "Ray", RAY, RULES, timed=True, is_copy=is_copy)
    assert machine.project.minutes == minutes


def test_a_shield_lapses_when_time_passes():
    assert projects.pass_time(Sheet(shield=3), 1).shield == 0


def test_a_saved_design_replaces_its_namesake_and_goes_once_it_is_built():
    sheet = workshop.save(workshop.save(BUILDER, "Kit", THREE), "gun", THREE)
    sheet = workshop.save(sheet, "Gun", RAY)
    assert [(each.name, each.design) for each in sheet.saved] == [("Kit", THREE), ("Gun", RAY)]
    assert workshop.make(sheet, "Gun", RAY, RULES)[0].saved == sheet.saved[:1]


def test_fifty_machines_and_fifty_saved_designs_are_the_most():
    full = BUILDER.but(machines=FIFTY, saved=[Blueprint(name=m.name, design=RAY) for m in FIFTY])
    with pytest.raises(Refusal, match="50 machines"):
        workshop.make(full, "Ray", RAY, RULES)
    with pytest.raises(Refusal, match="50 machines"):
        workshop.receive(full, GUN, giver="1", taker="2")
    with pytest.raises(Refusal, match="50 designs"):
        workshop.save(full, "Ray", RAY)


def test_a_taken_name_gets_the_next_number():
    taken = [GUN, GUN.but(name="Gun 2"), GUN.but(name="Mark 7")]
    names = [workshop.free_name(name, taken) for name in ("Gun", "Gun 2", "Mark 7")]
    assert names == ["Gun 3", "Gun 3", "Mark 7 2"]


def test_a_blueprint_gives_up_its_name_to_a_new_machine():
    old = [Blueprint(name=name, design=THREE) for name in ("Kit", "Gun")]
    sheet, _ = workshop.make(BUILDER.but(blueprints=old), "Gun", RAY, RULES)
    assert [each.name for each in sheet.blueprints] == ["Kit", "Gun 2"]


def test_a_gift_arrives_at_rest_and_remembers_who_paid():
    taker = Sheet(machines=[GUN.but(design=THREE)])
    given = GUN.but(deployed=True, concealed=True)
    sheet, gift = workshop.receive(taker, given, giver="1", taker="2")
    assert gift == sheet.machines[1] == GUN.but(name="Gun 2", own_design=False, paid_by="1")
    assert workshop.receive(Sheet(), gift, giver="2", taker="3")[1].paid_by == "1"
    assert workshop.receive(Sheet(), gift, giver="2", taker="1")[1].paid_by == ""


def test_a_sheet_travels_without_what_others_have_a_hand_in():
    own, gift = GUN.but(paid=9), GUN.but(name="Gift")
    sheet = Sheet(machines=[own, gift.but(paid=5, paid_by="1")], invested=20, raised=2, shield=3)
    assert workshop.portable(sheet) == Sheet(machines=[own, gift], invested=9)


def test_successes_are_expected_for_every_call_that_a_machine_can_answer():
    each = d10.mean_successes(3, 6)
    assert expected_successes(3, 6, "unlimited", 10) == 10 * each
    assert expected_successes(3, 6, 25, 3) == 3 * each


def test_of_equally_reliable_designs_the_sturdiest_and_then_the_cheapest_wins():
    best = {goal: each for goals, each in optimiser.best_designs(RAY, 99, 2) for goal in goals}
    assert best["most reliable"] == RAY.but(activation=2, difficulty=4, uses="unlimited")
    assert [goals for goals, _ in optimiser.best_designs(RAY, 99, 2, 5)] == [
        ("most reliable", "most successes")
    ]


@pytest.mark.parametrize(
    ("valid", "field", "least", "most"),
    [
        (RAY, "activation", 1, 20),
        (RAY, "difficulty", 4, 10),
        (RAY, "size", 1, 10),
        (RAY, "haste", 0, 5),
        (GUN, "paid", 0, 10_000),
        (GUN, "used", 0, 5),
        (GUN, "damage", 0, 5),
        (GUN, "failures", 0, 0),
        (GUN.but(used=1), "failures", 0, 3),
        (GUN.but(design=RAY.but(uses="unlimited")), "used", 0, 0),
        (Project(minutes=9), "minutes", 1, 2 * WEEK),
        (Project(minutes=9), "done", 0, 8),
        (Sheet(), "spark", 1, 20),
        (Sheet(), "spark_points", 0, 1000),
        (Sheet(), "machine_points", 0, 12),
        (Sheet(), "daring_do", 0, 5),
        (Sheet(), "willpower", 0, 5),
        (Sheet(willpower=0), "willpower_rating", 0, 10),
        (Sheet(), "lowered", 0, 2),
        (Sheet(), "raised", 0, 8),
        (Sheet(), "shield", 0, 30),
        (creation.new_foe(4), "foe_dice", 1, 20),
    ],
)
def test_a_stored_number_keeps_to_its_range(valid, field, least, most):
    for inside, outside in ((least, least - 1), (most, most + 1)):
        assert getattr(valid.but(**{field: inside}), field) == inside
        with pytest.raises(ValidationError):
            valid.but(**{field: outside})


def test_parting_with_a_machine_leaves_a_blueprint_only_of_ones_own_last_one():
    def left(*machines):
        return workshop.part_with(Sheet(machines=machines), machines[0]).sheet.blueprints

    assert left(GUN) == (Blueprint(name="Gun", design=RAY),)
    assert left(GUN.but(own_design=False)) == left(GUN, GUN.but(name="Spare")) == ()
