"""Making agents and foes, their experience, and what a sheet may hold."""

import pytest
from pydantic import ValidationError

from rules.agents import advancement, creation, derived
from rules.agents.abilities import Ability, read_ability
from rules.agents.advancement import Pick
from rules.agents.attributes import Attributes, read_attributes, roll_attributes
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import Effect, Round, Sheet
from rules.refusal import Refusal
from tests.support.agents import PLAIN, sheet
from tests.support.dice import ScriptedDice

RULES = HouseRules()
FIREPROOF = Ability(name="Resistance", detail="fire")
GOON = Sheet(hit_dice=1, hp=4, max_hp=4)


def test_each_attribute_is_three_six_sided_dice_in_order():
    scores, faces = roll_attributes(ScriptedDice(6, 6, 6, 1, 2, 3))
    assert (scores.strength, scores.intelligence, faces["Intelligence"]) == (18, 6, [1, 2, 3])


def test_typed_scores_run_from_3_to_18():
    scores = read_attributes("3 18 10 10 10 10")
    assert (scores.strength, scores.intelligence) == (3, 18)
    for score in (2, 19):
        with pytest.raises(Refusal, match="from 3 to 18"):
            read_attributes(f"{score} 10 10 10 10 10")


def test_an_attribute_that_is_typed_twice_is_named():
    with pytest.raises(Refusal, match="Wisdom twice, and no Charisma"):
        read_attributes("str 9 int 9 wis 9 con 9 dex 9 wis 9")


@pytest.mark.parametrize(
    ("face", "origin"), [(1, "Artificial"), (2, "Trained"), (5, "Trained"), (6, "Transformed")]
)
def test_what_was_rolled_is_marked_as_rolled_until_it_is_edited(face, origin):
    made = creation.recruit(None, None, RULES, ScriptedDice(*[3] * 18, face, 4)).sheet
    assert (made.origin, made.rolled) == (origin, ("attributes", "origin"))
    assert creation.provenance(made, made.but(attributes=Attributes())).rolled == ("origin",)


def test_a_recruit_rolls_one_hit_die_and_nothing_that_was_chosen():
    made = creation.recruit("Trained", Attributes(), RULES, ScriptedDice(4)).sheet
    assert (made.hp, made.max_hp, made.rolled) == (4, 4, ())


def test_an_agent_is_finished_with_an_ability_and_any_weakness_that_is_due():
    robot = sheet("Artificial", "Flight", weakness=None)
    assert robot.needs_weakness
    assert not robot.finished
    assert creation.with_weakness(robot, "Rust").finished
    assert not sheet("Trained").finished
    assert sheet("Trained", "Law").finished
    assert GOON.finished
    with pytest.raises(Refusal, match="Only Artificial"):
        creation.with_weakness(sheet("Trained"), "Rust")


def test_a_ready_made_agent_is_finished():
    made = creation.ready_made("Artificial", "Flight", PLAIN, ScriptedDice(3), weakness="Rust")
    assert (made.abilities, made.weakness, made.hp) == ((Ability(name="Flight"),), "Rust", 4)


def test_a_foe_has_five_abilities_at_most_and_each_with_its_detail():
    five = "Speed + Flight + Toughness + Combat + Resistance (fire)"
    assert creation.foe_abilities(five)[-1] == FIREPROOF
    with pytest.raises(Refusal, match="5 abilities at most"):
        creation.foe_abilities(f"{five} + Resistance (cold)")
    with pytest.raises(Refusal, match="needs its"):
        creation.foe_abilities("Resistance")


@pytest.mark.parametrize("typed", ["Element Control (custard)", "Smarts (custard)"])
def test_elements_and_smarts_take_only_the_listed_details(typed):
    with pytest.raises(Refusal, match="custard"):
        read_ability(typed)


def test_a_foe_has_its_dice_and_its_plus_in_hp_and_at_least_one():
    assert creation.foe(2, ScriptedDice(6, 5), plus=2).hp == 13
    weakling = creation.foe(1, ScriptedDice(1), plus=-3)
    assert weakling == Sheet(hit_dice=1, hp=1, max_hp=1)


def test_a_foe_is_worth_more_for_each_hit_die_and_for_abilities_and_attacks():
    worth = [creation.worth(GOON.but(hit_dice=dice)) for dice in range(1, 13)]
    assert worth == [15, 30, 60, 120, 240, 400, 600, 800, 1100, 1400, 1700, 2000]
    assert creation.worth(GOON.but(attacks=2)) == 30
    assert creation.worth(GOON.but(attacks=2, abilities=[FIREPROOF])) == 60


def test_a_foe_saves_on_19_less_its_hit_dice_and_never_under_2():
    assert [derived.saving_throw(GOON.but(hit_dice=n)) for n in (1, 16, 20)] == [18, 3, 2]


def test_xp_can_be_taken_back_only_as_far_as_the_level_needs():
    agent = sheet("Trained", "Law", level=2, xp=1600)
    assert advancement.award(agent, -100).xp == 1500
    with pytest.raises(Refusal, match="needs 1,500"):
        advancement.award(agent, -101)


