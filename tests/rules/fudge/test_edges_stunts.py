"""Aid, Fudge points, advances, and the stunts that they buy."""

import pytest
from pydantic import ValidationError

from rules.fudge import advancement, aid, creation, points, rolls, scale, stunts
from rules.fudge.effects import read_effect
from rules.fudge.sheet import LastScale, LastStunt, Sheet
from rules.fudge.traits import Approach, Role
from rules.fudge.trees import RoleStunt, Trees
from rules.ladder import Level
from rules.modifiers import NO_MODIFIERS, Modifier, Modifiers
from rules.refusal import Refusal
from tests.support.dice import ScriptedDice

AIDED = LastStunt(result=Level.FAIR, stunt="Aid", other="7")


def stunt(name, effect=None, role=Role.FAST, **fields):
    return RoleStunt(name=name, role=role, effect=effect and read_effect(effect), **fields)


def knowing(*effects):
    """A Fast character with a stunt for each effect, named Stunt 1 and so on."""
    sheet = Sheet(role=Role.FAST)
    for number, effect in enumerate(effects, 1):
        sheet = advancement.learn(sheet, stunt(f"Stunt {number}", effect), free=True)
    return sheet


def test_aid_takes_effect_on_any_success_that_names_someone():
    assert aid.takes_effect(AIDED)
    assert not aid.takes_effect(AIDED.but(result=Level.MEDIOCRE))
    assert not aid.takes_effect(AIDED.but(other=None))


@pytest.mark.parametrize(("hinder", "waiting"), [(False, ("1", None)), (True, (None, "1"))])
def test_of_several_helpers_the_first_counts(hinder, waiting):
    sheet = aid.receive(aid.receive(Sheet(), "1", hinder=hinder), "2", hinder=hinder)
    assert (sheet.aided_by, sheet.hindered_by) == waiting


def test_a_stunt_brings_a_successful_aid_to_a_second_ally_once():
    helper = knowing("Aid also reaches a second ally")
    assert aid.reaches_another(helper.but(last_roll=AIDED))
    assert not aid.reaches_another(Sheet(last_roll=AIDED))
    failed = AIDED.but(result=Level.POOR)
    for last in (None, failed, AIDED.but(hinder=True), AIDED.but(reached_two=True)):
        assert not aid.reaches_another(helper.but(last_roll=last))


def test_only_interfere_means_hindering():
    assert stunts.means_hindering("Interfere")
    assert not stunts.means_hindering("Aid or Interfere")


@pytest.mark.parametrize(
    ("grant", "field"), [(points.grant, "fudge_points"), (advancement.grant, "advances")]
)
def test_a_grant_leaves_from_0_to_99(grant, field):
    sheet = Sheet(**{field: 2})
    assert [getattr(grant(sheet, "Kit", amount), field) for amount in (-2, 97)] == [0, 99]
    for amount in (-3, 98):
        with pytest.raises(Refusal, match="0 to 99"):
            grant(sheet, "Kit", amount)


def test_a_fudge_point_is_spent_once():
    spent = points.spend(Sheet(fudge_points=1), "Kit")
    assert spent.fudge_points == 0
    with pytest.raises(Refusal, match="no Fudge points"):
        points.spend(spent, "Kit")


def test_a_check_that_was_certain_and_is_just_met_takes_no_point():
    with pytest.raises(Refusal, match="could not be lost"):
        points.shift(LastScale(total=3, against=3, settled=True))


def test_a_check_has_no_ties():
    odds = scale.check_odds(scale.Place(0), NO_MODIFIERS, scale.Place(0))
    assert (odds.tie, odds.win + odds.loss) == (0, 1)


def test_the_last_advance_can_raise_an_approach():
    raised = advancement.raise_approach(Sheet(advances=1), Approach.QUICK)
    assert (raised.quick, raised.advances) == (Level.GOOD, 0)


def test_forgetting_a_second_stunt_before_play_gives_its_advance_back():
    sheet = knowing("One more Scratch box", "A wound's penalty is one less")
    assert advancement.forget(sheet, "Stunt 2", Trees()).advances == 1


def test_rewriting_a_stunt_changes_only_those_who_know_it():
    sheet = knowing("One more Scratch box")
    assert advancement.with_effect_of(sheet, stunt("Other", "One more Scratch box")) == sheet
    assert advancement.with_effect_of(sheet, stunt("Stunt 1")).stunt_effects == ()


