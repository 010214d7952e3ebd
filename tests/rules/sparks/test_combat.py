"""Exchanges, purposes, weapons, and what time does."""

from collections import Counter

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.sparks.state import SHEET
from rules.forecast import MOST_ROUNDS, Forecast, Outcome
from rules.forecast import forecast as play
from rules.refusal import Refusal
from rules.spans import DAY, HOUR, WEEK
from rules.sparks import combat, creation, encounter, forecast, health, projects, rolls, workshop
from rules.sparks.combat import Attack, Defence
from rules.sparks.design import Design
from rules.sparks.effects import PURPOSES, read_effects
from rules.sparks.health import Wounds
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import worn
from rules.sparks.rolls import Attempt
from rules.sparks.samples import SAMPLES, read_design
from rules.sparks.sheet import Sheet
from rules.sparks.tactics import Combatant
from rules.sparks.weapons import FIST, WEAPONS, read_weapon, write_damage
from tests.support.dice import ScriptedDice
from tests.support.sparks import HIT, MISS, sheet_with

RULES = HouseRules()
[LIGHTNING] = read_effects("Forces 3")


def pool(dice, difficulty=6):
    return Attempt((("", dice),), difficulty)


def successes(dice, difficulty=6):
    die = icepool.d10.map(lambda face: 1 if face >= difficulty else -1 if face == 1 else 0)
    return (dice @ die).map(lambda net: max(0, net))


@pytest.mark.parametrize("means", [FIST, WEAPONS[3], WEAPONS[-1], LIGHTNING])
@pytest.mark.parametrize(
    ("dice", "difficulty", "dodge", "soak"), [(1, 8, 0, 0), (6, 6, 4, 3), (9, 4, 2, 1)]
)
def test_the_odds_of_an_exchange_are_icepools(means, dice, difficulty, dodge, soak):
    def damage(net):
        if not net:
            return 0
        if means is LIGHTNING:
            return 2 * (net + 1)
        return successes(means.dice + (3 if means.adds_strength else 0) + net - 1)

    net = (successes(dice, difficulty) - successes(dodge)).map(lambda left: max(0, left))
    levels = (net.map(damage) - successes(soak)).map(lambda left: max(0, left))
    defence = Defence(pool(dodge) if dodge else None, (("armour", soak),) if soak else ())
    odds = combat.odds(Attack(pool(dice, difficulty), means, strength=3), defence, RULES)
    assert odds.hit == net.probability(">=", 1)
    for least in range(levels.max_outcome() + 2):
        assert odds.levels.at_least(least) == levels.probability(">=", least)


def test_a_dodge_cancels_successes_and_those_left_add_to_damage_which_cannot_botch():
    attack, defence = Attack(pool(3), FIST, strength=2), Defence(pool(2), (("Stamina", 1),))
    dice = ScriptedDice(HIT, HIT, HIT, HIT, MISS, HIT, HIT, HIT, HIT)
    result = combat.exchange(attack, defence, RULES, dice)
    assert (result.successes, result.damage, result.levels, len(dice.queued)) == (2, 3, 2, 0)
    result = combat.exchange(attack, Defence(), RULES, ScriptedDice(HIT, MISS, MISS, 1, 1))
    assert (result.successes, result.levels) == (1, 0)
    assert combat.exchange(attack, defence, RULES, ScriptedDice(MISS, MISS, 1)).dodge is None


@pytest.mark.parametrize(("dice", "half"), [(1, 1), (4, 2), (5, 3)])
def test_a_foe_attacks_and_dodges_with_its_dice_and_has_half_for_the_rest(dice, half):
    foe = creation.new_foe(dice).but(wounds=Wounds(lethal=2, foe_health=3))
    for attempt in (
        combat.dodge_roll(foe, 0),
        *(combat.weapon_roll(foe, each) for each in WEAPONS),
    ):
        assert (attempt.dice, attempt.difficulty) == (dice, 6)
    assert combat.soak_pool(foe, "bashing") == (("Stamina", half),)
    assert combat.soak_pool(foe, "lethal") == ()


