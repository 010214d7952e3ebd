"""What the rules of a fight work on: the stored fight, and the sheets of those in it."""

from collections.abc import Iterable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol

from rules.modifiers import Modifiers
from rules.refusal import Refusal
from rules.risus import tactics
from rules.risus.fight.state import Fight, Fighter, Team
from rules.risus.rolls import FREE_DICE, Move, affordable
from rules.risus.sheet import Cliche, Sheet

Happening = Literal[
    "loses", "loses free", "down", "defeated", "rescued", "disbands", "leads", "vengeance",
    "inherits", "called off", "trimmed", "truce",
]  # fmt: skip


class Event(NamedTuple):
    what: Happening
    who: str
    dice: int = 0


class Characters(Protocol):
    """Looks up a character by its ref, the id by which a fight knows it."""

    def sheet(self, ref: str) -> Sheet: ...
    def name(self, ref: str) -> str: ...
    def is_npc(self, ref: str) -> bool: ...
    def modifiers(self, ref: str, cliche: str | None) -> Modifiers: ...


class Combat(NamedTuple):
    """A fight during one command, with the `sheets` changed and the `events` to announce."""

    fight: Fight
    characters: Characters
    heal_at_zero: bool = False
    sheets: Mapping[str, Sheet] = MappingProxyType({})
    events: tuple[Event, ...] = ()

    def sheet(self, ref: str) -> Sheet:
        return self.sheets.get(ref) or self.characters.sheet(ref)

    def fighter(self, ref: str) -> Fighter:
        if fighter := self.fight.fighters.get(ref):
            return fighter
        raise Refusal(f"{self.characters.name(ref)} is not in this fight.")

    def cliche(self, ref: str) -> Cliche | None:
        """The cliché that a fighter is using."""
        return self.sheet(ref).named(self.fighter(ref).cliche)

    def dice(self, ref: str) -> int:
        """The dice left in a fighter's current cliché, plus its free dice."""
        cliche = self.cliche(ref)
        return (cliche.dice if cliche else 0) + self.fighter(ref).free

    def free_dice(self, ref: str) -> int:
        """What is left of a fighter's free dice, or what a newcomer would get."""
        fighter = self.fight.fighters.get(ref)
        return fighter.free if fighter else FREE_DICE * self.fight.free_dice

    def is_unsteered(self, refs: Iterable[str]) -> bool:
        """Whether these are all NPCs that choose their own moves, without waiting for the GM."""
        return all(self.characters.is_npc(ref) and not self.sheet(ref).steered for ref in refs)

    def usual_move(self, ref: str) -> Move:
        """Return the move made when nobody chooses one. Only an unsteered NPC spends anything.

        A lone NPC picks its cliché afresh, while players and team members keep their last.
        """
        sheet, fighter = self.sheet(ref), self.fight.fighters.get(ref)
        move = tactics.npc_move(sheet)
        if not self.is_unsteered([ref]) or self.fight.unit(ref)[0] != ref:
            move = move.but(blood=False)
        if fighter is None or (self.characters.is_npc(ref) and not self.fight.team_of(ref)):
            return move
        last = move.but(cliche=fighter.cliche, inappropriate=fighter.inappropriate)
        return affordable(sheet, last, fighter.free)

    def combatant(self, ref: str) -> tactics.Combatant:
        """Return a character's numbers, for the odds of its usual moves."""
        kept = None if self.is_unsteered([ref]) else self.usual_move(ref).cliche or ""
        modifiers = partial(self.characters.modifiers, ref)
        return tactics.combatant(self.sheet(ref), modifiers, kept, self.free_dice(ref))

    def require_idle(self, ref: str) -> None:
        """Refuse if this character's attack is unanswered, or its team's loss is unassigned."""
        name = self.characters.name
        if exchange := self.fight.exchange_of(ref):
            raise Refusal(
                f"{name(exchange.defenders[0])} has yet to answer {name(exchange.attackers[0])}'s"
                " attack. That comes first, unless it is called off or the GM skips it."
            )
        if self.fight.hit_on(ref):
            raise Refusal(f"{name(ref)}'s team must first settle who takes its hit.")

    def but(self, **changes: Any) -> "Combat":
        return self._replace(fight=self.fight.but(**changes))

    def with_fighter(self, ref: str, **changes: Any) -> "Combat":
        return self.but(fighters=self.fight.fighters | {ref: self.fighter(ref).but(**changes)})

    def with_team(self, old: Team | None, new: Team | None) -> "Combat":
        others = [team for team in self.fight.teams if team != old]
        return self.but(teams=[*others, new] if new and new.members else others)

    def with_sheet(self, ref: str, sheet: Sheet) -> "Combat":
        return self._replace(sheets={**self.sheets, ref: sheet})

    def tell(self, what: Happening, who: str, dice: int = 0) -> "Combat":
        return self._replace(events=(*self.events, Event(what, who, dice)))