def test_a_role_stunt_is_rolled_as_the_basic_stunt_that_it_helps():
    sheet = knowing("Advantage on Quick Defend", "One more Scratch box")
    rolled = [rolls.basic_stunt(sheet, name) for name in ("Stunt 1", "Stunt 2", "Focus")]
    assert rolled == ["Defend", "Stunt 2", "Focus"]


def test_a_stunt_counts_whatever_was_learned_before_it():
    sheet = knowing("One more Scratch box", "Advantage on Quick Defend")
    assert rolls.attempt(sheet, Approach.QUICK, "Defend").modifiers.advantage


def test_an_approach_takes_anothers_place_only_when_it_is_better():
    sheet = knowing("Quick in place of Forceful to Attack")
    assert rolls.attempt(sheet, Approach.FORCEFUL, "Attack").swap is None


def test_a_blank_sheet_waits_for_a_role_until_it_is_played():
    assert creation.unfinished(Sheet())
    assert not creation.unfinished(Sheet(in_play=True))
    fast = creation.take_role(Sheet(), Role.FAST)
    assert (fast.role, fast.quick, creation.unfinished(fast)) == (Role.FAST, Level.GREAT, "")


def test_a_sheet_lists_25_role_stunts_at_most_and_each_once():
    names = [f"Stunt {number}" for number in range(26)]
    assert len(Sheet(role_stunts=names[:25]).role_stunts) == 25
    for listed in (names, ["Dash", "dash"]):
        with pytest.raises(ValidationError, match="role_stunts"):
            Sheet(role_stunts=listed)


def test_a_slip_in_a_stunts_other_name_is_refused_with_that_name():
    with pytest.raises(Refusal, match="Discern Realities"):
        stunts.read_stunt("Discren Realitis", [], "stunt")


def test_merged_tables_keep_their_own_stunts_and_no_link_between_roles():
    own = stunt("Dash", role=Role.STRONG)
    leap, soar = stunt("Leap", requires=["Dash"]), stunt("Soar", requires=["Leap"])
    merged = Trees(stunts=[own]).merged(Trees(stunts=[soar, leap, stunt("Dash")]))
    assert merged.stunts == (own, stunt("Leap"), soar)


def test_merged_tables_have_twenty_stunts_a_role_at_most():
    full = Trees(stunts=[stunt(f"Stunt {number}") for number in range(20)])
    assert full.merged(full) == full
    with pytest.raises(Refusal, match="over 20 Fast"):
        full.merged(Trees(stunts=[stunt("Dash")]))


def test_a_scale_roll_takes_only_one_fudge_point():
    with pytest.raises(Refusal, match="already been spent"):
        points.shift(points.shift(LastScale(total=1, against=3)))


def test_four_ordinary_dice_stand_in_for_fudge_dice():
    assert rolls.throw(ScriptedDice(6, 6, 5, 1), NO_MODIFIERS, d6=True).steps == 2


def test_a_stunt_has_three_prerequisites_at_most():
    trees = Trees(stunts=[stunt(name) for name in ("Dash", "Leap", "Roll", "Soar")])
    assert trees.read_prerequisites("dash, leap and roll") == ("Dash", "Leap", "Roll")
    with pytest.raises(Refusal, match="3 prerequisites at most"):
        trees.read_prerequisites("dash, leap, roll, soar")


def test_a_bonus_on_a_check_is_as_good_as_a_level():
    helped = scale.check_odds(scale.Place(0), Modifiers((Modifier("Rope", 1),)), scale.Place(2))
    assert helped == scale.check_odds(scale.Place(1), NO_MODIFIERS, scale.Place(2))


def test_a_new_character_has_earned_nothing_and_a_raised_approach_is_earned():
    new = creation.take_role(Sheet(), Role.FAST)
    assert (creation.earned(new), new.fudge_points, new.advances) == ([], 0, 0)
    assert creation.earned(new.but(careful=Level.GOOD)) == ["Approaches above the starting spread"]


def test_a_character_learns_25_stunts_at_most():
    with pytest.raises(Refusal, match="25 role stunts"):
        advancement.learn(knowing(*[None] * 25), stunt("Dash"))