def test_xp_has_a_ceiling_and_a_foe_earns_none():
    agent = sheet("Trained", "Law", xp=9)
    assert advancement.award(agent, 9_999_990).xp == 9_999_999
    with pytest.raises(Refusal, match="at most"):
        advancement.award(agent, 9_999_991)
    with pytest.raises(Refusal, match="earns no XP"):
        advancement.award(GOON, 1)


def test_levels_wait_until_they_are_taken():
    waiting = [advancement.levels_waiting(sheet("Trained", xp=xp)) for xp in (1499, 1500, 3000)]
    assert waiting == [0, 1, 2]
    assert advancement.levels_waiting(GOON) == 0


def test_a_power_is_taken_again_only_with_another_detail():
    agent, again = sheet("Transformed", FIREPROOF, level=3), Pick("new", "Resistance")
    assert "fire" not in advancement.detail_for(agent, again).examples
    after, new = advancement.take(agent, again, "cold", RULES)
    assert (after.abilities, new.label) == ((FIREPROOF, new), "Resistance (cold)")
    with pytest.raises(Refusal, match="on the sheet already"):
        advancement.take(agent, again, "fire", RULES)


def test_any_ability_that_is_not_yet_held_is_offered():
    offered = advancement.offered(sheet("Trained"))
    assert Pick("new", "Law") in offered
    assert Pick("new", "Speed") not in advancement.offered(sheet("Transformed", "Speed", level=3))


def test_affects_x_is_taken_again_only_for_something_else():
    agent, pick = sheet("Transformed", "Strength", level=5), Pick("enhance", "#1", "Affects X")
    agent, _ = advancement.take(agent, pick, "Toughness", RULES)
    with pytest.raises(Refusal, match="affects toughness already"):
        advancement.take(agent, pick, "toughness", RULES)
    _, power = advancement.take(agent, pick, "fire", RULES)
    assert (power.enhancements, power.affects) == (("Affects X",) * 2, ("Toughness", "fire"))


def test_smarts_is_held_once_whatever_its_attribute():
    both = [Ability(name="Smarts", detail=each) for each in ("Wisdom", "Intelligence")]
    with pytest.raises(ValidationError, match="repeats only"):
        sheet("Transformed", *both, level=3)


def test_only_a_specialty_increases_by_one():
    with pytest.raises(ValidationError, match="an increase adds 2"):
        sheet("Transformed", Ability(name="Speed", increases=(1,)), level=3)


def test_an_agent_has_seven_hp_a_level_and_one_more_at_most():
    assert sheet("Trained", level=2, max_hp=15).max_hp == 15
    with pytest.raises(ValidationError, match="more than 15 HP"):
        sheet("Trained", level=2, max_hp=16)


def test_a_new_sheet_has_spent_nothing():
    assert not any([GOON.dead, GOON.exposed, GOON.full_heal_used])
    assert not any([Round().engaged, Round().healed])
    assert (GOON.level, GOON.xp, GOON.armor, GOON.attacks) == (1, 0, 0, 1)


@pytest.mark.parametrize(
    ("valid", "field", "least", "most"),
    [
        (GOON, "hit_dice", 1, 20),
        (GOON, "level", 1, 10),
        (GOON, "xp", 0, 9_999_999),
        (GOON.but(hp=0), "max_hp", 1, 999),
        (GOON, "armor", -10, 20),
        (GOON, "attacks", 1, 6),
        (Effect(on="AC", source="Speed", amount=4), "amount", -5, 20),
        (Effect(on="AC", source="Speed", amount=4), "rounds", 0, 4),
    ],
)
def test_a_stored_number_keeps_to_its_range(valid, field, least, most):
    for inside, outside in ((least, least - 1), (most, most + 1)):
        assert getattr(valid.but(**{field: inside}), field) == inside
        with pytest.raises(ValidationError, match=field):
            valid.but(**{field: outside})


def test_a_detail_that_is_given_twice_must_agree():
    assert read_ability("Resistance (fire)", "Fire") == ("Resistance", "fire")
    with pytest.raises(Refusal, match="two different details"):
        read_ability("Resistance (fire)", "cold")


@pytest.mark.parametrize("chosen", [("Trained", None), (None, Attributes())])
def test_a_table_that_rolls_its_agents_lets_neither_part_be_chosen(chosen):
    with pytest.raises(Refusal, match="are rolled"):
        creation.recruit(*chosen, HouseRules(creation="rolled"), ScriptedDice())


def test_no_level_follows_the_tenth_and_a_foe_has_none():
    sheets = (sheet("Trained", level=9), sheet("Trained", level=10), GOON)
    assert [advancement.next_level_xp(each) for each in sheets] == [384_000, None, None]


def test_only_a_trained_agent_has_a_stance():
    with pytest.raises(ValidationError, match="only Trained"):
        sheet("Transformed", stance="Offensive")