@pytest.mark.parametrize("size", range(1, 11))
def test_a_machine_is_hit_at_its_sizes_difficulty(size):
    design = Design(effect="Mind 1", size=size)
    assert combat.against_machine(pool(3), design).difficulty == design.to_hit
    if size > 5:
        with pytest.raises(Refusal, match="too big"):
            rolls.concealment(sheet_with("dex 2"), design)


@pytest.mark.parametrize(
    ("spheres", "usual", "possible"),
    [
        ("Forces 1", "tool", "tool"),
        ("Forces 2", "weapon", "weapon shield tool"),
        ("Life 2", "tool", "weapon healing shield tool"),
        ("Mind 2", "tool", "weapon tool"),
        ("Entropy 3 + Life 1", "tool", "tool"),
        ("Entropy 4", "tool", "weapon tool"),
    ],
)
def test_what_an_effect_can_be_for(spheres, usual, possible):
    [effect] = read_effects(spheres)
    assert effect.purpose == usual
    assert [purpose for purpose in PURPOSES if effect.can_serve(purpose)] == possible.split()


@pytest.mark.parametrize(
    "typed", ["Life 3 (healing)", "life3 heal", "Healing: Life 3", "Life 3 to heal"]
)
def test_a_purpose_is_read_as_people_type_it(typed):
    assert [(str(each), each.purpose) for each in read_effects(typed)] == [("Life 3", "healing")]


def test_a_purpose_that_the_spheres_cannot_serve_is_refused():
    with pytest.raises(Refusal, match="takes Life 2"):
        read_effects("Mind 3 (healing)")


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_is_within_a_new_sparks_reach(name):
    found, effects = read_design(name.upper())
    assert (found, Design.of(effects).spark_needed <= 3) == (name, True)


def test_a_machine_from_before_purposes_is_still_a_weapon():
    old = [{"name": "Old", "design": {"effect": "Matter 3; Forces 1; Time 2"}}]
    body = SHEET.shape.upgraded({"sheet": {"machines": old}}, 1)
    [machine] = Sheet.model_validate(body["sheet"]).machines
    assert [effect.purpose for effect in machine.design.effects] == ["weapon", "tool", "tool"]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("str+2", "Strength + 2 lethal, Melee"),
        ("5 dice bashing", "5 bashing, Firearms"),
        ("Strength + 1 L (thrown)", "Strength + 1 lethal, Athletics"),
        ("3 agg", "3 aggravated, Firearms"),
        *((write_damage(each), write_damage(each)) for each in WEAPONS),
    ],
)
def test_a_weapons_damage_is_read(typed, written):
    assert write_damage(read_weapon("Mine", typed)) == written


@pytest.mark.parametrize("typed", ["", "lethal", "1d6", "21", "0", "2 fire"])
def test_what_is_not_damage_is_refused(typed):
    with pytest.raises(Refusal, match="such as 4 lethal"):
        read_weapon("Mine", typed)


def test_wounds_heal_one_at_a_time_the_lightest_first():
    hurt = Wounds(bashing=2, lethal=1, aggravated=1)
    assert health.rest(hurt, 2 * HOUR + DAY) == Wounds(lethal=1, aggravated=1, rested=DAY)
    assert health.rest(hurt, 2 * HOUR + 2 * DAY + WEEK) == Wounds()


@given(st.lists(st.integers(1, 3 * DAY), min_size=2, max_size=6), st.integers(0, 7))
def test_time_does_the_same_in_steps_as_at_once(steps, lethal):
    sheet = sheet_with("int 5, science 5").but(wounds=Wounds(lethal=lethal))
    for haste in (1, 0):
        sheet, _ = workshop.make(
            sheet, f"No. {haste}", Design(effect="Mind 1", haste=haste), RULES, timed=True
        )
    stepwise = sheet
    for minutes in steps:
        stepwise = projects.pass_time(stepwise, minutes)
    assert stepwise == projects.pass_time(sheet, sum(steps))


def test_nobody_builds_while_incapacitated():
    sheet, _ = workshop.make(sheet_with("int 5"), "Gun", Design(effect="Mind 1"), RULES, timed=True)
    later = projects.pass_time(sheet.but(wounds=Wounds(lethal=7)), 3 * DAY)
    assert later.machines[0].project.done == DAY


