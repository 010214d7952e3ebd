"""Playing one whole fight, for a forecast."""

from collections.abc import Sequence

from rules.dice.source import Dice
from rules.forecast import Outcome
from rules.risus.tactics import Combatant


def play(party: Sequence[Combatant], foes: Sequence[Combatant], dice: Dice) -> Outcome:
    """The sides attack by turns, and so do their members, each at the foe with fewest dice."""
    attackers, defenders = allies, enemies = list(party), list(foes)
    rounds = 0
    while allies and enemies:  # every round but a tie costs someone a die
        rounds += 1
        left = [sum(each.dice) for each in defenders]
        target = left.index(min(left))
        attack_dice, attacker = attackers.pop(0).roll()
        attackers.append(attacker)
        defence_dice, defenders[target] = defenders[target].roll()
        if margin := sum(dice.roll(attack_dice, 6)) - sum(dice.roll(defence_dice, 6)):
            side, loser = (defenders, target) if margin > 0 else (attackers, -1)
            if hurt := side[loser].hurt():
                side[loser] = hurt
            else:
                del side[loser]
        attackers, defenders = defenders, attackers
    return Outcome(party_won=not enemies, someone_fell=len(allies) < len(party), rounds=rounds)
