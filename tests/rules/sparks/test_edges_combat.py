"""Initiative, weapons, wounds, healing and shields, and what a Clank does by itself."""

import pytest

from rules.modifiers import NO_MODIFIERS, Modifier, Modifiers
from rules.refusal import Refusal
from rules.sparks import combat, creation, d10, encounter, health, purposes, rolls, tactics, weapons
from rules.sparks.design import Design
from rules.sparks.effects import read_effects
from rules.sparks.encounter import Encounter
from rules.sparks.health import Wounds
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import Machine
from rules.sparks.sheet import Sheet
from rules.turn_order import Fighter
from tests.support.dice import ScriptedDice

RULES = HouseRules()
NIMBLE = creation.buy(Sheet(), {"Dexterity": 3, "Wits": 2, "Dodge": 2}, RULES)
SIDES = {"ally": "agents", "owner": "agents", "brute": "foes", "mook": "foes"}
FIGHT = Encounter(order=[Fighter(ref=ref, side=side, initiative=1) for ref, side in SIDES.items()])


def effect(typed):
    return read_effects(typed)[0]


def hurt(**wounds):
    return Sheet(wounds=Wounds(**wounds))


def foe(levels, lost):
    return creation.new_foe(4).but(wounds=Wounds(foe_health=levels, lethal=lost))


def plan(effects, last="", **sheets):
    clank = Machine(name="Clank", design=Design.of(read_effects(effects)))
    sheets = {"owner": Sheet()} | sheets
    allies, foes = (
        {ref: sheets[ref] for ref in SIDES if ref in sheets and SIDES[ref] == side}
        for side in ("agents", "foes")
    )
    teams = [{ref: tactics.Status(each) for ref, each in side.items()} for side in (allies, foes)]
    return tactics.clank_plan(clank, "owner", *teams, last)


def test_initiative_is_a_d10_with_dexterity_wits_and_any_bonus():
    luck = Modifiers((Modifier("Luck", 2),))
    assert encounter.initiative(NIMBLE, ScriptedDice(10), lambda *_: NO_MODIFIERS) == (15, 5)
    assert encounter.initiative(NIMBLE, ScriptedDice(1), lambda *_: luck) == (8, 5)


def test_each_dodge_in_a_round_takes_a_die_from_the_next():
    fight = FIGHT
    for ref in ("ally", "owner", "ally"):
        fight = encounter.dodged(fight, ref)
    assert fight.dodges == {"ally": 2, "owner": 1}
    assert [combat.dodge_roll(NIMBLE, earlier).dice for earlier in (0, 2)] == [5, 3]


def test_a_dodge_that_beats_the_attack_leaves_no_successes():
    attack = combat.Attack(rolls.attempt(None, "1", 6), weapons.FIST, 3)
    defence = combat.Defence(rolls.attempt(None, "2", 6))
    made = combat.exchange(attack, defence, RULES, ScriptedDice(8, 8, 8))
    assert (made.successes, made.damage_roll, made.levels) == (0, None, 0)


def test_soak_is_rolled_only_against_damage_and_never_heals():
    attack = combat.Attack(rolls.attempt(None, "1", 6), weapons.FIST, 1)
    defence = combat.Defence(soak=(("Stamina", 2),))
    assert combat.exchange(attack, defence, RULES, ScriptedDice(8, 2)).soak is None
    assert combat.after_soak(1, d10.Roll((8, 8), 6)) == 0


def test_the_ordinary_weapons_and_armour():
    assert {item.name: item.damage or item.armour for item in weapons.ORDINARY} == {
        "Club": "Strength + 2 bashing, Melee",
        "Knife": "Strength + 1 lethal, Melee",
        "Sword": "Strength + 2 lethal, Melee",
        "Thrown knife": "Strength + 1 lethal, Athletics",
        "Pistol": "4 lethal, Firearms",
        "Rifle": "8 lethal, Firearms",
        "Leather coat": 1,
        "Mail shirt": 2,
        "Breastplate": 3,
        "Plate armour": 4,
    }


def test_a_weapon_has_twenty_dice_at_most():
    assert weapons.read_weapon("Cannon", "20").dice == 20
    with pytest.raises(Refusal, match="up to 20 dice"):
        weapons.read_weapon("Cannon", "21")


@pytest.mark.parametrize(
    ("sphere", "rank", "wound"),
    [("Spirit", 2, "lethal"), ("Entropy", 4, "lethal"), ("Mind", 2, "bashing")],
)
def test_a_sphere_harms_from_its_own_rank(sphere, rank, wound):
    assert effect(f"{sphere} {rank} (weapon)").wound == wound
    with pytest.raises(Refusal, match="cannot serve as a weapon"):
        effect(f"{sphere} {rank - 1} (weapon)")


