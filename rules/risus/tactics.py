"""How an NPC fights when the GM is not choosing for it, and a whole fight played for a forecast."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.dice.source import Dice
from rules.forecast import Outcome
from rules.modifiers import Modifiers
from rules.risus.rolls import Move, extra_dice, modified
from rules.risus.sheet import Sheet


def choose(dice: Sequence[int], blood: int) -> tuple[int, bool]:
    """Return the index of the cliché with most dice, and whether to add blood: never the last."""
    return dice.index(max(dice)), blood > 1


def npc_move(sheet: Sheet) -> Move:
    index, with_blood = choose([cliche.dice for cliche in sheet.cliches], sheet.blood)
    return Move(cliche=sheet.cliches[index].name, blood=with_blood)


class Combatant(NamedTuple):
    """A fighter as plain numbers, which are fast enough to play thousands of fights with."""

    dice: tuple[int, ...]  # left in each cliché that it may use
    extra: tuple[int, ...]  # what conditions and gear add to each of those
    blood: int = 0
    boost: bool = False  # a Blood Die is already paid for
    free: int = 0

    def roll(self) -> tuple[int, "Combatant"]:
        """Return how many dice it rolls this round, and itself after paying any blood."""
        index, with_blood = choose(self.dice, self.blood)
        boosted = with_blood or self.boost
        paid = self._replace(blood=self.blood - (not self.boost), boost=False) if boosted else self
        return modified(self.dice[index] + self.free + boosted, self.extra[index]), paid

    def hurt(self) -> "Combatant | None":
        """Return it after losing a round, or None if that defeats it."""
        index, _ = choose(self.dice, self.blood)
        if self.dice[index] + self.free <= 1:
            return None
        if self.free:
            return self._replace(free=self.free - 1)
        return self._replace(dice=tuple(n - (at == index) for at, n in enumerate(self.dice)))


def combatant(
    sheet: Sheet, modifiers: Callable[[str], Modifiers], keeps_to: str | None, free: int = 0
) -> Combatant:
    """With a cliché in `keeps_to` ("" for none) it spends no blood. With None, it `choose`s."""
    names, blood = (sheet.cliche_names, sheet.blood) if keeps_to is None else ([keeps_to], 0)
    dice = tuple(cliche.dice if cliche else 0 for cliche in map(sheet.named, names))
    extra = tuple(extra_dice(modifiers(name)) for name in names)
    return Combatant(dice, extra, blood, sheet.boost, free)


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
