"""One whole fight, for a forecast. Each keeps to one cliché, and attacks the most hurt foe."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.dice.source import Dice
from rules.forecast import Outcome
from rules.risus.fight.rounds import USUAL_LOSS
from rules.risus.rolls import modified


class Combatant(NamedTuple):
    dice: int  # left in the cliché
    extra: int = 0  # from conditions and gear


def play(party: Sequence[Combatant], foes: Sequence[Combatant], dice: Dice) -> Outcome:
    """A round is one attack and its answer. The sides attack by turns, and so do their members."""
    everyone = [*party, *foes]
    left = [each.dice for each in everyone]
    attackers, defenders = list(range(len(party))), list(range(len(party), len(everyone)))
    allies = attackers
    rounds = 0
    while attackers and defenders:  # every round but a tie costs someone a die
        rounds += 1
        attackers.append(attackers.pop(0))
        pair = attackers[-1], min(defenders, key=left.__getitem__)
        attack, defence = (sum(dice.roll(modified(left[n], everyone[n].extra), 6)) for n in pair)
        if attack != defence:
            loser, side = (pair[1], defenders) if attack > defence else (pair[0], attackers)
            left[loser] -= USUAL_LOSS
            if left[loser] <= 0:
                side.remove(loser)
        attackers, defenders = defenders, attackers
    won = not any(left[len(party) :])
    return Outcome(party_won=won, someone_fell=len(allies) < len(party), rounds=rounds)
