"""Attacks, gear, wounds, and the bonuses that last through an encounter."""

from fractions import Fraction

import pytest

from rules.agents import bonuses, combat, derived, encounter, gear, health, rolls, rounds
from rules.agents.abilities import Ability
from rules.agents.attributes import Attributes
from rules.agents.bonuses import Help
from rules.agents.combat import Combatant
from rules.agents.derived import total
from rules.agents.gear import Kit
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import Effect, Sheet
from rules.belongings import Item
from rules.modifiers import Modifier, Modifiers
from rules.refusal import Refusal
from tests.support.agents import sheet
from tests.support.dice import ScriptedDice

RULES = HouseRules()
GOON = Sheet(hit_dice=1, hp=4, max_hp=4)
LAWYER, RUNNER = sheet("Trained", "Law"), sheet("Transformed", "Speed")
SPEED = Ability(name="Speed")
PUNCH = rolls.attack(LAWYER, Help(), RULES)[1]  # no bonus, and 1d6


def modifiers(*values):
    return Modifiers(tuple(Modifier("Luck", value) for value in values))


def test_one_roll_to_hit_and_one_of_damage_meet_every_target():
    targets = [Combatant(GOON), Combatant(GOON, Kit(armor=modifiers(1)))]
    hit, missed = combat.strike(PUNCH, targets, RULES, ScriptedDice(10, 3)).blows
    assert (hit.after.hp, hit.harm.taken, hit.roll.target) == (1, 3, 10)
    assert (missed.after, missed.harm, missed.roll.target) == (GOON, None, 11)


def test_damage_is_rolled_only_for_a_hit_or_for_the_gm_to_read():
    assert combat.strike(PUNCH, [Combatant(GOON)], RULES, ScriptedDice(9)).damage is None
    assert combat.strike(PUNCH, [], RULES, ScriptedDice(1, 5)).damage.total == 5


def test_being_attacked_fixes_a_trained_agents_stance():
    targets = [Combatant(rounds.enter(each)) for each in (LAWYER, RUNNER)]
    blows = combat.strike(PUNCH, targets, RULES, ScriptedDice(1)).blows
    assert [blow.after.round.engaged for blow in blows] == [True, False]


def test_a_group_takes_its_targets_in_turn_until_none_stands():
    attackers = {"hydra": Combatant(GOON.but(attacks=6))}
    targets = {"a": Combatant(GOON), "b": Combatant(GOON)}
    dice = ScriptedDice(20, 1, 20, 4, 20, 1, 20, 2)
    sheets, made = combat.all_attack(attackers, targets, RULES, dice)
    assert [each.target for each in made] == ["a", "b", "a", "a"]
    assert [sheets[key].hp for key in ("hydra", "a", "b")] == [4, 0, 0]


def test_an_automatic_attack_uses_the_unused_abilities_that_suit_it():
    known = [Ability(name=name) for name in ("Combat", "Strength", "Telekinesis", "Law")]
    foe = rounds.enter(GOON.but(abilities=known))
    assert combat.usual_help(foe).abilities == known[:3]
    assert combat.usual_help(foe, missile=True).abilities == known[:1]
    assert combat.usual_help(foe.this_round(used=["Combat"])).abilities == known[1:3]


def test_an_attack_has_its_chance_and_its_expected_damage():
    assert [PUNCH.chance(ac) for ac in (0, 1, 11, 22)] == [1, 1, Fraction(1, 2), 0]
    _, heavy = rolls.attack(LAWYER, Help(), RULES, weapon="heavy")
    assert heavy.expected_damage(11) == 2.25


def test_a_save_needs_the_gms_target_or_else_the_saving_throw():
    dice = ScriptedDice(7, 8)
    rolled = [rolls.save(LAWYER, Help(), target, RULES, dice)[1] for target in (None, 5)]
    assert [(each.face, each.target) for each in rolled] == [(7, 14), (8, 5)]


@pytest.mark.parametrize(("missile", "bonus"), [(False, 1), (True, 3)])
def test_a_condition_on_melee_does_not_reach_a_missile(missile, bonus):
    kit = Kit(melee=modifiers(1), missile=modifiers(3))
    _, attack = rolls.attack(LAWYER, Help(), RULES, missile=missile, kit=kit)
    assert total(attack.to_hit) == bonus


def test_advantage_is_worth_two_on_ac_and_one_on_damage():
    assert Kit(armor=modifiers(4, "advantage")).ac == 6
    assert Kit(armor=modifiers(4, "disadvantage")).ac == 2
    _, attack = rolls.attack(LAWYER, Help(), RULES, kit=Kit(damage=modifiers(3, "disadvantage")))
    assert total(attack.to_damage) == 2
    assert gear.numbers(modifiers(3, "advantage")) == [("Luck", 3)]
    assert gear.numbers(modifiers(3), 1) == [("Luck", 3)]


