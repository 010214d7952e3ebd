import random
from functools import partial

import pytest

from rules.dice.source import FairDice
from rules.forecast import MOST_ROUNDS, Outcome, forecast
from rules.risus import odds
from rules.risus.forecast import Combatant, play
from tests.support.dice import ScriptedDice


@pytest.mark.parametrize(("mine", "theirs", "extra"), [(4, 3, 0), (2, 2, 0), (3, 4, 1), (4, 2, -2)])
def test_a_duel_agrees_with_its_exact_odds(mine, theirs, extra):
    duel = partial(play, [Combatant(mine, extra)], [Combatant(theirs)])
    found = forecast(duel, FairDice(random.Random(1).randbytes))
    assert found.win == pytest.approx(odds.of_duel(mine, theirs, extra), abs=found.error(found.win))


def test_the_party_can_win_although_one_falls():
    dice = ScriptedDice()
    dice.will_show(1, 6, 1, 6, 6)  # the weaker loses to the foe, who then loses to the stronger
    assert play([Combatant(1), Combatant(2)], [Combatant(1)], dice) == Outcome(True, True, 2)


def test_a_long_defeat_is_no_stalemate():
    brawl = partial(play, [Combatant(4)] * 19, [Combatant(4)] * 21)
    found = forecast(brawl, FairDice(random.Random(1).randbytes))
    assert found.rounds_by(0.1) > MOST_ROUNDS
    assert found.win < 0.5
    assert found.stalemate == 0
