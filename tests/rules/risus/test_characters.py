"""Creation, clans, blood and advancement."""

import pytest
from pydantic import ValidationError

from rules.refusal import Refusal
from rules.risus import advancement, blood, creation, rolls
from rules.risus.clans import DISCIPLINES, Clan, Discipline, read_clan
from rules.risus.creation import new_sheet
from rules.risus.rolls import Move
from tests.support.dice import ScriptedDice

TEN_DICE = "Diva (4), Fence (3), Cab Driver (2), Cook (1)"


def vampire(dice=3, cliches=TEN_DICE):
    return new_sheet(cliches, "Nosferatu").but(blood=dice)


def rolled(sheet, *names):
    for name in names:
        sheet, _ = rolls.roll(sheet, rolls.gather(sheet, Move(cliche=name)), ScriptedDice())
    return sheet


@pytest.mark.parametrize(
    ("cliches", "options", "cost", "trouble"),
    [
        (TEN_DICE, {}, 10, ""),
        ("Witch [3], Cook (2), Poet (2)", {}, 10, ""),
        ("Witch [4], Cook (3)", {}, 11, "double for [double-pump]"),
        ("Diva (4), Fence (4), Cook (3)", {}, 11, "there are 10"),
        ("Diva (4), Fence (4), Cook (3)", {"hook": "Vain"}, 11, ""),
        ("Diva (4), Fence (4), Cook (4)", {"hook": "Vain", "tale": "Born in a trunk"}, 12, ""),
        ("Diva (4), Fence (4)", {"lucky_dice": 2}, 10, ""),
        (TEN_DICE, {"lucky_dice": 1}, 11, "1 die for 3 Lucky Shots"),
        ("Diva (5), Cook (1)", {}, 6, "4 at most"),
    ],
)
def test_the_budget(cliches, options, cost, trouble):
    sheet = new_sheet(cliches, **options)
    assert creation.cost(sheet) == cost
    assert trouble in creation.over_the_limits(sheet)
    assert bool(trouble) == bool(creation.over_the_limits(sheet))


def test_thirteen_clans_have_three_disciplines_each():
    assert [len(DISCIPLINES[clan]) for clan in Clan if clan is not Clan.CAITIFF] == [3] * 13
    assert set(vampire().disciplines) == {"Obfuscate", "Potence", "Animalism"}


@pytest.mark.parametrize(
    ("typed", "clan"),
    [("ventrue", "Ventrue"), ("Banu Haqim", "Assamite"), ("followers of set", "Setite")],
)
def test_a_clan_is_known_by_any_of_its_names(typed, clan):
    assert read_clan(typed) == clan


def test_a_caitiff_chooses_three_disciplines_once():
    picks = [Discipline.POTENCE, Discipline.AUSPEX, Discipline.PROTEAN]
    caitiff = new_sheet(TEN_DICE, "Caitiff")
    chosen = creation.choose_disciplines(caitiff, picks)
    assert set(chosen.disciplines) == set(picks)
    for sheet, wanted, reason in [
        (chosen, picks, "already chosen"),
        (vampire(), picks, "Only a Caitiff"),
        (caitiff, picks[:2], "3 different"),
    ]:
        with pytest.raises(Refusal, match=reason):
            creation.choose_disciplines(sheet, wanted)


@pytest.mark.parametrize(
    "change",
    [
        {"blood": 5},
        {"clan": None},
        {"lucky_shots": 1},
        {"caitiff_disciplines": ["Auspex", "Potence", "Protean"]},
        {"cliches": [{"name": "Cook", "full": 4, "dice": 5}]},
        {"cliches": [{"name": name, "full": 4, "dice": 4} for name in ("Cook", "cook")]},
    ],
)
def test_an_illegal_sheet_cannot_exist(change):
    with pytest.raises(ValidationError):
        vampire().but(**change)


def test_starting_blood_is_held_to_the_cap():
    sheet = vampire(0, "Diva (3), Fence (3), Cook (2), Poet (2)")
    sheet, face = blood.roll_for_the_night(sheet, ScriptedDice(4))
    assert (face, sheet.blood) == (4, 3)


def test_the_cap_is_the_highest_full_rating_however_hurt():
    sheet = vampire(3)
    hurt = sheet.with_cliche(sheet.cliche("Diva").but(dice=1))
    assert blood.feed(hurt).blood == 4
    with pytest.raises(Refusal, match="cap of 4"):
        blood.feed(vampire(4))


def test_the_last_die_boosts_its_roll_and_then_frenzy_lasts_until_fed():
    held = blood.boost(vampire(1))
    assert (held.blood, held.in_frenzy) == (0, False)
    pool = rolls.gather(held, Move(cliche="Diva", blood=True))
    sheet, roll = rolls.roll(held, pool, ScriptedDice())
    assert (len(roll.faces), sheet.blood, sheet.in_frenzy) == (5, 0, True)
    assert (blood.feed(sheet).blood, blood.feed(sheet).in_frenzy) == (1, False)


def test_one_boost_at_a_time_no_healing_when_whole_and_no_blood_for_mortals():
    with pytest.raises(Refusal, match="one is the limit"):
        blood.boost(blood.boost(vampire()))
    with pytest.raises(Refusal, match="nothing to heal"):
        blood.heal(vampire(), vampire().best)
    with pytest.raises(Refusal, match="Only a vampire"):
        blood.feed(new_sheet(TEN_DICE))
    assert not new_sheet(TEN_DICE).in_frenzy


def test_tested_cliches_advance_on_all_evens_as_if_unhurt_and_only_once():
    sheet = rolled(vampire(), "Fence", "Cook")
    sheet = sheet.with_cliche(sheet.cliche("Fence").but(dice=1))
    sheet, attempts = advancement.end_of_adventure(sheet, ScriptedDice(2, 4, 6, 5))
    assert [(a.gained, str(a.chance)) for a in attempts] == [(True, "1/8"), (False, "1/2")]
    assert [(c.dice, c.full) for c in sheet.cliches] == [(4, 4), (2, 4), (2, 2), (1, 1)]
    with pytest.raises(Refusal, match="GM refreshes"):
        advancement.end_of_adventure(rolled(sheet, "Cook"), ScriptedDice())


def test_advancement_stops_at_six():
    with pytest.raises(Refusal, match="under 6"):
        advancement.end_of_adventure(rolled(vampire(1, "Diva (6)"), "Diva"), ScriptedDice())


def test_a_gained_die_can_start_a_new_cliche_until_it_has_been_used():
    sheet, _ = advancement.extra_roll(vampire(), vampire().best, ScriptedDice(2, 2, 2, 2))
    sheet = sheet.but(blood=5)
    moved = advancement.branch_out(sheet, sheet.best, "Poet")
    assert (moved.best.full, moved.cliche("Poet").full, moved.blood) == (4, 1, 4)
    for spent in (moved, rolled(sheet, "Diva")):
        with pytest.raises(Refusal, match="used or moved"):
            advancement.branch_out(spent, spent.best, "Sailor")
