from fractions import Fraction
from functools import cache
from random import Random

import pytest

from rules.agents import combat, encounter
from rules.agents.combat import Combatant
from rules.agents.forecast import Simulation
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import Sheet
from rules.dice.source import FairDice
from rules.forecast import AMPLE_FIGHTS, MOST_ROUNDS, forecast
from tests.support.agents import sheet

RULES = HouseRules()


def dice(seed=1):
    return FairDice(Random(seed).randbytes)


def foe(**fields):
    return Combatant(Sheet(**{"hit_dice": 1, "hp": 4, "max_hp": 4} | fields))


def prepare(party, foes, rules):
    return Simulation(party, [foes], rules)


def test_a_duel_agrees_with_its_exact_odds():
    """Rook hits on 8 for 1d6+2, and the goon on 9 for 1d6."""
    mine, theirs = Fraction(13, 20), Fraction(12, 20)

    @cache
    def wins(hp, foe_hp):
        """The chance with Rook to act, and with the goon to act."""
        lands = sum(wins(hp, foe_hp - d)[1] if d < foe_hp else 1 for d in range(3, 9)) * mine / 6
        suffers = sum(wins(hp - d, foe_hp)[0] for d in range(1, 7) if d < hp) * theirs / 6
        first = (lands + (1 - mine) * suffers) / (1 - (1 - mine) * (1 - theirs))
        return first, suffers + (1 - theirs) * first

    fight = prepare([Combatant(sheet("Trained", "Combat"))], [foe(hp=6, max_hp=6)], RULES)
    found = forecast(fight, dice())
    assert abs(found.win - sum(wins(6, 6)) / 2) < found.error(found.win) < 0.01
    assert found.fall == pytest.approx(1 - found.win)


def played_on_sheets(agent, boss, source):
    """The same duel by the functions that commands use, which replace a sheet at each blow."""
    sheets = {"agent": agent.sheet, "boss": boss.sheet}
    agents, foes = encounter.roll_initiative(source)
    acting, other = ("agent", "boss") if agents > foes else ("boss", "agent")
    while all(each.standing for each in sheets.values()):
        sides = ({key: Combatant(sheets[key])} for key in (acting, other))
        sheets, _ = combat.all_attack(*sides, RULES, source)
        acting, other = other, acting
    return sheets["agent"].standing


def test_the_same_dice_give_the_same_winner_as_in_play():
    agent = Combatant(sheet("Transformed", "Strength", level=5, hp=20, max_hp=20))
    boss = foe(hit_dice=3, hp=30, max_hp=30, attacks=2, abilities=[{"name": "Toughness"}])
    fight = prepare([agent], [boss], RULES)
    winners = [fight(dice(seed)).party_won for seed in range(60)]
    assert winners == [played_on_sheets(agent, boss, dice(seed)) for seed in range(60)]
    assert 0 < sum(winners) < 60


def test_a_fight_that_nobody_can_win_is_a_stalemate_and_a_vast_one_is_played_fewer_times():
    agent = Combatant(sheet("Trained", "Law", armor=20))
    outcome = prepare([agent], [foe(armor=20)], RULES)(dice())
    assert (outcome.undecided, outcome.party_won, outcome.rounds) == (True, False, MOST_ROUNDS)
    vast = forecast(prepare([agent] * 9, [foe(armor=20)] * 9, RULES), dice())
    assert vast.stalemate == 1
    assert 100 < vast.fights < AMPLE_FIGHTS
