"""A fight in motion: its state, the sheets that it has changed, and what has happened."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol

from rules.modifiers import Modifiers
from rules.refusal import Refusal
from rules.risus.fight.state import Fight, Fighter, Team
from rules.risus.rolls import Move, affordable, free_dice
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
    """The characters behind the refs."""

    def sheet(self, ref: str) -> Sheet: ...
    def name(self, ref: str) -> str: ...
    def is_npc(self, ref: str) -> bool: ...
    def modifiers(self, ref: str, cliche: str | None) -> Modifiers: ...


class Melee(NamedTuple):
    """Every rule of combat takes one of these and gives the next."""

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
        """What a fighter has left to roll."""
        cliche = self.cliche(ref)
        return (cliche.dice if cliche else 0) + self.fighter(ref).free

    def free_dice(self, ref: str) -> int:
        """What is left of a fighter's free dice, or what a newcomer would get."""
        fighter = self.fight.fighters.get(ref)
        return fighter.free if fighter else free_dice(granted=self.fight.free_dice)

    def usual_move(self, ref: str) -> Move:
        """A move for one who has not chosen: a lone NPC's best cliché, or the one last used."""
        sheet, fighter = self.sheet(ref), self.fight.fighters.get(ref)
        if fighter is None or (self.characters.is_npc(ref) and not self.fight.team_of(ref)):
            return Move(cliche=sheet.best.name)
        last = Move(cliche=fighter.cliche, inappropriate=fighter.inappropriate)
        return affordable(sheet, last, fighter.free)

    def require_idle(self, ref: str) -> None:
        """Refuse one who is in the middle of a round."""
        name = self.characters.name
        if exchange := self.fight.exchange_of(ref):
            raise Refusal(
                f"{name(exchange.defenders[0])} has yet to answer {name(exchange.attackers[0])}'s"
                " attack. That comes first, unless it is called off or the GM skips it."
            )
        if self.fight.hit_on(ref):
            raise Refusal(f"{name(ref)}'s team must first settle who takes its hit.")

    def but(self, **changes: Any) -> "Melee":
        return self._replace(fight=self.fight.but(**changes))

    def with_fighter(self, ref: str, **changes: Any) -> "Melee":
        return self.but(fighters=self.fight.fighters | {ref: self.fighter(ref).but(**changes)})

    def with_team(self, old: Team | None, new: Team | None) -> "Melee":
        others = [team for team in self.fight.teams if team != old]
        return self.but(teams=[*others, new] if new and new.members else others)

    def with_sheet(self, ref: str, sheet: Sheet) -> "Melee":
        return self._replace(sheets={**self.sheets, ref: sheet})

    def tell(self, what: Happening, who: str, dice: int = 0) -> "Melee":
        return self._replace(events=(*self.events, Event(what, who, dice)))
