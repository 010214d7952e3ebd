"""A round: one side attacks, the other answers, and only then does anyone roll."""

from typing import NamedTuple

from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.risus import rolls
from rules.risus.fight import harm, sides
from rules.risus.fight.melee import Melee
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


def declare(melee: Melee, ref: str, target: str, move: Move, now: int) -> Melee:
    """Attack. Either may be new to the fight, and each brings its team."""
    melee.require_idle(ref)
    melee.require_idle(target)
    melee = sides.oppose(melee, ref, target)
    rolls.gather(melee.sheet(ref), move, melee.fighter(ref).free)
    attackers, defenders = melee.fight.unit(ref), melee.fight.unit(target)
    exchange = Exchange(since=now, attackers=attackers, defenders=defenders, by=ref, move=move)
    return melee.but(exchanges=[*melee.fight.exchanges, exchange], joined=True)


def is_inappropriate(melee: Melee, exchange: Exchange) -> bool:
    """Whether an attack is, which for a team takes every one of its clichés."""
    others = [ref for ref in exchange.attackers if ref != exchange.by]
    return exchange.move.inappropriate and all(melee.usual_move(r).inappropriate for r in others)


def answer(melee: Melee, ref: str, move: Move, dice: Dice, now: int) -> tuple[Melee, Round]:
    """Defend, roll both sides, and apply what follows."""
    exchange = melee.fight.attack_on(ref)
    if exchange is None:
        raise Refusal(f"Nobody is attacking {melee.characters.name(ref)}.")
    rolls.gather(melee.sheet(ref), move, melee.fighter(ref).free)
    others = [each for each in melee.fight.exchanges if each is not exchange]
    melee = melee.but(exchanges=others, rounds=melee.fight.rounds + 1)
    moves = {exchange.by: exchange.move, ref: move}
    team = melee.fight.team_of(exchange.attackers[0])
    vengeance = team is not None and team.vengeance
    if team and vengeance:
        melee = melee.with_team(team, team.but(vengeance=False))
    melee, attack = _roll(melee, exchange.attackers, moves, dice, vengeance=vengeance)
    melee, defence = _roll(melee, exchange.defenders, moves, dice)
    fought = Round(attack, defence)
    if decided := fought.winner_and_loser:
        melee = _wound(melee, *decided, now)
    return harm.fall_if_spent(melee, attack.refs + defence.refs), fought


def _roll(
    melee: Melee,
    refs: tuple[str, ...],
    moves: dict[str, Move],
    dice: Dice,
    *,
    vengeance: bool = False,
) -> tuple[Melee, Showing]:
    fighters, sheets, rolled = {}, {}, []
    for ref in refs:
        sheet, fighter = melee.sheet(ref), melee.fighter(ref)
        if sheet.best.dice + fighter.free == 0:  # its sheet has been edited since
            name = melee.characters.name(ref)
            raise Refusal(f"{name} has no dice left. The GM can remove them from the fight.")
        declared = moves.get(ref) or melee.usual_move(ref)
        move = rolls.affordable(sheet, declared, fighter.free)
        if move != declared:
            melee = melee.tell("trimmed", ref)
        avenges, modifiers = (
            vengeance and ref == refs[0],
            melee.characters.modifiers(ref, move.cliche),
        )
        pool = rolls.gather(sheet, move, fighter.free, vengeance=avenges, modifiers=modifiers)
        sheets[ref], roll = rolls.roll(sheet, pool, dice)
        fighters[ref] = fighter.but(cliche=move.cliche, inappropriate=move.inappropriate)
        rolled.append(roll)
    melee = melee.but(fighters=melee.fight.fighters | fighters)
    return melee._replace(sheets={**melee.sheets, **sheets}), Showing(refs, rolled)


def _wound(melee: Melee, winner: Showing, loser: Showing, now: int) -> Melee:
    upset = winner.inappropriate and not loser.inappropriate
    dice = INAPPROPRIATE_LOSS if upset else USUAL_LOSS
    if len(loser.refs) == 1:
        return harm.lose(melee.tell("loses", loser.refs[0], dice), loser.refs[0], dice)
    hit = Hit(since=now, members=loser.refs, dice=dice)
    return melee.but(hits=[*melee.fight.hits, hit])