def test_a_forecast_of_one_hit_duel_agrees_with_its_exact_odds():
    swordsman, boxer = creation.new_foe(4, health=1), creation.new_foe(6, health=1)

    def harms(attacker, weapon, defender):
        attack = Attack(combat.weapon_roll(attacker, weapon), weapon, attacker.rating("Strength"))
        defence = Defence(combat.dodge_roll(defender, 0), combat.soak_pool(defender, weapon.wound))
        return combat.odds(attack, defence, RULES).levels.at_least(1)

    ours, theirs = harms(swordsman, WEAPONS[3], boxer), harms(boxer, FIST, swordsman)
    first = (icepool.d10 + 4 > icepool.d10 + 6).probability(True)
    exact = ours * (first + (1 - first) * (1 - theirs)) / (1 - (1 - ours) * (1 - theirs))
    fight = forecast.prepare([Combatant(swordsman, [FIST, WEAPONS[3]])], [Combatant(boxer)], RULES)
    played = play(fight, ScriptedDice())
    assert abs(played.win - exact) < 1.5 * played.error(played.win)


def played_die_by_die(hero, foe, dice):
    """A duel in which the hero fires their machine until it runs dry, and then punches."""
    sheets = {"hero": hero, "foe": foe}
    order = sorted(
        sheets,
        key=lambda who: encounter.initiative(sheets[who], dice, Combatant(hero).modifiers),
        reverse=True,
    )
    for number in range(1, MOST_ROUNDS + 1):
        for who in order:
            other = "foe" if who == "hero" else "hero"
            mine, theirs = sheets[who], sheets[other]
            guns = [each for each in mine.machines if each.state == "working"]
            attack = Attack(combat.weapon_roll(mine, FIST), FIST, mine.rating("Strength"))
            if guns:
                attack = Attack(rolls.activation(guns[0].design), LIGHTNING)
            wound, dodge = attack.weapon.wound, combat.dodge_roll(theirs, 0)
            defence = Defence(dodge if dodge.dice > 0 else None, combat.soak_pool(theirs, wound))
            result = combat.exchange(attack, defence, RULES, dice)
            if guns:
                sheets[who] = mine.with_machine(worn(guns[0], result.attack))
            sheets[other] = theirs.but(wounds=health.hurt(theirs.wounds, result.levels, wound)[0])
            if sheets[other].wounds.incapacitated:
                return Outcome(who == "hero", who == "foe", number)
    return Outcome(False, False, MOST_ROUNDS, undecided=True)


def test_a_forecast_agrees_with_fights_that_are_played_die_by_die():
    gun = {"name": "Gun", "design": {"effect": "Forces 3", "activation": 2, "difficulty": 6}}
    hero = sheet_with("dex 3, brawl 2, sta 2").but(machines=[gun])
    foe, dice = creation.new_foe(4, health=7), ScriptedDice()
    slowly = Forecast(Counter(played_die_by_die(hero, foe, dice) for _ in range(1500)))
    quickly = play(forecast.prepare([Combatant(hero)], [Combatant(foe)], RULES), dice)
    assert 0.2 < slowly.win < 0.8
    for holds in (lambda o: o.party_won, lambda o: o.rounds <= 3, lambda o: o.rounds <= 10):
        share = slowly.share(holds)
        assert abs(quickly.share(holds) - share) < 1.5 * slowly.error(share)


def test_a_forecast_fires_a_clank_until_it_runs_dry():
    turret = {"design": {"effect": "Forces 3", "difficulty": 4}, "deployed": True, "used": 4}
    hero = sheet_with("wits 5").but(machines=[turret | {"name": "Turret"}])
    hurt = creation.new_foe(1, health=50).but(wounds=Wounds(lethal=49, foe_health=50))
    foes = [Combatant(creation.new_foe(1, health=1)), Combatant(hurt)]
    best, miss = [100] * 3, [1] * 3
    initiative, first_round, second_round = [10, 2, 1], [*miss, *best, *miss], best
    dice = ScriptedDice(*initiative, *first_round, *second_round)
    fight = forecast.prepare([Combatant(hero)], foes, RULES)
    assert (fight(dice), len(dice.queued)) == (Outcome(True, False, 2), 0)
