"""Features import no game, so the pack format states its own bounds."""

from bot.features.packs import entries
from rules.agents import sheet as agents
from rules.fudge.trees import MOST_PREREQUISITES
from rules.sparks.health import MOST_FOE_HEALTH
from rules.sparks.sheet import MOST_FOE_DICE


def test_a_packs_bounds_are_those_of_the_games():
    assert entries.MOST_HIT_DICE == agents.MOST_HIT_DICE
    assert entries.MOST_AC == agents.UNARMORED + agents.MOST_ARMOR
    assert (entries.MOST_ATTACKS, entries.Weapon) == (agents.MOST_ATTACKS, agents.Weapon)
    assert (entries.MOST_FOE_DICE, entries.MOST_FOE_HEALTH) == (MOST_FOE_DICE, MOST_FOE_HEALTH)
    assert entries.MOST_PREREQUISITES == MOST_PREREQUISITES
