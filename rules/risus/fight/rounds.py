"""A round: one side attacks, the other answers, and only then does anyone roll."""

from typing import NamedTuple

from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.risus import rolls
from rules.risus.fight import harm, sides, teams
from rules.risus.fight.combat import Combat
from rules.risus.fight.state import Exchange, Hit
from rules.risus.rolls import Move, Roll

USUAL_LOSS, INAPPROPRIATE_LOSS = 1, 3


class Showing(NamedTuple):
    """What one side of an exchange rolled, its leader first."""

    refs: tuple[str, ...]
    rolls: list[Roll]

    @property
    def sixes(self) -> int:
        return sum(roll.faces.count(6) for roll in self.rolls[1:])

    @property
    def total(self) -> int:
        return self.rolls[0].total + 6 * self.sixes

    @property
    def inappropriate(self) -> bool:
        return all(roll.pool.move.inappropriate for roll in self.rolls)


class Round(NamedTuple):
    attack: Showing
    defence: Showing

    @property
    def winner_and_loser(self) -> tuple[Showing, Showing] | None:
        margin = self.attack.total - self.defence.total
        if margin == 0:
            return None
        return (self.attack, self.defence) if margin > 0 else (self.defence, self.attack)


def declare(combat: Combat, ref: str, target: str, move: Move, now: int) -> Combat:
    """Record an attack, to be rolled once it is answered. Newcomers join the fight."""
    combat.require_idle(ref)
    combat.require_idle(target)
    combat = sides.oppose(combat, ref, target)
    rolls.gather(combat.sheet(ref), move, combat.fighter(ref).free)
    attackers, defenders = combat.fight.unit(ref), combat.fight.unit(target)
    exchange = Exchange(since=now, attackers=attackers, defenders=defenders, by=ref, move=move)
    return combat.but(exchanges=[*combat.fight.exchanges, exchange], joined=True)


def is_inappropriate(combat: Combat, exchange: Exchange) -> bool:
    """Whether an attack uses an inappropriate cliché. In a team, every member's must be."""
    others = [ref for ref in exchange.attackers if ref != exchange.by]
    return exchange.move.inappropriate and all(combat.usual_move(r).inappropriate for r in others)


def answer(combat: Combat, ref: str, move: Move, dice: Dice, now: int) -> tuple[Combat, Round]:
    """Answer the attack on `ref`: roll both sides, and take dice from the loser."""
    exchange = combat.fight.attack_on(ref)
    if exchange is None:
        raise Refusal(f"Nobody is attacking {combat.characters.name(ref)}.")
    rolls.gather(combat.sheet(ref), move, combat.fighter(ref).free)
    others = [each for each in combat.fight.exchanges if each is not exchange]
    combat = combat.but(exchanges=others, rounds=combat.fight.rounds + 1)
    moves = {exchange.by: exchange.move, ref: move}
    team = combat.fight.team_of(exchange.attackers[0])
    vengeance = team is not None and team.vengeance
    if team and vengeance:
        combat = combat.with_team(team, team.but(vengeance=False))
    combat, attack = _roll(combat, exchange.attackers, moves, dice, vengeance=vengeance)
    combat, defence = _roll(combat, exchange.defenders, moves, dice)
    fought = Round(attack, defence)
    if decided := fought.winner_and_loser:
        combat = _wound(combat, *decided, now)
    return harm.fall_if_spent(combat, attack.refs + defence.refs), fought


def settle_for_npcs(combat: Combat, fought: Round) -> Combat:
    """If a team of unsteered NPCs lost this round, choose the member who loses the dice."""
    decided = fought.winner_and_loser
    hit = combat.fight.hit_on(decided[1].refs[0]) if decided else None
    return teams.settle_hit(combat, hit) if hit and combat.is_unsteered(hit.members) else combat


def dice_lost(*, upset: bool) -> int:
    """What losing a round costs. In an upset, an inappropriate cliché beat a fitting one."""
    return INAPPROPRIATE_LOSS if upset else USUAL_LOSS


def _roll(
    combat: Combat,
    refs: tuple[str, ...],
    moves: dict[str, Move],
    dice: Dice,
    *,
    vengeance: bool = False,
) -> tuple[Combat, Showing]:
    fighters, sheets, rolled = {}, {}, []
    for ref in refs:
        sheet, fighter = combat.sheet(ref), combat.fighter(ref)
        if sheet.best.dice + fighter.free == 0:  # its sheet has been edited since
            name = combat.characters.name(ref)
            raise Refusal(f"{name} has no dice left. The GM can remove them from the fight.")
        declared = moves.get(ref) or combat.usual_move(ref)
        move = rolls.affordable(sheet, declared, fighter.free)
        if move != declared:
            combat = combat.tell("trimmed", ref)
        avenges = vengeance and ref == refs[0]
        modifiers = combat.characters.modifiers(ref, move.cliche)
        pool = rolls.gather(sheet, move, fighter.free, vengeance=avenges, modifiers=modifiers)
        sheets[ref], roll = rolls.roll(sheet, pool, dice)
        fighters[ref] = fighter.but(cliche=move.cliche, inappropriate=move.inappropriate)
        rolled.append(roll)
    combat = combat.but(fighters=combat.fight.fighters | fighters)
    return combat._replace(sheets={**combat.sheets, **sheets}), Showing(refs, rolled)


def _wound(combat: Combat, winner: Showing, loser: Showing, now: int) -> Combat:
    dice = dice_lost(upset=winner.inappropriate and not loser.inappropriate)
    if len(loser.refs) == 1:
        return harm.lose(combat.tell("loses", loser.refs[0], dice), loser.refs[0], dice)
    hit = Hit(since=now, members=loser.refs, dice=dice)
    return combat.but(hits=[*combat.fight.hits, hit])