def test_a_condition_on_every_roll_reaches_neither_damage_nor_ac():
    def conditions(*kinds):
        return modifiers(-1, 2) if "damage" in kinds else modifiers(-1)

    kit = gear.kit(Item(name="Axe", damage="2d6-1 fire"), modifiers(4), conditions)
    assert (kit.ac, kit.melee.total, kit.damage.total) == (4, -1, 2)
    assert kit.weapon == ("Axe", 2, 6, -1, "fire")


def test_ordinary_armor_gives_two_four_or_six_and_a_shield_one():
    assert [item.armour for item in gear.ORDINARY if item.armour] == [2, 4, 6, 2, 4, 6, 1]


@pytest.mark.parametrize(
    ("hp", "looks"), [(6, "unhurt"), (4, "hurt"), (3, "badly hurt"), (1, "badly hurt")]
)
def test_half_hp_or_less_looks_badly_hurt(hp, looks):
    agent = LAWYER.but(hp=hp)
    assert (health.appearance(agent), health.is_hurt(agent)) == (looks, hp < 6)
    assert (agent.standing, agent.is_gone) == (True, False)


@pytest.mark.parametrize(
    ("fallen", "looks", "gone"),
    [
        (LAWYER.but(hp=0), "unconscious", False),
        (LAWYER.but(hp=-1, dead=True), "dead", True),
        (GOON.but(hp=0), "out of the fight", True),
    ],
)
def test_of_the_fallen_only_an_unconscious_agent_is_still_there(fallen, looks, gone):
    assert (health.appearance(fallen), fallen.is_gone) == (looks, gone)
    assert fallen.is_living_agent is not gone


def test_the_revived_have_no_more_than_their_maximum():
    revived = health.revive(LAWYER.but(hp=-1, dead=True), 50)
    assert (revived.dead, revived.hp) == (False, 6)


def test_a_damage_type_is_optional():
    assert [health.read_type(typed) for typed in (" fire ", "", None)] == ["fire", None, None]


def test_strength_always_adds_to_its_modifier():
    strong = sheet("Transformed", "Strength", attributes=Attributes(strength=15))
    assert (derived.modifier(strong, "Strength"), derived.modifier(strong, "Wisdom")) == (5, 0)


def test_a_bonus_on_movement_helps_every_way_of_moving():
    boost = Effect(on="movement", source="Speed", amount=4)
    assert derived.movement(sheet("Transformed", "Flight", effects=[boost])) == (16, 8, 20)


def test_extra_effort_needs_a_name_only_among_several_powers():
    assert bonuses.ask_for(RUNNER, None, effort=True).abilities == [SPEED]
    with pytest.raises(Refusal, match="Name it"):
        bonuses.ask_for(sheet("Transformed", "Speed", "Flight", level=3), None, effort=True)


def test_only_a_transformed_agent_who_is_not_tired_has_extra_effort():
    agents = (RUNNER, RUNNER.but(tired="Speed"), LAWYER)
    assert [bonuses.can_exert(each) for each in agents] == [True, False, False]


def test_a_used_power_helps_again_only_while_its_own_duration_lasts():
    used = rounds.enter(RUNNER).this_round(used=["Speed"])
    held = Effect(on="rolls that it fits", source="Speed", amount=4)
    assert bonuses.can_use(used.but(effects=[held]), SPEED)
    assert not bonuses.can_use(used.but(effects=[held.but(source="Flight")]), SPEED)
    assert not bonuses.can_use(used.but(effects=[held.but(on="AC")]), SPEED)


def test_a_lent_bonus_names_its_giver_and_one_roll_uses_it_up():
    _, effects = bonuses.for_value(RUNNER, SPEED, "next roll", effort=False)
    [gift] = bonuses.lent(effects, "7")
    assert (gift.source, gift.by, gift.rounds) == ("Ally's Speed", "7", 1)
    lasting = gift.but(on="every roll", amount=1)
    after, added = bonuses.for_roll(bonuses.receive(LAWYER, [gift, lasting]), Help(), None, RULES)
    assert (total(added), after.effects) == (5, (lasting,))


def test_a_thirteenth_bonus_pushes_out_the_oldest():
    gifts = [Effect(on="AC", source="Speed", amount=1, by=str(n)) for n in range(13)]
    laden = bonuses.receive(LAWYER, gifts[:12])
    assert len(bonuses.receive(laden, gifts[:1]).effects) == 12
    assert bonuses.receive(laden, gifts[12:]).effects == tuple(gifts[1:])


def test_helping_another_takes_affects_others_and_several_take_burst():
    shared = SPEED.but(enhancements=["Affects Others"])
    bonuses.check_reach(SPEED, others=False, several=False)
    bonuses.check_reach(shared, others=True, several=False)
    with pytest.raises(Refusal, match="Affects Others"):
        bonuses.check_reach(SPEED, others=True, several=False)
    with pytest.raises(Refusal, match="Burst"):
        bonuses.check_reach(shared, others=True, several=True)


