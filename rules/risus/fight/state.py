"""A fight as it is stored. It holds characters' ids ("refs"); their dice stay on their sheets."""

from typing import Literal

from pydantic import Field

from rules.model import Model
from rules.risus.rolls import Move


class Fighter(Model):
    side: str
    state: Literal["up", "down", "out"] = "up"  # one who is down may still be rescued by blood
    cliche: str | None = None  # the one that it last used, or brings to its team
    inappropriate: bool = False
    free: int = 0  # what is left of its two free dice
    heir: bool = False  # its leader fell as a volunteer, so its next team has the vengeance


class Team(Model):
    members: tuple[str, ...]  # the leader first
    vengeance: bool = False


class Exchange(Model):
    """An attack that waits for its answer. Nothing has been rolled or spent yet."""

    since: int
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    by: str
    move: Move


class Hit(Model):
    """A team's lost round, which waits for one member to take it."""

    since: int
    members: tuple[str, ...]
    dice: int


class Fight(Model):
    rounds: int = 0
    fighters: dict[str, Fighter] = Field(default_factory=dict)
    teams: tuple[Team, ...] = ()
    exchanges: tuple[Exchange, ...] = ()
    hits: tuple[Hit, ...] = ()
    feuds: tuple[tuple[str, str], ...] = ()  # players' characters who have agreed to fight
    free_dice: bool = False
    joined: bool = False  # two sides have met, so it ends when only one is left
    over: bool = False

    @property
    def standing(self) -> list[str]:
        return [ref for ref, fighter in self.fighters.items() if fighter.state != "out"]

    @property
    def contested(self) -> bool:
        return len({each.side for each in self.fighters.values() if each.state != "out"}) > 1

    def team_of(self, ref: str) -> Team | None:
        return next((team for team in self.teams if ref in team.members), None)

    def unit(self, ref: str) -> tuple[str, ...]:
        """Return the members of `ref`'s team, leader first; or just `ref`, if it fights alone."""
        team = self.team_of(ref)
        return team.members if team else (ref,)

    def exchange_of(self, ref: str) -> Exchange | None:
        return next((e for e in self.exchanges if ref in e.attackers or ref in e.defenders), None)

    def attack_on(self, ref: str) -> Exchange | None:
        return next((each for each in self.exchanges if ref in each.defenders), None)

    def hit_on(self, ref: str) -> Hit | None:
        return next((hit for hit in self.hits if ref in hit.members), None)

    @property
    def awaited(self) -> list[str]:
        """The characters that the fight is waiting for. Of a team, only the leader is listed."""
        down = [ref for ref, fighter in self.fighters.items() if fighter.state == "down"]
        return [e.defenders[0] for e in self.exchanges] + [h.members[0] for h in self.hits] + down
