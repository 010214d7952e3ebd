import random
from functools import partial

import pytest

from rules.dice.source import FairDice
from rules.forecast import MOST_ROUNDS, Outcome, forecast
from rules.risus import odds
from rules.risus.tactics import Combatant, play
from tests.support.dice import ScriptedDice


def plain(dice, extra=0):
    return Combatant((dice,), (extra,))


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (plain(4), plain(3)),
        (plain(3, 1), plain(4)),
        (plain(4, -2), plain(2)),
        (plain(4), Combatant((3, 3, 3), (0, 0, 0))),
        (plain(2)._replace(free=2), Combatant((3, 2), (0, 1), blood=3, boost=True)),
    ],
)
def test_a_duel_agrees_with_its_exact_odds(mine, theirs):
    found = forecast(partial(play, [mine], [theirs]), FairDice(random.Random(1).randbytes))
    assert found.win == pytest.approx(odds.of_duel(mine, theirs), abs=found.error(found.win))


def test_the_party_can_win_although_one_falls():
    dice = ScriptedDice()
    dice.will_show(1, 6, 1, 6, 6)  # the weaker loses to the foe, who then loses to the stronger
    assert play([plain(1), plain(2)], [plain(1)], dice) == Outcome(True, True, 2)


def test_a_long_defeat_is_no_stalemate():
    brawl = partial(play, [plain(4)] * 19, [plain(4)] * 21)
    found = forecast(brawl, FairDice(random.Random(1).randbytes))
    assert found.rounds_by(0.1) > MOST_ROUNDS
    assert found.win < 0.5
    assert found.stalemate == 0