def test_outside_an_encounter_healing_is_whole_and_takes_no_effort():
    healer = sheet("Transformed", "Healing")
    assert bonuses.for_healing(healer, full=False, effort=False) == (healer, None)
    with pytest.raises(Refusal, match="no Extra Effort"):
        bonuses.for_healing(healer, full=False, effort=True)


def test_a_new_encounter_restores_the_full_heal_and_a_return_does_not():
    spent = sheet("Transformed", "Healing", full_heal_used=True, tired="Healing")
    fresh, back = rounds.enter(spent), rounds.enter(spent, returning=True)
    assert (fresh.full_heal_used, fresh.tired) == (False, None)
    assert (back.full_heal_used, back.tired) == (True, "Healing")


def test_leaving_an_encounter_ends_its_bonuses_and_settles_the_stance():
    agent = rounds.enter(LAWYER.but(effects=[Effect(on="AC", source="Speed", amount=4)]))
    agent = rounds.take_stance(rounds.engage(agent), "Defensive")
    assert rounds.leave(agent) == LAWYER.but(stance="Defensive")


def test_a_bonus_goes_on_initiative_once_and_only_in_the_first_round():
    fight = encounter.start({"a": "agents", "f": "foes"}, ScriptedDice(2, 5))
    assert not encounter.may_hasten(fight.but(round=2), "a")
    assert not encounter.may_hasten(fight, "stranger")
    with pytest.raises(Refusal, match="add nothing"):
        encounter.hasten(fight, "a", 0, up_has_acted=False)
    quick = encounter.hasten(fight, "a", 1, up_has_acted=False)
    assert not encounter.may_hasten(quick, "a")
    gone = quick.but(order=[quick.fighter("f")], left=[quick.fighter("a")])
    assert encounter.join(gone, {"a": "agents"}).fighter("a").initiative == 3


def test_an_ability_that_counts_once_does_not_stop_the_next():
    agent = sheet("Transformed", "Strength", "Speed", level=3)
    asked = bonuses.ask_for(agent, "Strength + Speed")
    assert total(bonuses.for_roll(agent, asked, "Strength", HouseRules(double_dip="off"))[1]) == 8


@pytest.mark.parametrize(("on", "amount"), [("next roll", 3), ("AC", 4)])
def test_tiredness_lowers_a_bonus_on_a_roll_and_not_on_a_value(on, amount):
    _, [effect] = bonuses.for_value(RUNNER.but(tired="Speed"), SPEED, on, effort=False)
    assert effect.amount == amount


def test_extra_effort_adds_to_healing():
    healer = rounds.enter(sheet("Transformed", "Healing"))
    assert bonuses.for_healing(healer, full=True, effort=True)[1] == 8


def test_full_healing_reaches_the_maximum_from_below_zero():
    assert health.heal_fully(LAWYER.but(hp=-1)) == LAWYER


def test_a_spent_bonus_ends_on_its_givers_turn():
    own = Effect(on="AC", source="Speed", amount=4, rounds=0)
    agent = LAWYER.but(effects=[own, own.but(by="giver")])
    assert rounds.turn_reached(agent, "me", lambda ref: ref == "giver").effects == (own,)


def test_a_beaten_foe_who_returns_is_no_longer_among_the_spoils():
    fight = encounter.start({"a": "agents"}, ScriptedDice(2, 5)).but(spoils={"f": 15, "g": 30})
    assert encounter.join(fight, {"f": "foes"}).spoils == {"g": 30}


def test_a_weapon_given_by_its_weight_keeps_its_name():
    assert gear.read_arms("Maul", "heavy") == ("Maul", 1, 6, 1, None)


@pytest.mark.parametrize(("on", "left"), [("AC", [0]), ("rolls that it fits", [])])
def test_a_last_round_ends_duration_at_once_and_other_bonuses_at_the_givers_turn(on, left):
    agent = rounds.new_round(RUNNER.but(effects=[Effect(on=on, source="Speed", amount=4)]))
    assert [effect.rounds for effect in agent.effects] == left
    assert rounds.new_round(agent).effects == ()


@pytest.mark.parametrize(("effort", "amount", "tired"), [(False, 4, None), (True, 8, "Speed")])
def test_extra_effort_adds_four_to_anything_and_tires_its_power(effort, amount, tired):
    after, added = bonuses.for_anything(RUNNER, SPEED, effort=effort)
    assert (total(added), after.tired) == (amount, tired)


def test_a_weapon_has_up_to_ten_real_dice_and_twenty_added():
    real = [sides for sides in range(30) if gear.read_arms("Axe", f"10d{sides}+20")]
    assert real == [2, 3, 4, 6, 8, 10, 12, 20]
    assert [gear.read_arms("Axe", typed) for typed in ("11d6", "1d6+21")] == [None, None]
