from fractions import Fraction

import pytest

from rules.agents import bonuses, derived, health, rolls, rounds
from rules.agents.abilities import Ability
from rules.agents.attributes import Attributes
from rules.agents.derived import total
from rules.agents.house_rules import HouseRules
from rules.refusal import Refusal
from tests.support.agents import sheet
from tests.support.dice import ScriptedDice

RULES = HouseRules()
FIREPROOF = Ability(name="Resistance", detail="fire")


def save(agent, ability, **options):
    asked = bonuses.ask_for(agent, ability, **options)
    after, rolled = rolls.save(agent, asked, None, RULES, ScriptedDice())
    return after, total(rolled.bonuses)


def attack(agent, ability=None, rules=RULES, **options):
    _, made = rolls.attack(agent, bonuses.ask_for(agent, ability), rules, **options)
    return total(made.to_hit), total(made.to_damage)


@pytest.mark.parametrize(
    ("powers", "speeds"),
    [
        (["Healing"], (12, 6, None)),
        (["Aquatic"], (12, 10, None)),
        (["Flight"], (12, 6, 16)),
        (["Speed", "Flight", "Aquatic"], (16, 12, 20)),
    ],
)
def test_movement(powers, speeds):
    assert derived.movement(sheet("Transformed", *powers, level=5)) == speeds


def at_next_turn(agent):
    return rounds.turn_reached(rounds.new_round(agent), "#ref", lambda _giver: True)


def test_telekinesis_lifts_ten_pounds_a_point():
    assert derived.lift(sheet("Transformed", "Telekinesis")) == 40
    assert (
        derived.lift(sheet("Artificial", Ability(name="Telekinesis", increases=[2]), level=3)) == 60
    )


def test_a_specialty_adds_two_to_a_check_against_the_saving_throw():
    agent = sheet("Trained", "Technology")
    asked = bonuses.ask_for(agent, "tech")
    _, rolled = rolls.check(agent, "Intelligence", asked, None, RULES, ScriptedDice(12))
    assert (rolled.total, rolled.success, rolled.chance) == (14, True, Fraction(9, 20))


@pytest.mark.parametrize(("face", "success"), [(19, True), (20, False)])
def test_rolling_under_adds_abilities_to_the_score(face, success):
    smarts = Ability(name="Smarts", detail="Wisdom")
    agent = sheet("Transformed", smarts, attributes=Attributes(wisdom=15))
    rules = HouseRules(check="roll_under")
    _, rolled = rolls.check(agent, "Wisdom", bonuses.Help(), None, rules, ScriptedDice(face))
    assert (rolled.needed, rolled.success, rolled.chance) == (19, success, Fraction(19, 20))
    assert derived.modifier(agent, "Intelligence") == 0


def test_strength_is_always_on_and_can_be_assigned_on_top():
    agent = sheet("Artificial", "Strength")
    assert attack(agent) == (4, 4)
    assert attack(agent, "Strength") == (8, 8)
    assert attack(agent, "Strength", HouseRules(double_dip="off")) == (4, 4)
    assert attack(agent, missile=True) == (0, 0)


def test_attributes_and_weapons_on_an_attack():
    agent = sheet("Trained", "Law", attributes=Attributes(strength=3, dexterity=18))
    assert attack(agent, weapon="light") == (-1, -2)
    assert attack(agent, missile=True, weapon="heavy") == (1, 1)
    assert derived.armor_class(agent) == 11
    assert rolls.Damage([1], 6, [derived.Bonus("Str", -1)]).total == 1


@pytest.mark.parametrize(
    ("stance", "ac", "step"), [("Offensive", (10, 9), 1), ("Defensive", (8, 11), -1)]
)
def test_stances(stance, ac, step):
    agent = rounds.take_stance(sheet("Trained", "Law"), stance)
    ascending = derived.armor_class(agent)
    assert (derived.descending(ascending), ascending) == ac
    assert attack(agent) == (step, step)


def test_a_stance_taken_after_acting_waits_for_the_next_round():
    agent = rounds.take_stance(rounds.engage(rounds.enter(sheet("Trained", "Law"))), "Defensive")
    assert agent.stance == "Normal"
    assert rounds.new_round(agent).stance == "Defensive"
    assert rounds.new_round(rounds.take_stance(agent, "Normal")).stance == "Normal"


@pytest.mark.parametrize(("increases", "bonus"), [([], 0), ([2], 2)])
def test_weakness_takes_four_from_rolls_that_an_augmentation_helps(increases, bonus):
    agent = sheet("Artificial", Ability(name="Speed", increases=increases), level=3, exposed=True)
    assert save(agent, "Speed")[1] == bonus
    assert attack(agent, "Speed") == (bonus + 1, bonus)
    assert save(agent, None)[1] == 0
    assert derived.movement(agent).ground == 16 + bonus


