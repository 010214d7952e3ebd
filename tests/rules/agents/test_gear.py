from fractions import Fraction
from itertools import product

import pytest

from rules.agents import gear, rolls
from rules.agents.bonuses import Help
from rules.agents.house_rules import HouseRules
from rules.modifiers import Modifier, Modifiers
from rules.refusal import Refusal
from tests.support.agents import sheet
from tests.support.dice import ScriptedDice


@pytest.mark.parametrize("check", ["save", "roll_under"])
@pytest.mark.parametrize("edge", ["advantage", "disadvantage"])
def test_the_odds_with_two_d20s_are_those_of_every_pair(check, edge):
    modifiers = Modifiers((Modifier("Prone", edge), Modifier("Blessed", 2)))
    agent, rules = sheet("Trained", "Law"), HouseRules(check=check)
    made = [
        rolls.check(
            agent, "Wisdom", Help(), None, rules, ScriptedDice(*faces), modifiers=modifiers
        )[1]
        for faces in product(range(1, 21), repeat=2)
    ]
    assert Fraction(sum(each.success for each in made), 400) == made[0].chance
    once = Fraction(9 if check == "save" else 12, 20)
    assert (made[0].chance > once) == (edge == "advantage")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("Heavy", "1d6+1"), ("d6 − 1", "1d6-1"), ("2D6, Fire damage", "2d6 fire"), ("1d8+0", "1d8")],
)
def test_a_weapons_damage_as_people_type_it(typed, kept):
    assert gear.read_damage(typed) == kept == gear.read_damage(kept)


@pytest.mark.parametrize("typed", ["sharp", "4", "0d6", "11d6", "1d7", "1d6+21", "1d6+1d4"])
def test_other_damage_is_refused(typed):
    with pytest.raises(Refusal, match="light, normal or heavy"):
        gear.read_damage(typed)