@pytest.mark.parametrize(
    ("wounds", "level", "looks"),
    [
        (Wounds(), "Unhurt", "unhurt"),
        (Wounds(lethal=3), "Injured", "hurt"),
        (Wounds(lethal=4), "Wounded", "badly hurt"),
        (Wounds(foe_health=2), "Unhurt", "unhurt"),
        (Wounds(foe_health=2, lethal=1), "Hurt", "hurt"),
        (Wounds(foe_health=2, lethal=2), "Incapacitated", "down"),
    ],
)
def test_wounds_have_a_level_and_look_bad_past_half(wounds, level, looks):
    assert (wounds.level, health.appearance(wounds)) == (level, looks)


def test_rest_starts_again_after_any_wound_or_healing():
    resting = Wounds(lethal=2, rested=30)
    assert health.hurt(resting, 0, "lethal") == (resting, 0)
    assert health.hurt(resting, 1, "lethal") == (Wounds(lethal=3), 0)
    assert health.mended(resting, 0) == resting
    assert health.mended(resting, 1) == Wounds(lethal=1)
    assert health.rest(Wounds(rested=30), 1) == Wounds()


def test_an_effect_is_chosen_by_number_spheres_or_purpose():
    both = read_effects("Forces 3; Life 3 (healing)")
    typed = (None, "1", "2", "life 3", "heal", "weapon", "life")
    assert [purposes.chosen(both, each) for each in typed] == [None, 0, 1, 1, 1, 0, 1]
    assert purposes.chosen(both[:1], None) == 0


def test_each_success_heals_two_levels_and_only_prime_heals_aggravated_ones():
    patient = hurt(bashing=1, lethal=2, aggravated=4)
    plain, charged = effect("Life 3 (healing)"), effect("Life 3 + Prime 2 (healing)")
    assert purposes.applied(patient, plain, 1) == hurt(lethal=1, aggravated=4)
    assert purposes.applied(patient, plain, 3) == hurt(aggravated=4)
    assert purposes.applied(patient, charged, 3) == hurt(aggravated=1)


def test_healing_needs_a_wound_that_it_can_reach():
    salve = effect("Life 3 (healing)")
    assert purposes.can_heal(salve, hurt(lethal=1))
    for patient, reason in ((hurt(), "no damage"), (hurt(aggravated=1), "Prime 2")):
        assert not purposes.can_heal(salve, patient)
        assert reason in purposes.why_incurable(salve, patient)


def test_healing_others_takes_life_three():
    assert effect("Life 3 (healing)").heals_others
    assert not effect("Life 2 (healing)").heals_others
    assert plan("Life 2 (shield)", owner=Sheet(shield=1), ally=Sheet()) == (0, "ally", "")


def test_the_best_shield_so_far_stands():
    wall, target = effect("Matter 2 (shield)"), Sheet(shield=2)
    assert [purposes.applied(target, wall, n).shield for n in (1, 3, 99)] == [2, 3, 30]
    assert purposes.applied(target, effect("Matter 2"), 3) == target


def test_a_clank_follows_its_sparks_aim_or_else_takes_the_most_hurt_foe_who_stands():
    foes, aimed = {"brute": foe(9, 2), "mook": foe(3, 1)}, "brute"
    assert plan("Forces 3", **foes) == (0, "mook", "")
    assert plan("Forces 3", aimed, **foes) == (0, "brute", "")
    assert plan("Forces 3", aimed, brute=foe(9, 9), mook=foe(3, 0)) == (0, "mook", "")


def test_a_clank_heals_the_most_hurt_ally_that_it_can_reach():
    party = {"owner": hurt(lethal=1), "ally": hurt(lethal=3)}
    assert plan("Forces 3; Life 3 (healing)", **party) == (1, "ally", "")
    assert plan("Life 2 (healing)", **party, mook=foe(3, 0)) == (0, "owner", "")
    assert plan("Life 3 (healing)") is None


def test_a_clank_shields_its_spark_and_then_allies_who_stand():
    wall, shielded = "Matter 2 (shield)", Sheet(shield=1)
    assert plan(wall, ally=Sheet()) == (0, "owner", "")
    assert plan(wall, owner=shielded, ally=Sheet()) == (0, "ally", "")
    assert plan(wall, owner=shielded, ally=hurt(lethal=7)) is None
