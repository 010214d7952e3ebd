"""Damage, healing, rest and death."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.agents import derived
from rules.agents.derived import Bonus
from rules.agents.house_rules import HouseRules
from rules.agents.rounds import recovered
from rules.agents.sheet import Sheet
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, tidy

FULL_REST_DAYS = 28


class Harm(NamedTuple):
    dealt: int
    stopped: list[Bonus]
    ignored: list[str]  # protections that Affects X went through

    @property
    def taken(self) -> int:
        return max(0, self.dealt - derived.total(self.stopped))


def read_type(typed: str | None) -> str | None:
    return tidy(typed, "A damage type", NAME_LIMIT) if typed else None


def damage(
    sheet: Sheet, amount: int, kind: str | None, rules: HouseRules, affects: Sequence[str] = ()
) -> tuple[Sheet, Harm]:
    """Apply one hit, less the protections against its type that `affects` does not name."""
    harm = Harm(amount, [], [])
    for ability in derived.protections(sheet, kind):
        words = [ability.name, ability.acts_as, ability.detail or ability.name]
        if any(derived.means(x, word) for x in affects for word in words):
            harm.ignored.append(ability.label)
        else:
            harm.stopped.append(Bonus(ability.label, derived.stops(sheet, ability)))
    if not harm.taken:
        return sheet, harm
    return lowered(sheet, sheet.hp - harm.taken, rules), harm


def lowered(sheet: Sheet, hp: int, rules: HouseRules) -> Sheet:
    """The sheet brought down to that many HP, which may be fatal."""
    fatal = sheet.origin is not None and hp <= (0 if rules.death == "zero" else -sheet.level)
    return sheet.but(hp=max(sheet.lowest_hp, hp), dead=sheet.dead or fatal)


def after_edit(old: Sheet, new: Sheet, rules: HouseRules) -> Sheet:
    """Return the edited sheet, dead if the edit took away enough HP to kill."""
    return lowered(new, new.hp, rules) if new.hp < old.hp else new


def is_hurt(sheet: Sheet) -> bool:
    """Whether healing would do any good."""
    return not sheet.dead and sheet.hp < sheet.max_hp


def appearance(sheet: Sheet) -> str:
    """Return how wounded someone looks, such as "badly hurt". Players may be told this."""
    if sheet.fallen:
        return sheet.fallen
    if sheet.hp == sheet.max_hp:
        return "unhurt"
    return "badly hurt" if 2 * sheet.hp <= sheet.max_hp else "hurt"


def heal(sheet: Sheet, amount: int) -> Sheet:
    return sheet.but(hp=min(sheet.max_hp, sheet.hp + amount)) if is_hurt(sheet) else sheet


def heal_fully(sheet: Sheet) -> Sheet:
    return heal(sheet, sheet.max_hp - sheet.hp)


def revive(sheet: Sheet, hp: int) -> Sheet:
    return sheet.but(dead=False, hp=min(sheet.max_hp, hp))


def rest(sheet: Sheet, days: int) -> Sheet:
    """Heal 1 HP a day, or all after four weeks or with Healing. Once-an-encounter uses return."""
    if sheet.round:
        raise Refusal("Nobody can rest during an encounter. The GM must end it first.")
    sheet = heal(sheet, days)
    if days >= FULL_REST_DAYS or (sheet.standing and sheet.having("Healing")):
        sheet = heal_fully(sheet)
    return recovered(sheet)


def after_nights(sheet: Sheet, nights: int) -> Sheet:
    """Count each night of story time as a day's rest, unless in an encounter, dead or beaten."""
    return rest(sheet, nights) if nights and not (sheet.round or sheet.is_gone) else sheet