def test_extra_effort_then_tiredness():
    agent, bonus = save(sheet("Transformed", "Speed", "Flight", level=3), "Speed", effort=True)
    assert bonus == 8
    assert (save(agent, "Speed")[1], save(agent, "Flight")[1]) == (3, 4)
    assert derived.movement(agent).ground == 16
    with pytest.raises(Refusal, match="has been used"):
        save(agent, "Flight", effort=True)
    assert save(rounds.enter(agent), "Speed", effort=True)[1] == 8
    with pytest.raises(Refusal, match="Only Transformed"):
        save(sheet("Artificial", "Speed"), "Speed", effort=True)


def test_each_ability_works_once_a_round_and_different_ones_add_up():
    agent = rounds.enter(sheet("Trained", "Combat", "Tactics", level=3))
    agent, bonus = save(agent, "combat + TACTICS, Combat")
    assert bonus == 4
    with pytest.raises(Refusal, match="this round"):
        save(agent, "Tactics")
    assert save(rounds.new_round(agent), "Tactics")[1] == 2


def test_only_powers_and_augmentations_boost_values():
    trained, bionic = (rounds.enter(sheet(o, "Combat")) for o in ("Trained", "Artificial"))
    with pytest.raises(Refusal, match="only to rolls"):
        bonuses.for_value(trained, trained.abilities[0], "AC", effort=False)
    boosted = bonuses.receive(*bonuses.for_value(bionic, bionic.abilities[0], "AC", effort=False))
    assert derived.armor_class(boosted) == 14
    assert derived.armor_class(rounds.new_round(boosted)) == 14
    assert derived.armor_class(at_next_turn(boosted)) == 10


def test_duration_covers_every_roll_and_keeps_a_value_but_not_extra_effort():
    speed = Ability(name="Speed", enhancements=["Duration", "Duration"])
    agent = rounds.enter(sheet("Transformed", speed, level=5))
    agent = rounds.new_round(save(save(agent, "Speed")[0], "Speed")[0])
    agent = bonuses.receive(*bonuses.for_value(agent, speed, "AC", effort=True))
    assert save(agent, "Speed")[1] == 3
    classes = []
    for _ in range(3):
        classes.append(derived.armor_class(agent))
        agent = at_next_turn(agent)
    assert classes == [18, 14, 10]


def test_healing_has_one_use_a_round_and_the_full_one_once_an_encounter():
    agent, full = bonuses.for_healing(
        rounds.enter(sheet("Transformed", "Healing")), full=True, effort=False
    )
    with pytest.raises(Refusal, match="this round"):
        bonuses.for_healing(agent, full=False, effort=False)
    agent = rounds.new_round(agent)
    with pytest.raises(Refusal, match="this encounter"):
        bonuses.for_healing(agent, full=True, effort=False)
    assert (full, bonuses.for_healing(agent, full=False, effort=False)[1]) == (4, 2)


@pytest.mark.parametrize(
    ("powers", "kind", "affects", "taken"),
    [
        (["Toughness"], "fire", [], 3),
        ([FIREPROOF], "fire", [], 1),
        (["Toughness", FIREPROOF], "Fire damage", [], 0),
        (["Toughness", FIREPROOF], "firearm", [], 3),
        ([Ability(name="Matter Control", detail="steel")], "steel", [], 1),
        ([Ability(name="Material Mimicry", detail="steel")], "steel", [], 5),
        (["Toughness", FIREPROOF], "fire", ["fire"], 3),
        (["Toughness", FIREPROOF], "fire", ["Toughness"], 1),
    ],
)
def test_five_damage_against_protections(powers, kind, affects, taken):
    after, harm = health.damage(sheet("Transformed", *powers, level=3), 5, kind, RULES, affects)
    assert (harm.taken, after.hp) == (taken, 6 - taken)


@pytest.mark.parametrize(
    ("death", "amount", "hp", "dead"),
    [("minus_level", 8, -2, False), ("minus_level", 71, -3, True), ("zero", 6, 0, True)],
)
def test_death(death, amount, hp, dead):
    after, _ = health.damage(
        sheet("Trained", "Law", level=3), amount, None, HouseRules(death=death)
    )
    assert (after.hp, after.dead) == (hp, dead)


def test_rest():
    hurt = {"level": 9, "hp": 1, "max_hp": 40}
    assert [health.rest(sheet("Trained", "Law", **hurt), days).hp for days in (27, 28)] == [28, 40]
    assert health.rest(sheet("Transformed", "Healing", **hurt), 1).hp == 40


def test_a_control_power_needs_ranged_and_several_targets_need_burst():
    fire = Ability(name="Element Control", detail="fire")
    with pytest.raises(Refusal, match="Ranged"):
        attack(sheet("Transformed", fire), "fire", missile=True)
    with pytest.raises(Refusal, match="Burst"):
        attack(sheet("Transformed", fire), "fire", targets=2)
    agent = sheet("Transformed", fire.but(enhancements=["Ranged", "Burst"]), level=5)
    assert attack(agent, "element control fire", missile=True, targets=2) == (6, 4)
